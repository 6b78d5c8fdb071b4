//! Bitboard solvers for five grid puzzles.
