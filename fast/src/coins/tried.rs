//! The positions that a search has tried lately. One that is overwritten is merely searched again.

use crate::cells::Cell;

/// A prime, since it divides the positions' numbers.
pub(super) const SLOTS: usize = 251;
/// So few that the positions of a short search meet in a slot.
pub(super) const FEW_SLOTS: usize = 7;

/// In each slot, 16 times a position's number, plus the presses that were left.
pub(super) struct Tried<const N: usize>([u32; N]);

impl<const N: usize> Tried<N> {
    #[inline(always)]
    pub fn new() -> Self {
        Self([0; N])
    }

    /// Notes a position, unless it was tried with as many presses `left`, or more.
    #[inline(always)]
    pub fn is_new(&mut self, coins: [Cell; 2], left: usize) -> bool {
        let position = coins.as_flattened().iter().fold(0, |number, &n| number * 20 + n as u32);
        let slot = &mut self.0[position as usize % N];
        let entry = position * 16 + left as u32;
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
        let mut tried = Tried::<SLOTS>::new();
        for n in (1..160_000).rev() {
            let coins = [[n / 8000, n / 400 % 20], [n / 20 % 20, n % 20]];
            let new = [2, 2, 1, 9, 8].map(|left| tried.is_new(coins, left));
            assert_eq!(new, [true, false, false, true, false], "{coins:?}");
        }
    }
}
