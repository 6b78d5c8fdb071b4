"""A long board that is one winding corridor."""

n, m = 997, 100
print(n, m)
for row in range(n):
    print(["0" * m, "1" * (m - 1) + "0", "0" * m, "0" + "1" * (m - 1)][row % 4])
