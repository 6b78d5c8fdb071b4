//! An input of a folder's problem, and the sources that one can be made from.

use std::sync::Arc;

use gridproof_spec::Input;

/// An input that does not depend on the seed, by its index in the folder's list of that kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FixedInput {
    File(usize),
    Singlegen(usize),
    /// The empty input, which is the only case of an output-only problem.
    Empty,
}

/// What a case is made from.
#[derive(Clone)]
pub(crate) enum InputSource {
    /// The user gave it.
    Given(Arc<str>),
    /// It broke this program in an earlier hunt.
    Cached(Arc<str>),
    Fixed(FixedInput),
    /// The generated input with this index.
    Generated(u64),
    /// An earlier input with a random edit that keeps to the spec. `index` seeds the edit.
    Edited {
        base: Input,
        index: u64,
    },
    /// A step of shrinking that the spec made.
    Simpler(Input),
    /// A step of shrinking that guesses at the format, and that only the validator can accept.
    BlindEdit(Arc<str>),
    /// A step of shrinking: the generated input with this index, if it has fewer `bytes`.
    Shorter {
        index: u64,
        bytes: usize,
    },
}

#[derive(Clone)]
pub(crate) enum Case {
    /// An input that no spec has read.
    Text(Arc<str>),
    /// An input that the spec made or read, with its values.
    Parsed(Input),
    /// The programs read `text`, which differs from `parsed` in its blanks, or was made from it by
    /// the problem's `map` program.
    Both { parsed: Input, text: Arc<str> },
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
