//! Smaller inputs, for a problem whose format is unknown.
//!
//! Each edit is a guess at the format, and the problem's validator weeds out the wrong guesses.
//! [`gridproof_statement::lists`] guesses which numbers are counts of lines, tokens or characters,
//! `removal` drops some of those items and lowers their count, and `values` lowers numbers and
//! simplifies strings.

mod edit;
mod removal;
#[cfg(test)]
mod tests;
mod values;

use std::{iter, ops::Range, rc::Rc};

use gridproof_statement::lists::Text;

/// Edits of `input`, made lazily, with the largest reductions first. Each is shorter than `input`,
/// or as long and earlier in byte order, so shrinking ends. Many are illegal.
pub(crate) fn simpler(input: &str) -> impl Iterator<Item = String> + use<'_> {
    let text = Rc::new(Text::new(input));
    let edits = removal::edits(text.clone()).chain(values::edits(text.clone()));
    edits.filter_map(move |edit| edit::apply(input, edit))
}

/// `0..len` cut into `2^level` pieces, the last first. Once the pieces are single items, higher
/// levels give none.
fn pieces(len: usize, level: u32) -> impl Iterator<Item = Range<usize>> {
    let count = if level < levels(len) { len.min(1 << level) } else { 0 };
    (0..count).rev().map(move |piece| piece * len / count..(piece + 1) * len / count)
}

/// How many levels of [`pieces`] there are, from the whole down to single items.
fn levels(len: usize) -> u32 {
    len.next_power_of_two().ilog2() + 1
}

/// The whole, its halves, its quarters, and so on down to single items.
fn all_pieces(len: usize) -> impl Iterator<Item = Range<usize>> {
    (0..levels(len)).flat_map(move |level| pieces(len, level))
}

/// Puts off the work of finding some edits until the first is asked for.
fn lazily<I: IntoIterator>(find: impl FnOnce() -> I) -> impl Iterator<Item = I::Item> {
    iter::once_with(find).flatten()
}
