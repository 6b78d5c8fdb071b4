"""Exits with 0 if the input is legal, and otherwise says why it is not."""

import re
import sys

count, *legs = sys.stdin.read().split("\n")
if not re.fullmatch(r"[1-9]\d{0,5}", count) or int(count) > 100_000:
    sys.exit("line 1: expected N, from 1 to 100000")
if legs[int(count) :] != [""]:
    sys.exit(f"expected {count} legs, each ended by a newline")
for number, leg in enumerate(legs[:-1], start=2):
    found = re.fullmatch(r"([1-9]\d{0,9}) ([1-9]\d{0,3})", leg)
    if not found or int(found[1]) > 10**9 or int(found[2]) > 1000:
        sys.exit(f"line {number}: expected a length from 1 to 10^9 and a speed from 1 to 1000")
