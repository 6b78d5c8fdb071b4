//! The back end for every processor: plain words, and tiles in two halves of 128 bits.
//!
//! Every x86-64 and every 64-bit ARM processor has vectors of that size. The compiler does not find
//! them by itself: given a tile as an array, it moves the rows one at a time. So the few operations
//! on a [`Half`] are spelled out for each, and all the code above those is the same.

#[cfg_attr(all(target_arch = "x86_64", target_feature = "sse2"), path = "sse2.rs")]
#[cfg_attr(
    all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"),
    path = "neon.rs"
)]
mod half;
#[cfg(test)]
mod tests;

use super::{Simd, Tile, Words};
use half::Half;
use std::array::from_fn;
use std::ops::{BitAnd, BitOr, BitXor};

#[derive(Clone, Copy)]
pub(crate) struct Portable;

impl Simd for Portable {
    type Tile = Halves;
    type Words = Lanes;

    /// Kept out of line, so that it does not crowd a caller that takes another back end.
    #[inline(never)]
    fn run<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }

    #[inline(always)]
    fn prefetch(self, address: *const u8) {
        half::prefetch(address);
    }

    #[inline(always)]
    fn tile(self, rows: &[u16; 16]) -> Halves {
        let halves = rows.as_chunks().0;
        Halves(Half::new(halves[0]), Half::new(halves[1]))
    }

    #[inline(always)]
    fn words(self, words: [u64; 4]) -> Lanes {
        Lanes(words)
    }
}

/// The upper eight rows of a tile, and the lower.
#[derive(Clone, Copy)]
pub(crate) struct Halves(Half, Half);

#[derive(Clone, Copy)]
pub(crate) struct Lanes([u64; 4]);

macro_rules! operators {
    ($($operator:ident $method:ident),*) => {$(
        impl $operator for Halves {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0), self.1.$method(other.1))
            }
        }

        impl $operator for Lanes {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(from_fn(|lane| self.0[lane].$method(other.0[lane])))
            }
        }
    )*};
}
operators!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl Tile for Halves {
    #[inline(always)]
    fn rows(self) -> [u16; 16] {
        let mut rows = [0; 16];
        rows.copy_from_slice([self.0.rows(), self.1.rows()].as_flattened());
        rows
    }

    #[inline(always)]
    fn left(self, columns: u32) -> Self {
        Self(self.0.left(columns), self.1.left(columns))
    }

    #[inline(always)]
    fn right(self, columns: u32) -> Self {
        Self(self.0.right(columns), self.1.right(columns))
    }

    #[inline(always)]
    fn up(self) -> Self {
        Self(self.0.up(self.1), self.1.up(Half::new([0; 8])))
    }

    #[inline(always)]
    fn down(self) -> Self {
        Self(self.0.down(Half::new([0; 8])), self.1.down(self.0))
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        self.0.bitor(self.1).is_empty()
    }

    #[inline(always)]
    fn occupied_rows(self) -> u16 {
        self.0.occupied_rows(self.1)
    }
}

impl Words for Lanes {
    #[inline(always)]
    fn words(self) -> [u64; 4] {
        self.0
    }

    #[inline(always)]
    fn find(self, letter: u8) -> u32 {
        let [a, b, c, d] = self.0;
        u32::from(Half::find([a, b], letter)) | u32::from(Half::find([c, d], letter)) << 16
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
