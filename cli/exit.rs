//! How a command ends, and the exit code of each way.

use std::fmt::Display;

pub type Outcome = Result<Status, Error>;

/// How a command that ran ended, with its exit code. Of several, the greatest counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    /// The command did its work, and found no failure.
    Success = 0,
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
    /// A program, or the test of a bisection, could not be built or started.
    NotStarted(String),
    /// Nobody reads standard output any more.
    PipeClosed,
}

impl Error {
    pub fn bad(message: impl Display) -> Self {
        Self::Bad(message.to_string())
    }
}
