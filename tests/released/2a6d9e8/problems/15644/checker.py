"""Run as `checker INPUT OUTPUT ANSWER`. Exits with 0 if the output is right, and else with 1."""

import sys
from pathlib import Path

STEPS = {"L": (0, -1), "R": (0, 1), "U": (-1, 0), "D": (1, 0)}

board, output, answer = (Path(name).read_text("utf-8", "replace").split() for name in sys.argv[1:4])
if output[:1] != answer[:1]:
    sys.exit(f"the first number should be {answer[0]}")
if len(output) != len(answer):
    sys.exit("expected -1 alone, or the number of tilts and then one word of moves")
if answer[0] == "-1":
    sys.exit(0)
moves = output[1]
if len(moves) != int(answer[0]) or set(moves) - set(STEPS):
    sys.exit(f"expected {answer[0]} moves, each L, R, U or D")

cells = {(r, c): cell for r, row in enumerate(board[2:]) for c, cell in enumerate(row)}
marbles = {cell: place for place, cell in cells.items() if cell in "RB"}
for number, move in enumerate(moves, start=1):
    # A board is at most ten cells across, so after ten rounds of single steps nothing moves.
    for _ in range(10):
        for marble, (r, c) in list(marbles.items()):
            ahead = r + STEPS[move][0], c + STEPS[move][1]
            if cells[ahead] == "O":
                del marbles[marble]
            elif cells[ahead] != "#" and ahead not in marbles.values():
                marbles[marble] = ahead
    if "B" not in marbles:
        sys.exit(f"move {number} drops the blue marble")
if "R" in marbles:
    sys.exit("the red marble is still on the board after the last move")
