N
repeat N: length speed
where
  1 <= N <= 100,000
  1 <= length <= 10^9
  1 <= speed <= 1000
