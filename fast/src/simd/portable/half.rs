//! Half a tile as an array. It defines each method, and runs where neither SSE2 nor NEON does.

use std::array::from_fn;

/// Eight rows of 16 cells, with column 0 in the lowest bit.
#[derive(Clone, Copy)]
pub(super) struct Half([u16; 8]);

impl Half {
    #[inline(always)]
    pub fn new(rows: [u16; 8]) -> Self {
        Self(rows)
    }

    #[inline(always)]
    pub fn rows(self) -> [u16; 8] {
        self.0
    }

    #[inline(always)]
    pub fn bitand(self, other: Self) -> Self {
        Self(from_fn(|y| self.0[y] & other.0[y]))
    }

    #[inline(always)]
    pub fn bitor(self, other: Self) -> Self {
        Self(from_fn(|y| self.0[y] | other.0[y]))
    }

    #[inline(always)]
    pub fn bitxor(self, other: Self) -> Self {
        Self(from_fn(|y| self.0[y] ^ other.0[y]))
    }

    #[inline(always)]
    pub fn left(self, columns: u32) -> Self {
        Self(self.0.map(|row| row.unbounded_shr(columns)))
    }

    #[inline(always)]
    pub fn right(self, columns: u32) -> Self {
        Self(self.0.map(|row| row.unbounded_shl(columns)))
    }

    /// Moves the rows up by one, and takes in the first row of the half `below`.
    #[inline(always)]
    pub fn up(self, below: Self) -> Self {
        Self(from_fn(|y| if y == 7 { below.0[0] } else { self.0[y + 1] }))
    }

    /// Moves the rows down by one, and takes in the last row of the half `above`.
    #[inline(always)]
    pub fn down(self, above: Self) -> Self {
        Self(from_fn(|y| if y == 0 { above.0[7] } else { self.0[y - 1] }))
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0 == [0; 8]
    }

    /// Bit `y` says whether row `y` has a cell, counting on into the half `below`.
    #[inline(always)]
    pub fn occupied_rows(self, below: Self) -> u16 {
        let rows = [self.0, below.0];
        rows.as_flattened().iter().rfold(0, |later, &row| later << 1 | u16::from(row != 0))
    }

    /// Bit `i` says whether byte `i` is `letter`, counting from the lowest byte of the first word.
    #[inline(always)]
    pub fn find(words: [u64; 2], letter: u8) -> u16 {
        let bytes = words.map(u64::to_le_bytes);
        bytes.as_flattened().iter().rfold(0, |later, &byte| later << 1 | u16::from(byte == letter))
    }
}

/// Plain Rust has no way to ask for memory to be cached.
#[inline(always)]
pub(super) fn prefetch(_address: *const u8) {}
