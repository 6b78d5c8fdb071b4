N K
p[N]
q[2*K]
where
  1 <= K <= N <= 1000
  N % 2 = 1
  1 <= p <= N
  distinct p
  0 <= q <= 10^6
  increasing q
