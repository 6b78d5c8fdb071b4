N M
repeat M: u v
where
  1 <= N <= 10^9
  0 <= M <= 1000
  graph (u, v) on 0..N-1 acyclic
