//! A differential testing engine, with generators and planted faults for five grid puzzles.
