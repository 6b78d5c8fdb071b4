//! The states that a search has seen. Each function here marks a state, and says whether it is new.

use rustc_hash::{FxBuildHasher, FxHashSet};
use std::hash::Hash;

/// Most searches see fewer states than this, and so never grow their buffers.
pub(crate) const ROOM: usize = 112;

/// The usual visited table. Each state has a `number` of its own, below `size`.
pub(crate) fn table<State>(
    size: usize,
    number: impl Fn(State) -> usize,
) -> impl FnMut(State) -> bool {
    let mut table = vec![0u64; size.div_ceil(64)];
    move |state| {
        let number = number(state);
        let (word, bit) = (&mut table[number / 64], 1 << (number % 64));
        let is_new = *word & bit == 0;
        *word |= bit;
        is_new
    }
}

/// For a puzzle with too many states for a table.
pub(crate) fn hash_set<State: Eq + Hash>() -> impl FnMut(State) -> bool {
    let mut states = FxHashSet::with_capacity_and_hasher(ROOM, FxBuildHasher);
    move |state| states.insert(state)
}
