N Q
sx sy gx gy
repeat Q: t x
where
  2 <= N, Q <= 50
  1 <= sx, sy, gx, gy <= N
  (sx, sy) != (gx, gy)
  t in {1, 2}
  if t = 1 then 1 <= x <= N
  if t = 2 then x = -1 or 100 <= x <= 10^9
