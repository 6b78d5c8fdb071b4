from collections import deque

STEPS = ((-1, 0), (1, 0), (0, -1), (0, 1))


def solution(maze):
    where = {cell: (r, c) for r, row in enumerate(maze) for c, cell in enumerate(row)}

    def moves(cart, goal, trail):
        if cart == goal:
            return [cart]
        near = [(cart[0] + dr, cart[1] + dc) for dr, dc in STEPS]
        inside = [(r, c) for r, c in near if 0 <= r < len(maze) and 0 <= c < len(maze[0])]
        return [(r, c) for r, c in inside if maze[r][c] != 5 and (r, c) not in trail]

    queue = deque([(where[1], where[2], {where[1]}, {where[2]}, 0)])
    while queue:
        red, blue, red_trail, blue_trail, turns = queue.popleft()
        if red == where[3] and blue == where[4]:
            return turns
        for r in moves(red, where[3], red_trail):
            for b in moves(blue, where[4], blue_trail):
                shared = r == b
                swapped = r == blue and b == red
                if not (shared or swapped):
                    queue.append((r, b, red_trail | {r}, blue_trail | {b}, turns + 1))
    return 0
