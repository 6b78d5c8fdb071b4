N M
grid G N x M of ".#ORB"
where
  3 <= N, M <= 10
  border(G) = '#'
  count(G, 'R') = 1
  count(G, 'B') = 1
  count(G, 'O') = 1
