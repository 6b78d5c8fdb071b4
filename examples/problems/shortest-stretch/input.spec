call shortestStretch(gains[n], target)
where
  1 <= n <= 10^5
  -10^4 <= gains <= 10^4
  1 <= target <= 10^9
