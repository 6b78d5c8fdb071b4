"""Exits with 0 if the input is legal, and otherwise says why it is not."""

import re
import sys

size, *rows = sys.stdin.read().split("\n")
if not re.fullmatch(r"([3-9]|10) ([3-9]|10)", size):
    sys.exit("line 1: expected N and M, each from 3 to 10")
n, m = map(int, size.split())
if rows[n:] != [""]:
    sys.exit(f"expected {n} rows, each ended by a newline")
for index, row in enumerate(rows[:n]):
    if len(row) != m or not re.fullmatch(r"#[.#ORB]+#" if 0 < index < n - 1 else "#+", row):
        sys.exit(f"line {index + 2}: expected {m} of the cells . # O R B, with # on the border")
for piece in "RBO":
    if "".join(rows).count(piece) != 1:
        sys.exit(f"expected exactly one {piece}")
