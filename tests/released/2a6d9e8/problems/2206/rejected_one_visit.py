"""Wrong: a cell that was reached through a wall is closed to a walk that has broken none."""

from collections import deque


def shortest_walk() -> int:
    n, m = map(int, input().split())
    rows = [input() for _ in range(n)]
    queue = deque([(0, 0, 0, 1)])
    seen = [[False] * m for _ in range(n)]
    seen[0][0] = True
    while queue:
        row, col, broken, cells = queue.popleft()
        if (row, col) == (n - 1, m - 1):
            return cells
        for r, c in ((row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)):
            if 0 <= r < n and 0 <= c < m:
                walls = broken + int(rows[r][c])
                if walls <= 1 and not seen[r][c]:
                    seen[r][c] = True
                    queue.append((r, c, walls, cells + 1))
    return -1


print(shortest_walk())
