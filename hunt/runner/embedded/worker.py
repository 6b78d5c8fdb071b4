"""Runs one script many times in a warm interpreter.

    worker.py serve MAIN SOURCE CPU_SECONDS STDIN STDOUT STDERR
    worker.py repeat MAIN CPU_SECONDS STDIN STDOUT STDERR

Both speak the protocol that src/run/process/worker.rs describes. `serve` forks for each run.
`repeat` does not, and is for a script that check.py found stateless. A fork costs more the more
the parent has loaded, so this file imports little.
"""

from __future__ import annotations

import atexit
import gc
import io
import os
import resource
import sys
import time
from types import CodeType, ModuleType

# Loaded ahead if the source uses them. None prints, reads input or starts a thread on import.
HARMLESS = {
    "array", "bisect", "collections", "copy", "dataclasses", "decimal", "enum", "fractions",
    "functools", "heapq", "itertools", "json", "math", "operator", "pprint", "queue",
    "random", "re", "string", "threading", "time", "typing",
}  # fmt: skip


def compile_file(path: str) -> CodeType:
    with open(path, "rb") as file:
        return compile(file.read(), path, "exec", dont_inherit=True)


def preload(code: CodeType) -> None:
    for name in HARMLESS.intersection(code.co_names):
        __import__(name)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            preload(constant)


def execute(code: CodeType, module: ModuleType) -> int:
    """Runs the script as `python script.py` would, and returns its exit code."""
    status = 0
    try:
        exec(code, module.__dict__)
    except SystemExit as request:
        if isinstance(request.code, int):
            status = request.code & 0xFF
        elif request.code is not None:
            print(request.code, file=sys.stderr)
            status = 1
    except BaseException as error:
        sys.excepthook(type(error), error, error.__traceback__)
        status = 1
    return status


def shut_down(module: ModuleType) -> None:
    """Takes the steps of the interpreter's own shutdown that can still produce output."""
    if "threading" in sys.modules:
        sys.modules["threading"]._shutdown()
    atexit._run_exitfuncs()
    for stream in (sys.stdout, sys.__stdout__, sys.stderr):
        if stream is not None and not getattr(stream, "closed", False):
            stream.flush()
    for value in list(module.__dict__.values()):
        if isinstance(value, (io.TextIOWrapper, io.BufferedWriter)) and not value.closed:
            value.flush()


def read_exactly(pipe: int, length: int) -> bytes:
    data = b""
    while len(data) < length:
        more = os.read(pipe, length - len(data))
        if not more:
            os._exit(0)  # gridproof has gone.
        data += more
    return data


def read_arguments(pipe: int) -> list[str]:
    length = int.from_bytes(read_exactly(pipe, 4), "big")
    return [os.fsdecode(word) for word in read_exactly(pipe, length).split(b"\0")[:-1]]


def serve(main: str, source: str, cpu_seconds: int, paths: list[str]) -> None:
    folder, path = os.getcwd(), os.path.abspath(main)
    code = compile_file(path)
    preload(code)
    preload(compile_file(source))

    # The pipes move aside, so that the untouched `sys.stdin` and `sys.stdout` serve each child.
    requests, replies = os.dup(0), os.dup(1)
    writing = os.O_WRONLY | os.O_CREAT | os.O_APPEND
    streams = list(enumerate(zip(paths, (os.O_RDONLY, writing, writing))))
    module = ModuleType("__main__")
    module.__file__ = path
    _this_module = sys.modules["__main__"]  # Kept, since its functions are still running.
    sys.modules["__main__"] = module
    sys.path[0] = os.path.dirname(path)
    sys.setrecursionlimit(sys.getrecursionlimit() + 4)  # Our own frames.
    if hasattr(gc, "freeze"):
        gc.freeze()  # A collection in the child then copies none of our pages.

    while True:
        sys.argv = [main, *read_arguments(requests)]
        pid = os.fork()
        if pid == 0:
            status = 1
            try:
                os.setpgid(0, 0)
                os.chdir(folder)
                os.close(requests)
                os.close(replies)
                resource.setrlimit(resource.RLIMIT_CPU, (cpu_seconds, cpu_seconds))
                for number, (name, flags) in streams:
                    opened = os.open(name, flags, 0o600)
                    os.dup2(opened, number)
                    os.close(opened)
                exit_code = execute(code, module)
                shut_down(module)
                status = exit_code
            finally:
                os._exit(status)
        os.write(replies, b"%d\n" % pid)
        _, status, used = os.wait4(pid, 0)
        try:
            os.killpg(pid, 9)
        except OSError:
            pass  # It left nobody behind.
        micros = (used.ru_utime + used.ru_stime) * 1e6
        os.write(replies, b"%d %d %d\n" % (status, micros, used.ru_maxrss))


def repeat(main: str, cpu_seconds: int, paths: list[str]) -> None:
    code = compile_file(os.path.abspath(main))
    preload(code)
    recursion_limit = sys.getrecursionlimit() + 4  # Our own frames.
    _, most_seconds = resource.getrlimit(resource.RLIMIT_CPU)

    def stream(number: int, mode: str) -> io.TextIOWrapper:
        errors = "backslashreplace" if number == 2 else "surrogateescape"
        return io.TextIOWrapper(open(paths[number], mode), "utf-8", errors, newline="\n")

    while True:
        sys.argv = [main, *read_arguments(0)]
        os.write(1, b"0\n")
        started = time.process_time()
        resource.setrlimit(resource.RLIMIT_CPU, (int(started) + 1 + cpu_seconds, most_seconds))
        sys.setrecursionlimit(recursion_limit)
        if "random" in sys.modules:
            sys.modules["random"].seed()
        module = ModuleType("__main__")
        with stream(0, "rb") as sys.stdin, stream(1, "ab") as sys.stdout:
            with stream(2, "ab") as sys.stderr:
                status = execute(code, module)
        module.__dict__.clear()
        os.write(1, b"%d %d 0\n" % (status << 8, (time.process_time() - started) * 1e6))


if __name__ == "__main__":
    if sys.argv[1] == "serve":
        serve(sys.argv[2], sys.argv[3], int(sys.argv[4]), sys.argv[5:])
    else:
        repeat(sys.argv[2], int(sys.argv[3]), sys.argv[4:])
