calls = []


def solution(maze):
    print("debug:", maze)
    calls.append(maze)
    return len(calls) * 100 + len(maze) * 10 + maze[-1][-1]


print(solution([[1, 2], [3, 4]]))
if __name__ == "__main__":
    raise SystemExit("the wrapper must not run this")
