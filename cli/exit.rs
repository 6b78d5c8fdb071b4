//! How a command ends, and the exit code of each way.

use crate::terminal;
use std::{fmt::Display, process::ExitCode};

pub type Outcome = Result<Status, Error>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Status {
    Agreed = 0,
    Counterexample = 1,
    Interrupted = 130,
}

/// A message here is printed as it is, so users' text must have been through `printable`.
pub enum Error {
    /// Bad arguments or bad input.
    Bad(String),
    /// `hunt` could not build or start the program.
    NotStarted(String),
    /// Nobody reads standard output any more.
    PipeClosed,
}

impl Error {
    pub fn bad(message: impl Display) -> Self {
        Self::Bad(message.to_string())
    }
}

pub fn code(outcome: Outcome) -> ExitCode {
    let (code, message) = match outcome {
        Ok(status) => return ExitCode::from(status as u8),
        Err(Error::PipeClosed) => return ExitCode::SUCCESS,
        Err(Error::Bad(message)) => (2, message),
        Err(Error::NotStarted(message)) => (3, message),
    };
    terminal::tell(format_args!("error: {message}"));
    ExitCode::from(code)
}
