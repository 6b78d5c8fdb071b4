//! A change to the text of an input.

use std::{cmp::Reverse, ops::Range};

use gridproof_statement::lists::Text;

/// Byte ranges of the input, each with its replacement. A range inside another is ignored.
pub(super) type Edit = Vec<(Range<usize>, String)>;

/// The part of an edit that gives a token a new value.
pub(super) fn set(text: &Text, token: usize, value: impl ToString) -> (Range<usize>, String) {
    (text.bytes(token), value.to_string())
}

/// The edited input, if it is shorter than `input`, or as long and earlier in byte order.
pub(super) fn apply(input: &str, mut edit: Edit) -> Option<String> {
    edit.retain(|(range, new)| input[range.clone()] != *new);
    if edit.is_empty() {
        return None;
    }
    edit.sort_by_key(|(range, _)| (range.start, Reverse(range.end)));
    let mut edited = String::with_capacity(input.len());
    let mut done = 0;
    for (range, new) in edit {
        if range.start >= done {
            edited.extend([&input[done..range.start], &new]);
        }
        done = done.max(range.end);
    }
    edited += &input[done..];
    ((edited.len(), &*edited) < (input.len(), input)).then_some(edited)
}
