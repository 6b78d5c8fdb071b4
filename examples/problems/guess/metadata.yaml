# An interactive problem. The judge prints N (1 to 10^9), and thinks of a number X from 1 to N. Print
# `? K`, and read `<`, `=` or `>` for how X compares with K. After at most 30 questions, print `! X`.
title: Guess the number
timeLimitMs: 1000
isInteractive: true
