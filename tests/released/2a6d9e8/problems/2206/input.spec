N M
grid G N x M of "01"
where
  1 <= N, M <= 1000
  G[1][1] = '0'
  G[N][M] = '0'
