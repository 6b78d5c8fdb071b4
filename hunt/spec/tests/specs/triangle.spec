N
repeat i in 1..N-1: D[N-i]
x
where
  2 <= N <= 20
  1 <= D_{i,j} <= 10^9
  decimals(x) = 3
  -1.5 <= x <= 10^3
