//! The states that a search has seen: the usual visited table, or a hash set where there are too many.

use rustc_hash::{FxBuildHasher, FxHashSet};
use std::hash::Hash;

pub(crate) struct Seen<State> {
    /// A bit for each state that has a number.
    table: Vec<u64>,
    others: FxHashSet<State>,
}

impl<State: Eq + Hash> Seen<State> {
    /// For states with numbers below `numbers`, or else with room for `others`.
    pub fn new(numbers: usize, others: usize) -> Self {
        let room = if numbers == 0 { others } else { 0 };
        Self {
            table: vec![0; numbers.div_ceil(64)],
            others: FxHashSet::with_capacity_and_hasher(room, FxBuildHasher),
        }
    }

    /// Marks a state, and says whether it is new.
    #[inline]
    pub fn insert(&mut self, state: State, number: Option<usize>) -> bool {
        let Some(number) = number else { return self.others.insert(state) };
        let (word, bit) = (&mut self.table[number / 64], 1 << (number % 64));
        let is_new = *word & bit == 0;
        *word |= bit;
        is_new
    }
}
