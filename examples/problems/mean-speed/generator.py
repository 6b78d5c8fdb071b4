"""A trip of a few legs, short or long."""

import random
import sys

random.seed(int(sys.argv[1]))
legs = random.randint(1, 20)
longest = random.choice([10, 1000, 10**9])
print(legs)
for _ in range(legs):
    print(random.randint(1, longest), random.randint(1, 1000))
