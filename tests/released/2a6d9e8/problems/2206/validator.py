"""Exits with 0 if the input is legal, and otherwise says why it is not."""

import re
import sys

size, *rows = sys.stdin.read().split("\n")
if not re.fullmatch(r"[1-9]\d{0,3} [1-9]\d{0,3}", size):
    sys.exit("line 1: expected N and M")
n, m = map(int, size.split())
if max(n, m) > 1000:
    sys.exit("line 1: N and M are at most 1000")
if rows[n:] != [""]:
    sys.exit(f"expected {n} rows, each ended by a newline")
for number, row in enumerate(rows[:n], start=2):
    if len(row) != m or set(row) - set("01"):
        sys.exit(f"line {number}: expected {m} cells, each 0 or 1")
if "1" in (rows[0][0], rows[n - 1][m - 1]):
    sys.exit("the first and the last cell must be 0")
