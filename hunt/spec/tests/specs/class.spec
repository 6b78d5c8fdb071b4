new Bag(words[n], isOpen)
repeat q: one of
  call add(word, weight)
  call addAll(sizes[k])
  call pop()
where
  0 <= n, k, sizes <= 5
  1 <= q <= 100
  words, word in [ -~]{0,5}
  isOpen in {true, false}
  decimals(weight) <= 2
  0 < weight <= 1
