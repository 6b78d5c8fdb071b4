grid G 8 x 8 of ".#"
where
  G[8][1] = '.'
