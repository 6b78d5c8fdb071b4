//! Building and running programs, and their limits. Nothing here knows a problem.
//!
//! A [`Program`] is built once. Each thread then has a [`Runner`] of its own, which gives it one
//! [`Job`] after another and says in a [`Run`] what it did. To judge that is the caller's part.

pub mod carts;
mod error;
pub mod limits;
mod process;
mod program;
mod runner;

pub use error::Error;
pub use limits::Limits;
pub use process::{Cut, Ending, Job, Run, Stop, find_executable, read_ends};
pub use program::{BuildOptions, Target};
pub use program::{Caller, Judge, Program, Role, Wrapper, is_built_here, shell_word};
pub use runner::{KeptFile, Mode, Runner};
