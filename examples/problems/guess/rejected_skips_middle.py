"""Wrong: it drops the middle even when that is the number."""

low, high = 1, int(input())
while low < high:
    middle = (low + high) // 2
    print("?", middle, flush=True)
    if input() == ">":
        low = middle + 1
    else:
        high = middle - 1
print("!", low, flush=True)
