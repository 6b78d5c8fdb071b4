"""Wrong: it takes no numbers at all when each of them is negative."""

input()
best: int = 0
ending_here: int = 0
for number in map(int, input().split()):
    ending_here = max(0, ending_here + number)
    best = max(best, ending_here)
print(best)
