M
repeat M: one of
  "push" x
  "pop"
  "fill" k b[k]
  "name" S
where
  1 <= M <= 10^5
  -1e9 <= x <= 1e9
  0 <= k <= 3
  b in {0, 2, 4}
  S in [A-Z][a-z]{0,5}
  count(S) <= 100
