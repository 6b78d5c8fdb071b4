//! Building and running programs, and their limits. Nothing here knows a problem.
//!
//! A [`Program`] is built once. Each thread then has a [`Runner`] of its own, which gives it one
//! [`Job`] after another and says in a [`Run`] what it did. To judge that is the caller's part.

mod process;
mod program;
mod runner;

pub(crate) use process::{Cut, Ending, Job, Run, Stop, find_executable, read_ends};
pub use program::{BuildOptions, Target};
pub(crate) use program::{Caller, Judge, Program, Role, Wrapper, is_built_here, shell_word};
pub(crate) use runner::{KeptFile, Mode, Runner};
