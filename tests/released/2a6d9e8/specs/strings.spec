N L
repeat N: S
P
repeat until end: C X
where
  1 <= N <= 100
  1 <= L <= 50
  S in [01]{L}
  distinct S
  sorted S
  P in [a-z]+( [a-z]+)*
  len(P) <= 200
  C in {"left", "up"}
  X in 0|-?[1-9][0-9]{0,30}
