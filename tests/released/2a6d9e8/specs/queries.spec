N M Q
grid G N x M of 0..9
repeat Q: r c
where
  1 <= N, M <= 10^5
  N*M <= 10^5
  1 <= Q <= 100
  G[r][c] = 0
  distinct (r, c)
  count(G, 9) >= 1
