"""Prints a short list of numbers. The problem asks for the largest sum of a run of them."""

import random
import sys

random.seed(int(sys.argv[1]))
n = random.randint(1, 30)
print(n)
print(*(random.randint(-100, 100) for _ in range(n)))
