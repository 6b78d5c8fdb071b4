"""A breadth-first search over the places of both marbles."""

from __future__ import annotations

from collections import deque

STEPS = {"L": (0, -1), "R": (0, 1), "U": (-1, 0), "D": (1, 0)}

rows = [input() for _ in range(int(input().split()[0]))]
where = {cell: (r, c) for r, row in enumerate(rows) for c, cell in enumerate(row)}
hole = where["O"]


def roll(marble: tuple[int, int], other: tuple[int, int], move: str) -> tuple[int, int]:
    while marble != hole:
        r, c = marble[0] + STEPS[move][0], marble[1] + STEPS[move][1]
        if rows[r][c] == "#" or (r, c) == other != hole:
            break
        marble = r, c
    return marble


def shortest() -> str | None:
    queue = deque([(where["R"], where["B"], "")])
    seen = {(where["R"], where["B"])}
    while queue:
        old_red, old_blue, moves = queue.popleft()
        for move in STEPS:
            # Red rolls twice, since blue may have been in its way.
            red = roll(old_red, old_blue, move)
            blue = roll(old_blue, red, move)
            red = roll(red, blue, move)
            if blue == hole or (red, blue) in seen:
                continue
            if red == hole:
                return moves + move
            seen.add((red, blue))
            queue.append((red, blue, moves + move))
    return None


best = shortest()
print(-1 if best is None or len(best) > 10 else f"{len(best)}\n{best}")
