N M
Hx Hy
Ex Ey
grid G N x M of 0..1
where
  2 <= N, M <= 1000
  1 <= Hx, Ex <= N
  1 <= Hy, Ey <= M
  |Hx - Ex| + |Hy - Ey| >= 1
