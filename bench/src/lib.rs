//! Benchmarks of the gridproof solvers.
