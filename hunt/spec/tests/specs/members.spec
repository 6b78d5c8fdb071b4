n m
id[n]
repeat m: one of
  "link" a b
  "pop"
S
where
  2 <= n, m <= 40
  id in [a-z]{1,4}
  distinct id
  a, b in id
  a != b
  count("pop") >= 1
  S in [ox-]{1,60}
  count(S, 'o') = 1
  S[i] != S[i+1]
