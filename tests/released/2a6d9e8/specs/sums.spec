N K
a[N]
repeat N-1: p
where
  1 <= N <= 1000
  1 <= a <= 1000
  sum(a) = K
  1 <= p <= index(p)
