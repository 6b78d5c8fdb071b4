//! Building and running programs, and their limits. Nothing here knows a problem.
//!
//! A [`Program`] is built once. Each thread then has a [`Runner`] of its own, which gives it one
//! [`Job`] after another and says in a [`Run`] what it did. To judge that is the caller's part.

pub mod carts;
mod error;
pub mod limits;
mod output;
mod process;
mod program;
mod run;
mod runner;

pub use error::Error;
pub use limits::Limits;
pub use output::Output;
pub use process::{find_executable, read_ends};
pub use program::{BuildOptions, Sanitizers, Target, language_of};
pub use program::{Caller, Judge, Program, Role, Wrapper, is_built_here, shell_word};
pub use run::{Cut, Ending, Job, Mode, Run, Stop};
pub use runner::{KeptFile, Runner};
