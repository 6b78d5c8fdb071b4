//! Formulas, and the SAT solver that decides them. Nothing here knows a puzzle.

mod bit;
mod branches;
mod plane;
mod prover;
mod tests;
mod vector;
mod word;

pub use bit::{Bit, Evaluator, all, any};
pub use branches::truth;
pub use plane::{Cell, Plane};
pub use prover::{Model, Prover};
pub use vector::SymbolicVector;
pub use word::SymbolicWord;
