# Sizes its buffer by `fstat`, and leaves its output to be flushed at exit.
import os

out = open(1, "w")
out.write(str(int(os.read(0, os.fstat(0).st_size))))
