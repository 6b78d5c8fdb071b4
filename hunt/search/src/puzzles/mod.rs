//! The search's [`Problem`](crate::search::Problem) for the five puzzles, and its public front.

mod diagnose;
mod format;
mod hunt;
mod outcome;
mod pattern;
mod plan;
mod problem;
mod screen;
mod shrink;

pub use hunt::Hunt;
pub use outcome::{Finding, Mistake, Origin, Outcome, Tally, Timed};
