T
repeat T:
  n
  a[n]
  repeat n-1: u v
where
  1 <= T <= 10^4
  1 <= n <= 2*10^5
  sum(n) <= 2*10^5
  1 <= a <= n
  tree (u, v) on 1..n
