"""Run as `interactor INPUT OUTPUT`. It talks with the program on its standard streams."""

import sys
from pathlib import Path

QUESTIONS = 30

limit, secret = map(int, Path(sys.argv[1]).read_text().split())
print(limit, flush=True)
for asked in range(QUESTIONS + 1):
    words = sys.stdin.readline().split()
    if len(words) != 2 or words[0] not in ("?", "!") or not words[1].isdecimal():
        sys.exit("expected `? K` or `! X`")
    number = int(words[1])
    if words[0] == "!":
        sys.exit(0 if number == secret else f"the number is {secret}, not {number}")
    if asked < QUESTIONS:
        print("<" if secret < number else ">" if secret > number else "=", flush=True)
sys.exit(f"more than {QUESTIONS} questions")
