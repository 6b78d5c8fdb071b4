# 깊은 재귀. Works in a thread, prints on the way out, and never resets `counts`.
import atexit
import sys
import threading

sys.setrecursionlimit(10**6)
counts = []


def count(n):
    return 0 if n == 0 else 1 + count(n - 1)


def main():
    counts.append(count(int(sys.stdin.readline()[:-1])))


atexit.register(lambda: print(sum(counts), end=""))
threading.stack_size(256 << 20)
threading.Thread(target=main).start()
