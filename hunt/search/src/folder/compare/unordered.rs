//! Pairs off the items of two lists whose order does not count.

use super::{Difference, excerpt};

/// An item that has no partner.
pub enum Unmatched<T> {
    /// The answer has it, and the output does not.
    Missing(T),
    /// The output has every item of the answer, and this one too.
    Extra(T),
}

impl<T> Unmatched<T> {
    /// The difference to report. `text` is the item as it was printed.
    pub fn difference(&self, text: &[u8]) -> Difference {
        let fault = match self {
            Self::Missing(_) => "is missing",
            Self::Extra(_) => "is one too many",
        };
        Difference::plain(format!("in any order: `{}` {fault}", excerpt(text, 0)))
    }
}

/// A sort key that puts items which may compare as equal, by tolerance or by case, close together.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub enum SortKey {
    Number(i64),
    Word(Vec<u8>),
    List(Vec<SortKey>),
}

impl SortKey {
    pub fn number(number: f64) -> Self {
        // Positive floats are ordered as their bit patterns are.
        let size = number.abs().to_bits() as i64;
        Self::Number(if number < 0.0 { -size } else { size })
    }

    pub fn word(word: &[u8]) -> Self {
        Self::Word(word.to_ascii_lowercase())
    }
}

/// The first item that has no partner. Sorting alone would not do, since two rows that are equal
/// within a tolerance can sort differently. The sort only keeps each search for a partner short.
pub fn unmatched<T, K: Ord>(
    mut expected: Vec<T>,
    mut got: Vec<T>,
    key: impl Fn(&T) -> K,
    is_same: impl Fn(&T, &T) -> bool,
) -> Option<Unmatched<T>> {
    expected.sort_by_cached_key(&key);
    got.sort_by_cached_key(&key);
    let count = expected.len();
    for (paired, right) in expected.into_iter().enumerate() {
        match got[paired..].iter().position(|given| is_same(&right, given)) {
            Some(distance) => got[paired..=paired + distance].rotate_right(1),
            None => return Some(Unmatched::Missing(right)),
        }
    }
    got.into_iter().nth(count).map(Unmatched::Extra)
}
