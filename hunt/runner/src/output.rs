//! All that a program printed.

use std::{fmt, ops::Deref, sync::Arc};

/// Of a long output, this many bytes are shown from each end.
pub(crate) const SHOWN: usize = 16 * 1024;

/// A whole output, of any length. A clone shares its bytes.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Output(Arc<Vec<u8>>);

impl Output {
    /// The output for a message: without the blanks around it, and only its two ends if it is long.
    pub fn excerpt(&self) -> String {
        ends(self.trim_ascii())
    }
}

/// All of a short text, and the two ends of a long one.
pub(crate) fn ends(bytes: &[u8]) -> String {
    if bytes.len() <= 2 * SHOWN {
        return String::from_utf8_lossy(bytes).into_owned();
    }
    let head = String::from_utf8_lossy(&bytes[..SHOWN]);
    let tail = String::from_utf8_lossy(&bytes[bytes.len() - SHOWN..]);
    format!("{head}\n[...]\n{tail}")
}

impl Deref for Output {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.0
    }
}

impl From<Vec<u8>> for Output {
    fn from(bytes: Vec<u8>) -> Self {
        Self(Arc::new(bytes))
    }
}

impl fmt::Debug for Output {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        ends(self).fmt(f)
    }
}
