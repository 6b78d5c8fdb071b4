"""The whole length over the whole time."""

import math

legs = [tuple(map(int, input().split())) for _ in range(int(input()))]
time = math.fsum(length / speed for length, speed in legs)
print(f"{sum(length for length, _ in legs) / time:.9f}")
