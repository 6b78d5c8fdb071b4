N M
repeat M: u v
where
  2 <= N <= 100
  0 <= M <= 10^5
  1 <= u < v <= N
  distinct (u, v)
