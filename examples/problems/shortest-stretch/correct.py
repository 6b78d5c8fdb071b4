"""Tries every stretch, the shortest first."""


class Solution:
    def shortestStretch(self, gains: "list[int]", target: int) -> int:
        for days in range(1, len(gains) + 1):
            for first in range(len(gains) - days + 1):
                if sum(gains[first : first + days]) >= target:
                    return days
        return 0
