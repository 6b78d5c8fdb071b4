# The input is a board of `marbles`. Print the fewest tilts that drop the red marble and not the
# blue one, and on a second line those tilts, as the letters L, R, U and D. Print -1 if ten are not
# enough. Any shortest solution is right, so a checker plays it out. The samples' boards are
# Baekjoon Online Judge's.
title: Marbles, with the moves (Baekjoon 15644)
timeLimitMs: 2000
memoryLimitMb: 512
isSpecialJudge: true
