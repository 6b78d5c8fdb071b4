"""A small board, with any share of walls."""

import random
import sys

random.seed(int(sys.argv[1]))
n, m = random.randint(1, 9), random.randint(1, 9)
share = random.uniform(0.1, 0.6)
rows = [["1" if random.random() < share else "0" for _ in range(m)] for _ in range(n)]
rows[0][0] = rows[-1][-1] = "0"
print(n, m)
for row in rows:
    print("".join(row))
