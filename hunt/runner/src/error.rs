//! The errors of building and running programs.

use std::{env, fmt, io};

/// Why a hunt could not take place. A fault in the program is a finding, not an error.
#[derive(Debug)]
pub enum Error {
    /// The request makes no sense: an unreadable source, an unknown extension, a bad size.
    Request(String),
    /// The program could not be built or started. The text holds the compiler's own message.
    Build(String),
    /// The caller asked to stop before the work was done.
    Interrupted,
    /// The system refused something, such as a temporary file or a new process.
    Io(io::Error),
    /// A part of the problem is at fault, such as a reference that crashes. The text says which.
    Broken(String),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Request(message) | Self::Build(message) | Self::Broken(message) => {
                f.write_str(message)
            }
            Self::Interrupted => f.write_str("interrupted"),
            Self::Io(error) if is_disk_full(error) => write!(
                f,
                "cannot run the program: the disk of the temporary folder {} is full ({error}). \
                 Make room there, or set TMPDIR to another folder",
                env::temp_dir().display(),
            ),
            Self::Io(error) => write!(f, "cannot run the program: {error}"),
        }
    }
}

impl std::error::Error for Error {}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        // An `io::Error` may wrap one of our own errors, which is then taken out again.
        error.downcast().unwrap_or_else(Self::Io)
    }
}

fn is_disk_full(error: &io::Error) -> bool {
    matches!(error.kind(), io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded)
}
