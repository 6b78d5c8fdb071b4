N M
grid G N x M of ".#o"
where
  1 <= N, M <= 20
  count(G, 'o') = 2
