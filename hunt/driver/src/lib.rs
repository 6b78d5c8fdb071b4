//! Turns a solution that is a function into a whole program.
