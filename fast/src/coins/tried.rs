//! The positions that a search has tried lately. One that is overwritten is merely searched again.

use crate::cells::Cell;

/// A prime, since it divides the positions' numbers.
const SLOTS: usize = 251;

/// In each slot, 16 times a position's number, plus the presses that were left.
pub(super) struct Tried([u32; SLOTS]);

impl Tried {
    #[inline(always)]
    pub fn new() -> Self {
        Self([0; SLOTS])
    }

    /// Notes a position, unless it was tried with as many presses `left`, or more.
    #[inline(always)]
    pub fn is_new(&mut self, coins: [Cell; 2], left: usize) -> bool {
        let position = coins.as_flattened().iter().fold(0, |number, &n| number * 20 + n as u32);
        let (slot, entry) = (&mut self.0[position as usize % SLOTS], position * 16 + left as u32);
        if *slot / 16 == position && *slot >= entry {
            return false;
        }
        *slot = entry;
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_position_is_new_just_with_more_presses_left() {
        let mut tried = Tried::new();
        for n in (1..160_000).rev() {
            let coins = [[n / 8000, n / 400 % 20], [n / 20 % 20, n % 20]];
            let new = [2, 2, 1, 9, 8].map(|left| tried.is_new(coins, left));
            assert_eq!(new, [true, false, false, true, false], "{coins:?}");
        }
    }
}
