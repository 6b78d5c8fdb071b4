"""Compares what a case of `hunt` costs in two builds of gridproof, by turns on one core of Linux.

    python3 bench/hunt.py OLD NEW

Time is the processor time of gridproof and of all that it starts. A case costs the difference
between a long hunt and one of a single case, so the builds do not count. Memory is the most that
all those processes held at once in the long hunt, with shared pages counted once. It is given with
and without the compilers.
"""

from __future__ import annotations

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

FILES = {
    "input.spec": "N\nA[N]\nwhere\n  1 <= N <= 20\n  1 <= A <= 10^6\n",
    "mine.cpp": """#include <bits/stdc++.h>
int best[200005];
int main() {
    std::ios::sync_with_stdio(false);
    int n, length = 0;
    std::cin >> n;
    for (int x; n-- && std::cin >> x;) {
        int *place = std::lower_bound(best, best + length, x);
        length += place == best + length;
        *place = x;
    }
    std::cout << length << std::endl;
}
""",
    "brute.cpp": """#include <bits/stdc++.h>
int main() {
    int n;
    std::cin >> n;
    std::vector<int> a(n), best(n, 1);
    for (int i = 0; i < n; i++) {
        std::cin >> a[i];
        for (int j = 0; j < i; j++) if (a[j] < a[i]) best[i] = std::max(best[i], best[j] + 1);
    }
    std::cout << *std::max_element(best.begin(), best.end()) << std::endl;
}
""",
    "mine.py": """import sys
from bisect import bisect_left
sys.stdin.readline()
best = []
for x in map(int, sys.stdin.readline().split()):
    place = bisect_left(best, x)
    best[place:place + 1] = [x]
print(len(best))
""",
    "brute.py": """input()
a = list(map(int, input().split()))
best = []
for x in a:
    best.append(1 + max([b for b, y in zip(best, a) if y < x], default=0))
print(max(best))
""",
}
PAIRS = [("mine.cpp", "brute.cpp"), ("mine.cpp", "brute.py"), ("mine.py", "brute.py")]
# The long hunt of the old build and of the new. Each takes a few seconds.
CASES = [1_000, 30_000]
ROUNDS = 3


@dataclass
class Cost:
    seconds: float
    cases: int
    megabytes: float
    megabytes_without_compilers: float


def kilobytes_under(pid: int, leave_out: tuple[str, ...]) -> int:
    """The memory of a process and of those below it, except children with these names."""
    try:
        rollup = Path(f"/proc/{pid}/smaps_rollup").read_text()
        lists = [path.read_text() for path in Path(f"/proc/{pid}/task").glob("*/children")]
        children = [int(child) for child in " ".join(lists).split()]
        counted = [child for child in children if name_of(child) not in leave_out]
    except OSError:
        return 0
    own = sum(int(line.split()[1]) for line in rollup.splitlines() if line.startswith("Pss:"))
    return own + sum(kilobytes_under(child, leave_out) for child in counted)


def name_of(pid: int) -> str:
    return Path(f"/proc/{pid}/comm").read_text().strip()


def hunt(binary: str, pair: tuple[str, str], cases: int, folder: Path) -> Cost:
    words = ["hunt", pair[0], "--reference", pair[1], "--spec", "input.spec", "--json"]
    words += ["--jobs", "1", "--seed", "1", "--cases", str(cases)]
    peak = 0
    peak_without_compilers = 0
    with tempfile.TemporaryFile() as report:
        child = subprocess.Popen(
            [binary, *words], cwd=folder, stdout=report, stderr=subprocess.DEVNULL
        )
        # Until a child has started its program, it has gridproof's name and shares all its memory.
        twin = name_of(child.pid)
        while True:
            pid, _, used = os.wait4(child.pid, os.WNOHANG)
            if pid:
                break
            peak = max(peak, kilobytes_under(child.pid, (twin,)))
            running = kilobytes_under(child.pid, (twin, "gcc", "g++"))
            peak_without_compilers = max(peak_without_compilers, running)
            time.sleep(0.03)
        report.seek(0)
        result = json.load(report)["puzzles"][0]
    if result["failures"]:
        sys.exit(f"{binary} found a fault in {pair[0]}")
    seconds = used.ru_utime + used.ru_stime
    return Cost(seconds, result["cases"], peak / 1024, peak_without_compilers / 1024)


def measure(binaries: list[str], pair: tuple[str, str], folder: Path) -> str:
    rounds: list[list[list[float]]] = [[], []]
    # The first builds fill the cache, and the later ones precompile a header.
    for binary in binaries:
        for _ in range(5):
            hunt(binary, pair, 1, folder)
    for _ in range(ROUNDS):
        for binary, cases, results in zip(binaries, CASES, rounds):
            short = hunt(binary, pair, 1, folder)
            long = hunt(binary, pair, cases, folder)
            micros = (long.seconds - short.seconds) / (long.cases - short.cases) * 1e6
            memory = [long.megabytes, long.megabytes_without_compilers]
            results.append([micros, short.seconds, *memory])
    old, new = ([statistics.median(column) for column in zip(*results)] for results in rounds)
    return (
        f"| {pair[0]}, {pair[1]} | {old[0]:,.0f} → {new[0]:,.0f} | {old[0] / new[0]:.0f}× "
        f"| {old[1]:.2f} → {new[1]:.2f} | {old[2]:.0f} → {new[2]:.0f} "
        f"| {old[3]:.0f} → {new[3]:.0f} |"
    )


def main(binaries: list[str]) -> None:
    if len(binaries) != 2:
        sys.exit(__doc__)
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    print("| programs | µs a case | ratio | s for a hunt of one case | MB | without compilers |")
    print("|---|--:|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["GRIDPROOF_CACHE"] = f"{scratch}/cache"
        folder = Path(scratch, "problem")
        folder.mkdir()
        for name, text in FILES.items():
            (folder / name).write_text(text)
        for pair in PAIRS:
            print(measure([os.path.abspath(it) for it in binaries], pair, folder), flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
