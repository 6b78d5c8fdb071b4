"""A walled board of any size, with a few walls inside."""

import random
import sys

random.seed(int(sys.argv[1]))
n, m = random.randint(4, 10), random.randint(4, 10)
share = random.uniform(0, 0.4)
rows = [["#"] * m for _ in range(n)]
inside = [(r, c) for r in range(1, n - 1) for c in range(1, m - 1)]
for r, c in inside:
    rows[r][c] = "#" if random.random() < share else "."
for index, (r, c) in enumerate(random.sample(inside, 3)):
    rows[r][c] = "RBO"[index]
print(n, m)
for row in rows:
    print("".join(row))
