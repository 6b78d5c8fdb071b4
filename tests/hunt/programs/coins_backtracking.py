"""Wrong, rarely: it never lets a coin return to a cell, and a shortest solution can need that."""

n, m = map(int, input().split())
board = [input() for _ in range(n)]
coins = [(r, c) for r in range(n) for c in range(m) if board[r][c] == "o"]
trails = (set(), set())
best = 11


def press(pair, count):
    global best
    for dr, dc in ((-1, 0), (1, 0), (0, -1), (0, 1)):
        if count >= best:
            return
        ahead = [(r + dr, c + dc) for r, c in pair]
        fallen = sum(not (0 <= r < n and 0 <= c < m) for r, c in ahead)
        if fallen == 1:
            best = count
        if fallen or ahead[0] in trails[0] or ahead[1] in trails[1]:
            continue
        moving = [i for i, (r, c) in enumerate(ahead) if board[r][c] != "#"]
        if not moving:
            continue
        for i in moving:
            trails[i].add(ahead[i])
        press([ahead[i] if i in moving else pair[i] for i in (0, 1)], count + 1)
        for i in moving:
            trails[i].remove(ahead[i])


press(coins, 1)
print(best if best <= 10 else -1)
