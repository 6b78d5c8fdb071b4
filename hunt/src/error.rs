//! Why a hunt could not take place.

use std::{fmt, io};

/// Why a hunt could not take place. A fault in the program is a finding, not an error.
#[derive(Debug)]
#[non_exhaustive]
pub enum Error {
    /// The request makes no sense: an unreadable source, an unknown extension, a bad size.
    Request(String),
    /// The program could not be built or started. The text holds the compiler's own message.
    Build(String),
    /// The caller asked to stop before the program was built.
    Interrupted,
    /// The system refused something, such as a temporary file or a new process.
    Io(io::Error),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Request(message) | Self::Build(message) => f.write_str(message),
            Self::Interrupted => f.write_str("interrupted"),
            Self::Io(error) => write!(f, "cannot run the program: {error}"),
        }
    }
}

impl std::error::Error for Error {}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}
