N K
v[N]
w[N]
repeat K: l r
grid G N x N of 0..9
where
  1 <= N, K <= 30
  1 <= v_i <= w_i <= 5
  v[i] != v[i+1]
  0 <= l <= r <= 1000
  r[i] < l[i+1]
  G[i][j] = G[j][i]
  G[i][i] = 0
