"""Wrong: it takes the mean of the speeds, which is right only if the legs take equal times."""

speeds = [int(input().split()[1]) for _ in range(int(input()))]
print(sum(speeds) / len(speeds))
