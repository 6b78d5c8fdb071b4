#!/usr/bin/env python3
"""Counts how often a bare `check` runs each branch of `fast`, in each back end.

It fails if one runs under FLOOR times and .ci/coverage.txt gives no reason, or if a reason there
is no longer needed. It needs llvm-cov and llvm-profdata of rustc's own LLVM version on the PATH.
Arguments go to `check`.
"""

from __future__ import annotations

import json
import os
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path
from typing import NamedTuple

FLOOR = 1000
ROOT = Path(__file__).resolve().parent.parent
SOURCE = ROOT / "fast" / "src"
OUT = ROOT / "target" / "coverage"
GRIDPROOF = OUT / "release" / "gridproof"
CODE_REGION = 0


class Branch(NamedTuple):
    """A stretch of code, or one outcome of a condition."""

    file: str
    line: int
    column: int
    outcome: str

    def source_to_here(self) -> list[str]:
        return (SOURCE / self.file).read_text().splitlines()[: self.line]

    def text(self) -> str:
        return self.source_to_here()[-1].strip()

    def first_character(self) -> str:
        return chr(self.source_to_here()[-1].encode()[self.column - 1])

    def function(self) -> str:
        """As `fn NAME`."""
        heads: list[str] = re.findall(r"\bfn \w+", "\n".join(self.source_to_here()))
        return heads[-1] if heads else ""


class Exemption(NamedTuple):
    """A line of coverage.txt, which explains the fields."""

    backend: str
    file: str
    code: str

    def covers(self, backend: str, branch: Branch, count: int) -> bool:
        if self.backend not in ("*", backend):
            return False
        if self.file != "*" and not branch.file.startswith(self.file):
            return False
        if self.code in ("*", branch.function()):
            return True
        if count > 0:
            return False
        if self.code == "?":
            return branch.first_character() == "?"
        return self.code in branch.text()


def build() -> None:
    """Only `fast` counts. But oracle-tests compiles its generic code, and the binary links in the
    code that writes the counts, so those two take the flags as well."""
    counting = ["-Cinstrument-coverage", "-Zcoverage-options=branch"]
    silent = ["-Zcrate-attr=feature(coverage_attribute)", "-Zcrate-attr=coverage(off)"]
    settings = {
        "lto": False,
        "codegen-units": 16,
        "package.gridproof-fast.rustflags": counting,
        "package.gridproof-oracle-tests.rustflags": counting + silent,
        "package.gridproof.rustflags": counting + silent,
        "package.gridproof-hunt.opt-level": 0,
        "package.gridproof-formats.opt-level": 0,
        "package.gridproof-spec.opt-level": 0,
    }
    command = ["cargo", "build", "--locked", "--release", "-Zprofile-rustflags"]
    for key, value in settings.items():
        command += ["--config", f"profile.release.{key}={json.dumps(value)}"]
    # Branch counts are not yet stable in rustc.
    environment = {**counting_into("unused"), "RUSTC_BOOTSTRAP": "1", "CARGO_TARGET_DIR": str(OUT)}
    subprocess.run(command, cwd=ROOT, env=environment, check=True)


def counting_into(name: str) -> dict[str, str]:
    return {**os.environ, "LLVM_PROFILE_FILE": str(OUT / f"{name}.profraw")}


def backends() -> list[str]:
    command = [str(GRIDPROOF), "check", "--cases", "1", "--no-stored", "--json"]
    report = json.loads(subprocess.check_output(command, env=counting_into("unused")))
    return list(report["puzzles"][0]["backends"].values())


def start_check(backend: str) -> subprocess.Popen[bytes]:
    """One thread, because the counters are not atomic."""
    command = [str(GRIDPROOF), "check", "--strict", "--jobs", "1", "--solver", f"fast-{backend}"]
    return subprocess.Popen(
        command + sys.argv[1:], env=counting_into(backend), stdout=subprocess.DEVNULL
    )


def counts(backend: str) -> Counter[Branch]:
    """The copies of a generic function are added up."""
    raw, merged = OUT / f"{backend}.profraw", OUT / f"{backend}.profdata"
    subprocess.run(["llvm-profdata", "merge", "-o", merged, raw], check=True)
    export = subprocess.check_output(["llvm-cov", "export", "-instr-profile", merged, GRIDPROOF])
    runs: Counter[Branch] = Counter()
    for function in json.loads(export)["data"][0]["functions"]:
        path = Path(function["filenames"][0])
        if SOURCE not in path.parents:
            continue
        file = path.relative_to(SOURCE).as_posix()
        for line, column, _, _, count, _, _, kind in function["regions"]:
            stretch = Branch(file, line, column, "runs")
            # A closing brace stands for an unwritten `else`, which the condition's outcome counts.
            if kind == CODE_REGION and stretch.first_character() != "}":
                runs[stretch] += count
        for line, column, _, _, if_true, if_false, *_ in function["branches"]:
            runs[Branch(file, line, column, "is true")] += if_true
            runs[Branch(file, line, column, "is false")] += if_false
    return runs


def exemptions() -> list[Exemption]:
    lines = (ROOT / ".ci" / "coverage.txt").read_text().splitlines()
    return [Exemption(*line.split(maxsplit=2)) for line in lines if line and line[0] != "#"]


def main() -> int:
    build()
    checks = {backend: start_check(backend) for backend in backends()}
    if any([check.wait() for check in checks.values()]):
        sys.exit("error: `check` failed")
    reasons, used, failed = exemptions(), set(), False
    for backend in checks:
        reached, exempt = {}, 0
        for branch, count in sorted(counts(backend).items()):
            covering = [reason for reason in reasons if reason.covers(backend, branch, count)]
            if count >= FLOOR:
                reached[branch] = count
            elif covering:
                used.update(covering)
                exempt += 1
            else:
                failed = True
                where = f"{branch.file}:{branch.line}:{branch.column}"
                print(f"{backend}: {where} {branch.outcome} {count} times: {branch.text()}")
        rarest = min(reached, key=reached.__getitem__)
        outcomes = sum(branch.outcome != "runs" for branch in reached)
        print(
            f"{backend}: {outcomes:,} outcomes of conditions and {len(reached) - outcomes:,}"
            f" stretches of code run {FLOOR:,} times or more, and {exempt:,} of either are exempt."
            f" The rarest, {rarest.file}:{rarest.line}, runs {reached[rarest]:,} times."
        )
    for reason in reasons:
        if reason not in used and reason.backend in ("*", *checks):
            failed = True
            print(f"coverage.txt no longer needs: {' '.join(reason)}")
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
