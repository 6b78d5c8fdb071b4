//! The back end for every processor: plain integers and arrays.

use super::{Simd, Tile, Words};
use std::array::from_fn;
use std::ops::{BitAnd, BitOr, BitXor};

#[derive(Clone, Copy)]
pub(crate) struct Portable;

impl Simd for Portable {
    type Tile = Lanes<u16, 16>;
    type Words = Lanes<u64, 4>;

    /// Kept out of line, so that it does not crowd a caller that takes another back end.
    #[inline(never)]
    fn run<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }

    #[inline(always)]
    fn tile(self, rows: &[u16; 16]) -> Self::Tile {
        Lanes(*rows)
    }

    #[inline(always)]
    fn words(self, words: [u64; 4]) -> Self::Words {
        Lanes(words)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Lanes<T, const N: usize>([T; N]);

macro_rules! lane_by_lane {
    ($($operator:ident $method:ident),*) => {$(
        impl<T: Copy + $operator<Output = T>, const N: usize> $operator for Lanes<T, N> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(from_fn(|lane| self.0[lane].$method(other.0[lane])))
            }
        }
    )*};
}
lane_by_lane!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl Tile for Lanes<u16, 16> {
    #[inline(always)]
    fn rows(self) -> [u16; 16] {
        self.0
    }

    #[inline(always)]
    fn left(self, columns: u32) -> Self {
        Self(self.0.map(|row| row >> columns))
    }

    #[inline(always)]
    fn right(self, columns: u32) -> Self {
        Self(self.0.map(|row| row << columns))
    }

    #[inline(always)]
    fn up(self) -> Self {
        Self(from_fn(|y| if y == 15 { 0 } else { self.0[y + 1] }))
    }

    #[inline(always)]
    fn down(self) -> Self {
        Self(from_fn(|y| if y == 0 { 0 } else { self.0[y - 1] }))
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        self.0 == [0; 16]
    }
}

impl Words for Lanes<u64, 4> {
    #[inline(always)]
    fn words(self) -> [u64; 4] {
        self.0
    }

    #[inline(always)]
    fn find(self, letter: u8) -> u32 {
        const LOW_SEVEN: u64 = u64::from_le_bytes([0x7f; 8]);
        /// Multiplying by this brings the top bit of byte `i` to bit `56 + i`.
        const GATHER: u64 = 0x0002_0408_1020_4081;
        u32::from_le_bytes(self.0.map(|word| {
            let differs = word ^ u64::from_le_bytes([letter; 8]);
            // The sum carries into a byte's top bit if any of the seven below it is set.
            let equal = !((differs & LOW_SEVEN) + LOW_SEVEN) & !differs & !LOW_SEVEN;
            (equal.wrapping_mul(GATHER) >> 56) as u8
        }))
    }

    #[inline(always)]
    fn shift_up(self, counts: [u64; 4]) -> Self {
        Self(from_fn(|lane| self.0[lane].unbounded_shl(counts[lane] as u32)))
    }

    #[inline(always)]
    fn shift_down(self, counts: [u64; 4]) -> Self {
        Self(from_fn(|lane| self.0[lane].unbounded_shr(counts[lane] as u32)))
    }

    #[inline(always)]
    fn rotate_up(self) -> Self {
        Self([3, 0, 1, 2].map(|lane| self.0[lane]))
    }

    #[inline(always)]
    fn rotate_down(self) -> Self {
        Self([1, 2, 3, 0].map(|lane| self.0[lane]))
    }
}
