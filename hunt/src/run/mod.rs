//! Building and running programs, and their limits. Nothing here knows a problem.

mod process;
mod program;
mod runner;

pub(crate) use process::{Cut, Ending, Run, Stop, or_after};
pub use program::{BuildOptions, Target};
pub(crate) use program::{Judge, Program};
pub(crate) use runner::{Mode, Runner};
