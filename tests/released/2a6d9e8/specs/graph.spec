N M
repeat M: u v w
S T
where
  2 ≤ N ≤ 100,000
  1 ≤ M ≤ 2·10⁵
  graph (u, v) on 1..N simple connected
  u < v
  −10^18 ≤ w ≤ 10^18
  1 ≤ S, T ≤ N
  S ≠ T
