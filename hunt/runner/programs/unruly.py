"""Misbehaves in the way that its input names. Any child that it leaves is named on stderr."""

import os
import sys
import time

way = input()
if way in ("orphan", "daemon", "daemon-and-loop"):
    reader, writer = os.pipe()
    if os.fork() == 0:
        if way != "orphan":
            os.setsid()
        grandchild = os.fork()
        if grandchild:
            os.write(2, b"%d %d\n" % (os.getpid(), grandchild))
            os.write(writer, b".")
        time.sleep(60)
        os._exit(0)
    os.read(reader, 1)
while way.endswith("loop"):
    pass
while way == "flood":
    print("1" * 65536)
if way == "sleep":
    time.sleep(60)
if way == "stop":
    os.kill(os.getpid(), 19 if sys.platform == "linux" else 17)
if way == "allocate":
    bytearray(1 << 42)
if way == "grow":
    hoard = [b"x" * (1 << 20) for _ in range(1000)]
if way == "close":
    os.close(0)
if way == "bytes":
    os.write(1, b"\xff\xfe\x1b[2J")
if way == "raise":
    raise ValueError(way)
if way == "exit":
    sys.exit(7)
print(1)
