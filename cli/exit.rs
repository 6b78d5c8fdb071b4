//! How a command ends, and the exit code of each way.

use std::fmt::Display;

pub type Outcome = Result<Status, Error>;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Agreed = 0,
    Counterexample = 1,
    /// A problem's folder is at fault.
    Broken = 2,
    /// A program of a problem's folder does not build.
    NotBuilt = 3,
    Interrupted = 130,
}

/// Why a command could not do its work. The message is printed as it is, so any text of the user's
/// in it must have been through `printable`.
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
