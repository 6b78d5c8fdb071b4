"""Runs one script many times in a warm interpreter. src/process/worker.rs describes the protocol.

The way "fork" forks for each run. "reset" does not, and is for a script that check.py found
stateless. A worker is started anew now and then, and a fork costs more the more the parent has
loaded, so this file imports little.
"""

from __future__ import annotations

import _ast
import atexit
import gc
import io
import os
import resource
import sys
from types import CodeType, ModuleType

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# Loaded ahead of a fork if the source uses them. None prints or reads input on import.
PRELOADED = {
    "array", "bisect", "collections", "copy", "dataclasses", "decimal", "enum", "fractions",
    "functools", "heapq", "itertools", "json", "math", "numpy", "operator", "pprint", "queue",
    "random", "re", "sortedcontainers", "string", "threading", "time", "typing",
}  # fmt: skip
# The frames of this file that lie under the script's.
OWN_FRAMES = 4

SCRIPT = sys.argv[1]
PATH = os.path.abspath(SCRIPT)


def set_aside(descriptor: int, number: int) -> int:
    """Moves one of our descriptors out of the script's way."""
    os.dup2(descriptor, 200 + number, inheritable=False)
    if descriptor > 2:
        os.close(descriptor)
    return 200 + number


REQUESTS = set_aside(0, 0)
REPLIES = set_aside(1, 1)
STREAMS = [
    set_aside(os.open(os.environ["GRIDPROOF_STDIN"], os.O_RDONLY), 2),
    set_aside(os.open(os.environ["GRIDPROOF_STDOUT"], os.O_WRONLY | os.O_APPEND), 3),
    set_aside(os.open(os.environ["GRIDPROOF_STDERR"], os.O_WRONLY | os.O_APPEND), 4),
]


def open_stream(number: int) -> io.TextIOWrapper:
    """Makes a standard stream anew, as the interpreter makes it for a file."""
    os.dup2(STREAMS[number], number)
    errors = "backslashreplace" if number == 2 else "surrogateescape"
    file = open(number, "wb", closefd=False) if number else open(0, "rb", closefd=False)
    stream = io.TextIOWrapper(file, "utf-8", errors, newline="\n", line_buffering=number == 2)
    name = ["stdin", "stdout", "stderr"][number]
    setattr(sys, name, stream)
    setattr(sys, f"__{name}__", stream)
    return stream


def await_request() -> None:
    request = os.read(REQUESTS, 256)
    while request != b"\0\0\0\0" and len(request) < 4 + int.from_bytes(request[:4], "big"):
        more = os.read(REQUESTS, 65536)
        if not more:
            os._exit(0)  # gridproof has gone.
        request += more
    sys.argv = [SCRIPT]
    if len(request) > 4:
        sys.argv += map(os.fsdecode, request[4:-1].split(b"\0"))


def names_in(code: CodeType) -> set[str]:
    inner = [names_in(it) for it in code.co_consts if isinstance(it, CodeType)]
    return set(code.co_names).union(*inner)


def new_main() -> ModuleType:
    module = sys.modules["__main__"] = ModuleType("__main__")
    module.__file__ = PATH
    return module


def execute(code: CodeType, module: ModuleType) -> int:
    """Runs the script as `python script.py` would, and returns its exit code."""
    try:
        exec(code, module.__dict__)
    except SystemExit as request:
        if request.code is None or isinstance(request.code, int):
            return (request.code or 0) & 0xFF
        print(request.code, file=sys.stderr)
        return 1
    except BaseException as error:
        sys.excepthook(type(error), error, error.__traceback__)
        return 1
    return 0


def flush(stream: Any) -> None:
    if stream is not None and not getattr(stream, "closed", False):
        stream.flush()


def shut_down(module: ModuleType) -> None:
    """Takes the steps of the interpreter's own shutdown that can still produce output."""
    atexit._run_exitfuncs()
    flush(sys.stdout)
    flush(sys.stderr)
    # When a stream that the script made is dropped, it may close the standard one under it.
    sys.stdin, sys.stdout, sys.stderr = sys.__stdin__, sys.__stdout__, sys.__stderr__
    flush(sys.stdout)
    for value in list(module.__dict__.values()):
        if isinstance(value, (io.TextIOWrapper, io.BufferedWriter)):
            flush(value)


def freeze() -> None:
    """Keeps the collector off all that is loaded so far."""
    if hasattr(gc, "freeze"):
        gc.freeze()


def run_as_child(code: CodeType, module: ModuleType) -> int:
    os.setpgid(0, 0)
    os.close(REQUESTS)
    os.close(REPLIES)
    os.lseek(0, 0, os.SEEK_SET)
    if "numpy.random" in sys.modules:
        sys.modules["numpy.random"].seed()
    status = execute(code, module)
    if "threading" in sys.modules:
        sys.modules["threading"]._shutdown()
    shut_down(module)
    return status


def serve_by_forking(source: bytes) -> None:
    code = compile(source, PATH, "exec", dont_inherit=True)
    for name in PRELOADED & names_in(code):
        try:
            __import__(name)
        except ImportError:
            pass  # The script meets that itself, if it gets there.
    module = new_main()
    freeze()
    os.write(REPLIES, b"1\n")
    while True:
        await_request()
        pid = os.fork()
        if pid == 0:
            status = 1
            try:
                status = run_as_child(code, module)
            finally:
                os._exit(status)
        os.write(REPLIES, b"%d\n" % pid)
        _, status, used = os.wait4(pid, 0)
        try:
            os.killpg(pid, 9)
        except OSError:
            pass  # It left nobody behind.
        micros = (used.ru_utime + used.ru_stime) * 1e6
        os.write(REPLIES, b"%d %d %d\n" % (status, micros, used.ru_maxrss))


def hoist_imports(source: bytes) -> tuple[dict[str, object], CodeType]:
    """The names that the script's leading imports bind, and the rest of it.

    A dozen lines of `from x import *` take longer than a small case.
    """
    tree = compile(source, PATH, "exec", _ast.PyCF_ONLY_AST, dont_inherit=True)
    assert isinstance(tree, _ast.Module)
    names: dict[str, object] = {}
    for node in list(tree.body):
        if not isinstance(node, (_ast.Import, _ast.ImportFrom)):
            break
        # What `sys` holds changes from run to run, and `__future__` speaks to the compiler.
        if getattr(node, "module", None) not in ("sys", "__future__"):
            exec(compile(_ast.Module([node], []), PATH, "exec", dont_inherit=True), names)
            tree.body.remove(node)
    return names, compile(tree, PATH, "exec", dont_inherit=True)


def serve_by_resetting(source: bytes, streams: list[io.TextIOWrapper[Any]]) -> None:
    imported, code = hoist_imports(source)
    names = names_in(compile(source, PATH, "exec", dont_inherit=True))
    # Most scripts need none of the costlier steps.
    has_files = not names.isdisjoint(["open", "io", "atexit", "close"]) or b"with " in source
    # To reseed `random` takes as long as a small case, so it is done only if the script seeds it.
    is_seeded = "random" in names and not names.isdisjoint(["seed", "setstate"])
    has_digits = "set_int_max_str_digits" in names and hasattr(sys, "get_int_max_str_digits")
    digits = sys.get_int_max_str_digits() if has_digits else None
    depth = sys.getrecursionlimit()
    freeze()
    used = resource.getrusage(resource.RUSAGE_SELF)
    os.write(REPLIES, b"0\n")
    while True:
        began = used.ru_utime + used.ru_stime
        await_request()
        stdin, stdout, _ = streams
        # A seek within what is buffered would keep the last input, so this goes by way of the end.
        stdin.buffer.seek(0, os.SEEK_END)
        stdin.seek(0)
        module = new_main()
        module.__dict__.update(imported)
        status = execute(code, module)
        if has_files or [sys.stdin, sys.stdout, sys.stderr] != streams:
            shut_down(module)
        else:
            stdout.flush()
        module.__dict__.clear()
        if has_files:
            gc.collect()
        # `exit()` closes standard input, and `open(0)` its descriptor.
        if has_files or stdin.closed:
            for number, stream in enumerate(streams):
                if stream.closed:
                    streams[number] = open_stream(number)
                else:
                    os.dup2(STREAMS[number], number)
        streams[2].flush()
        sys.setrecursionlimit(depth)
        if digits is not None:
            sys.set_int_max_str_digits(digits)
        if is_seeded and "random" in sys.modules:
            sys.modules["random"].seed(int.from_bytes(os.urandom(8), "big"))
        used = resource.getrusage(resource.RUSAGE_SELF)
        micros = max(0, used.ru_utime + used.ru_stime - began) * 1e6
        os.write(REPLIES, b"%d %d %d\n" % (status << 8, micros, used.ru_maxrss))


def main() -> None:
    with open(PATH, "rb") as file:
        source = file.read()
    sys.path[0] = os.path.dirname(PATH)
    sys.setrecursionlimit(sys.getrecursionlimit() + OWN_FRAMES)
    streams = [open_stream(number) for number in range(3)]
    if os.environ["GRIDPROOF_WORKER"] == "fork":
        serve_by_forking(source)
    else:
        serve_by_resetting(source, streams)


if __name__ == "__main__":
    THIS_MODULE = sys.modules["__main__"]  # Kept, since the script takes its place.
    main()
