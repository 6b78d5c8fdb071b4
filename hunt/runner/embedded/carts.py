"""Calls `solution(maze)` in submission.py, as the judge of `carts` does."""

import os

# `pread` leaves standard input unread, for a source that reads it too.
rows = os.pread(0, 4096, 0).decode().split("]")
maze = [[int(cell) for cell in row if cell.isdigit()] for row in rows]
answer = __import__("submission").solution([row for row in maze if row])
with open(os.environ["GRIDPROOF_ANSWER"], "wb") as file:
    file.write(repr(answer).encode() if isinstance(answer, str) else str(answer).encode())
