//! The five puzzles as problems for the search: their chosen boards, and their known mistakes.

mod carts;
mod diagnose;
mod explaining;
mod format;
mod hunt;
mod pattern;
mod plan;
mod problem;
mod screen;
mod shrink;

pub(crate) use hunt::hunt;
pub use plan::PuzzleProblem;
