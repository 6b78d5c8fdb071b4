//! A set of squares of the 4×4 board.

use std::fmt;
use std::ops::{BitAnd, BitOr, Not};

pub(super) const EACH_NIBBLE: u64 = 0x1111_1111_1111_1111;
const FIRST_COLUMN: u64 = EACH_NIBBLE;
pub(super) const LAST_COLUMN: u64 = 0x8888_8888_8888_8888;

/// Square `4 * row + column` is that bit. It prints as a picture, with `/` between the rows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Squares(pub u16);

/// The squares next to any of these, on each board in a word, and some just above and below it.
#[inline(always)]
pub(super) const fn neighbours(boards: u64) -> u64 {
    boards << 4 | boards >> 4 | (boards << 1) & !FIRST_COLUMN | (boards >> 1) & !LAST_COLUMN
}

impl Squares {
    pub const NONE: Self = Self(0);

    #[inline(always)]
    pub fn only(square: u8) -> Self {
        Self(1 << square)
    }

    /// The squares next to one, by a table.
    #[inline(always)]
    pub fn around(square: u8) -> Self {
        static TABLE: [Squares; 16] = {
            let mut table = [Squares::NONE; 16];
            let mut square = 0;
            while square != 16 {
                table[square] = Squares(1 << square).neighbours();
                square += 1;
            }
            table
        };
        TABLE[usize::from(square % 16)]
    }

    #[inline(always)]
    pub const fn neighbours(self) -> Self {
        Self(neighbours(self.0 as u64) as u16)
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self == Self::NONE
    }

    /// The number of the first square, or 16 if there is none.
    #[inline(always)]
    pub fn first(self) -> u8 {
        self.0.trailing_zeros() as u8
    }

    #[inline(always)]
    pub fn only_first(self) -> Self {
        Self(self.0 & self.0.wrapping_neg())
    }

    #[inline(always)]
    pub fn without_first(self) -> Self {
        Self(self.0 & self.0.wrapping_sub(1))
    }
}

impl BitAnd for Squares {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Squares {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Not for Squares {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

impl fmt::Debug for Squares {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        crate::rows::picture(f, [4, 4], |[y, x]| self.0 >> (4 * y + x) & 1 == 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn neighbours_stop_at_the_edges_and_sets_may_overlap() {
        let squares = Squares::around(7) | Squares::around(2);
        assert_eq!(format!("{squares:?}"), ".x.x/..x./...x/....");
    }
}
