# The input is N and M (1 to 1,000), then N rows of M cells: 0 is floor and 1 is a wall. The first
# and the last cell are floor. Walk from one to the other, breaking at most one wall. Print the
# number of cells on a shortest walk, or -1. The samples are Baekjoon Online Judge's.
title: Break one wall (Baekjoon 2206)
timeLimitMs: 2000
memoryLimitMb: 192
