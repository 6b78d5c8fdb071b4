//! Builds and runs a solution to a grid puzzle, and finds a board that breaks it.
