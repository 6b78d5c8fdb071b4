from __future__ import annotations

from collections import deque

n, m = map(int, input().split())
board = [input() for _ in range(n)]
where = {cell: (r, c) for r, row in enumerate(board) for c, cell in enumerate(row)}


def roll(marble: tuple[int, int], dr: int, dc: int) -> tuple[tuple[int, int], int]:
    (r, c), distance = marble, 0
    while board[r + dr][c + dc] != "#" and board[r][c] != "O":
        r, c, distance = r + dr, c + dc, distance + 1
    return (r, c), distance


def fewest_tilts() -> int:
    queue = deque([(where["R"], where["B"], 1)])
    red_seen, blue_seen = {where["R"]}, {where["B"]}
    while queue:
        old_red, old_blue, tilts = queue.popleft()
        if tilts > 10:
            break
        for dr, dc in ((-1, 0), (1, 0), (0, -1), (0, 1)):
            red, red_distance = roll(old_red, dr, dc)
            blue, blue_distance = roll(old_blue, dr, dc)
            if blue == where["O"]:
                continue
            if red == where["O"]:
                return tilts
            if red == blue and red_distance > blue_distance:
                red = (red[0] - dr, red[1] - dc)
            elif red == blue:
                blue = (blue[0] - dr, blue[1] - dc)
            if red not in red_seen or blue not in blue_seen:
                red_seen.add(red)
                blue_seen.add(blue)
                queue.append((red, blue, tilts + 1))
    return -1


print(fewest_tilts())
