"""Compiles a script, and prints two lines: whether it is stateless, and the interpreter's path.

A stateless script changes nothing outside its own globals but what worker.py puts back: the
streams, the arguments, the recursion limit and the state of `random`. In doubt it is not stateless,
which only costs a fork for each run.
"""

from __future__ import annotations

import ast
import py_compile
import sys

MODULES = {
    "__future__", "array", "bisect", "collections", "copy", "fractions", "functools", "heapq",
    "itertools", "math", "operator", "random", "string", "sys",
}  # fmt: skip
FROM_SYS = {"argv", "exit", "maxsize", "setrecursionlimit", "stderr", "stdin", "stdout"}
# The built-in ways to a file, or to code and attributes that the text does not show.
ESCAPES = {"breakpoint", "eval", "exec", "getattr", "globals", "locals", "open", "setattr", "vars"}


def is_stateless(node: ast.AST) -> bool:
    """Whether `node` and all below it keep to the script's own objects."""
    if isinstance(node, ast.Import):
        return all(it.name in MODULES and (it.name != "sys" or not it.asname) for it in node.names)
    if isinstance(node, ast.ImportFrom):
        if node.module == "sys":
            return all(it.name in FROM_SYS for it in node.names)
        return node.module in MODULES and not any(it.name.startswith("_") for it in node.names)
    if isinstance(node, ast.Name):
        is_special = node.id.startswith("__") and node.id != "__name__"
        return node.id not in ESCAPES and node.id != "sys" and not is_special
    if isinstance(node, ast.Attribute):
        owner = node.value.id if isinstance(node.value, ast.Name) else None
        if not isinstance(node.ctx, ast.Load):
            return owner == "self"
        if owner == "sys":
            return node.attr in FROM_SYS
        if node.attr.startswith("_") or node.attr == "fileno":
            return False
    return all(is_stateless(child) for child in ast.iter_child_nodes(node))


def main(source: str) -> None:
    try:
        py_compile.compile(source, doraise=True)
    except py_compile.PyCompileError as error:
        sys.exit(error.msg)
    try:
        with open(source, "rb") as file:
            print(is_stateless(ast.parse(file.read())))
    except RecursionError:
        print(False)
    print(sys.executable)


if __name__ == "__main__":
    main(sys.argv[1])
