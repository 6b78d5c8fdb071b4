"""Compiles a script, and prints two lines: whether it is stateless, and the interpreter's path.

A stateless script changes nothing outside its own globals but what worker.py puts back. In doubt
it is not stateless, which only costs a fork for each run.
"""

from __future__ import annotations

import ast
import sys

# All that these modules offer is safe to call again and again.
WHOLE_MODULES = {
    "__future__", "array", "atexit", "bisect", "cmath", "collections", "collections.abc", "copy",
    "dataclasses", "datetime", "enum", "fractions", "functools", "heapq", "io", "itertools", "json",
    "math", "numbers", "operator", "pprint", "queue", "random", "re", "statistics", "string",
    "typing",
}  # fmt: skip
# Of these, only the names that are listed.
PARTS = {
    "os": {"fstat", "getenv", "path", "read", "write"},
    "sys": {
        "argv", "exit", "float_info", "getrecursionlimit", "maxsize", "set_int_max_str_digits",
        "setrecursionlimit", "stderr", "stdin", "stdout", "version_info",
    },
    "time": {"monotonic", "perf_counter", "time", "time_ns"},
}  # fmt: skip
STREAMS = {"stdin", "stdout", "stderr"}
# Names through which a script can reach code or objects that its text does not show, or change a
# stream's settings.
ESCAPES = {
    "__builtins__", "__del__", "__globals__", "__import__", "__self__", "__setattr__",
    "__subclasses__", "__defaults__", "__dict__", "breakpoint", "delattr", "detach", "eval", "exec",
    "globals", "reconfigure", "setattr", "vars",
}  # fmt: skip


class Script:
    def __init__(self, tree: ast.AST) -> None:
        self.nodes = list(ast.walk(tree))
        # The names bound by `import`, by `from ... import`, and by the script's own code.
        self.modules: dict[str, str] = {}
        self.imported: set[str] = set()
        self.bound: set[str] = set()
        # The nodes that stand before a dot, as `a` does in `a.b`.
        self.owners = {id(it.value) for it in self.nodes if isinstance(it, ast.Attribute)}
        for node in self.nodes:
            if isinstance(node, ast.Import):
                for it in node.names:
                    self.modules[it.asname or it.name.split(".")[0]] = it.name
            elif isinstance(node, ast.ImportFrom):
                self.imported.update(it.asname or it.name for it in node.names)
            elif isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load):
                self.bound.add(node.id)
            elif isinstance(node, (ast.FunctionDef, ast.ClassDef)):
                self.bound.add(node.name)
            elif isinstance(node, ast.arg):
                self.bound.add(node.arg)

    def is_own(self, node: ast.AST) -> bool:
        """Whether `a.b[c].d` starts from one of the script's own names."""
        while isinstance(node, (ast.Attribute, ast.Subscript)):
            node = node.value
        if not isinstance(node, ast.Name):
            return True
        return node.id in self.bound and node.id not in self.imported | set(self.modules)

    def is_harmless(self, node: ast.AST) -> bool:
        if isinstance(node, ast.Import):
            return all(it.name in WHOLE_MODULES or it.name in PARTS for it in node.names)
        if isinstance(node, ast.ImportFrom):
            listed = PARTS.get(node.module or "", set())
            return node.module in WHOLE_MODULES or all(it.name in listed for it in node.names)
        if isinstance(node, ast.FunctionDef):
            return node.name != "__del__"
        if isinstance(node, ast.Name):
            # Under another name, a module could be changed unseen.
            is_bare_module = node.id in self.modules and id(node) not in self.owners
            return node.id not in ESCAPES and (not is_bare_module or node.id in self.bound)
        if not isinstance(node, ast.Attribute):
            return True
        module = self.modules.get(node.value.id, "") if isinstance(node.value, ast.Name) else ""
        if not isinstance(node.ctx, ast.Load):
            return self.is_own(node) or (module == "sys" and node.attr in STREAMS)
        if module in PARTS:
            return node.attr in PARTS[module]
        return node.attr not in ESCAPES and not (module and node.attr.startswith("_"))


def main(path: str) -> None:
    with open(path, "rb") as file:
        source = file.read()
    try:
        compile(source, path, "exec", dont_inherit=True)
    except (SyntaxError, ValueError) as error:
        sys.excepthook(type(error), error.with_traceback(None), None)
        sys.exit(1)
    try:
        script = Script(ast.parse(source))
        print(all(script.is_harmless(node) for node in script.nodes))
    except RecursionError:
        print(False)
    print(sys.executable)


if __name__ == "__main__":
    main(sys.argv[1])
