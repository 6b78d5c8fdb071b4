repeat until "0 0":
  w h
  grid G h x w of "01" spaced
where
  0 <= w <= 50
  0 <= h <= 50
