call f(root[n] as bst, p, lists[k][] as list, board[n][2], edges[n-1] of (u, v))
where
  1 <= n <= 30
  -100 <= root <= 100
  p in root
  0 <= k, len(lists[i]), lists <= 9
  sorted lists
  board in [.#]
  tree (u, v) on 0..n-1
