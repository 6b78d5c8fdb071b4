//! An input of a folder's problem, and what names one that is yet to be made.

use std::sync::Arc;

use gridproof_spec::Input;

/// An input that no seed changes, by its place in the folder's list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FixedInput {
    File(usize),
    Singlegen(usize),
    /// The one input of a problem that has none.
    Empty,
}

#[derive(Clone)]
pub(crate) enum Source {
    /// The user gave it.
    Given(Arc<str>),
    /// It broke this program in an earlier hunt.
    Cached(Arc<str>),
    Fixed(FixedInput),
    /// By its index.
    Generated(u64),
    /// The spec's edit of an earlier input, by the number that it is drawn from.
    Edited {
        base: Input,
        index: u64,
    },
    /// A step of shrinking: one that the spec made, a blind edit of the text, or a generated input
    /// that counts only if it has fewer bytes than this.
    Simpler(Input),
    BlindEdit(Arc<str>),
    Shorter {
        index: u64,
        bytes: usize,
    },
}

#[derive(Clone)]
pub(crate) enum Case {
    /// An input that no spec has read.
    Text(Arc<str>),
    Parsed(Input),
    /// The real input is `text`, however it differs from what the spec made or read.
    Both {
        parsed: Input,
        text: Arc<str>,
    },
}

impl Case {
    /// What the programs read.
    pub fn text(&self) -> &str {
        match self {
            Self::Text(text) | Self::Both { text, .. } => text,
            Self::Parsed(parsed) => parsed.text(),
        }
    }

    pub fn parsed(&self) -> Option<&Input> {
        match self {
            Self::Text(_) => None,
            Self::Parsed(parsed) | Self::Both { parsed, .. } => Some(parsed),
        }
    }
}
