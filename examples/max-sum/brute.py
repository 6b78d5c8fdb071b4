"""The largest sum of one or more numbers in a row, by trying every stretch."""

n: int = int(input())
numbers: list[int] = list(map(int, input().split()))
print(max(sum(numbers[i:j]) for i in range(n) for j in range(i + 1, n + 1)))
