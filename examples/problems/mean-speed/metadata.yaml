# A trip has N legs (1 to 100,000). The input is N, then a line for each leg: its length in metres
# (1 to 10^9) and its speed in metres a second (1 to 1,000). Print the mean speed of the whole trip.
# An absolute or relative error of 1e-6 is allowed.
title: Mean speed
timeLimitMs: 1000
tolerance: 1e-6
