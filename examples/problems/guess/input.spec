N X
where
  1 <= X <= N <= 10^9
