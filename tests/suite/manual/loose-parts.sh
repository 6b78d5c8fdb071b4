# shellcheck shell=bash
# Writes a reference, a generator that takes a size, and a program that is wrong on negative numbers.
echo 'print(abs(int(input())))' >brute.py
echo 'import sys; print(int(sys.argv[2]) % int(sys.argv[1]) - 2)' >gen.py
printf '#include <cstdio>\nint main() { int n; std::scanf("%%d", &n); std::printf("%%d", n); }' >main.cpp
