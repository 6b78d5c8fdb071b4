//! Builds and runs a solution to a grid puzzle, and finds a board that breaks it.
#![allow(dead_code)]

mod error;
mod limits;
mod process;
mod program;
mod runner;
mod verdict;

pub use error::Error;
pub use limits::Limits;
pub use verdict::Verdict;
