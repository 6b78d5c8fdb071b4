//! The back ends. A solver is written against [`Simd`], and compiled once for each.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod portable;

#[cfg(target_arch = "x86_64")]
pub(crate) use avx2::{Avx2, Vector};
pub(crate) use portable::Portable;

use std::ops::{BitAnd, BitOr, BitXor};

/// A back end. Holding one proves that this processor can run it.
pub(crate) trait Simd: Copy {
    type Tile: Tile;
    type Words: Words;

    /// Runs `work` with the back end's instructions enabled. They reach only code that is inlined
    /// into `work`, hence the `#[inline(always)]` throughout this crate.
    fn run<T>(self, work: impl FnOnce() -> T) -> T;

    /// This back end, if it is AVX2, for a method that pays only there.
    #[cfg(target_arch = "x86_64")]
    fn avx2(self) -> Option<Avx2> {
        None
    }

    /// Asks for the memory at `address`, which need not be valid, to be cached.
    fn prefetch(self, address: *const u8);

    fn tile(self, rows: &[u16; 16]) -> Self::Tile;

    /// The tile of the 16 rows from `at`.
    #[inline(always)]
    fn load(self, rows: &[u16], at: usize) -> Self::Tile {
        self.tile(rows[at..at + 16].try_into().expect("it has 16 rows"))
    }

    fn words(self, words: [u64; 4]) -> Self::Words;

    #[cfg(any(test, target_arch = "x86_64"))]
    #[inline(always)]
    fn bytes(self, bytes: &[u8; 32]) -> Self::Words {
        self.words(std::array::from_fn(|word| u64::from_le_bytes(bytes.as_chunks().0[word])))
    }
}

/// Four words. *Up* is towards the higher bits of a word, or towards the later words.
#[allow(missing_docs)]
pub trait Words:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self>
{
    fn words(self) -> [u64; 4];
    /// Bit `i` says whether byte `i` is `letter`, counting from the lowest byte of the first word.
    fn find(self, letter: u8) -> u32;
    /// Shifts each word by its own count. A count of 64 leaves nothing.
    fn shift_up(self, counts: [u64; 4]) -> Self;
    fn shift_down(self, counts: [u64; 4]) -> Self;
    /// Moves each word along by one, and the last to the other end.
    fn rotate_up(self) -> Self;
    fn rotate_down(self) -> Self;
}

/// 16 rows of 16 cells, with column 0 in the lowest bit. Cells moved over the edge are lost.
#[allow(missing_docs)]
pub trait Tile:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self>
{
    fn rows(self) -> [u16; 16];
    fn left(self, columns: u32) -> Self;
    fn right(self, columns: u32) -> Self;
    fn up(self) -> Self;
    fn down(self) -> Self;
    fn is_empty(self) -> bool;
    /// Bit `y` says whether row `y` has a cell.
    fn occupied_rows(self) -> u16;

    /// Writes the 16 rows from `at`.
    #[inline(always)]
    fn store(self, rows: &mut [u16], at: usize) {
        rows[at..at + 16].copy_from_slice(&self.rows());
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self ^ self & other
    }
}

/// Evaluates the body with `$simd` bound to the [`Simd`] of a [`Backend`](crate::Backend).
macro_rules! dispatch {
    ($backend:expr, |$simd:pat_param| $body:expr) => {
        match $backend.0 {
            #[cfg(target_arch = "x86_64")]
            $crate::backend::Kind::Avx2(avx2) => $crate::simd::dispatch!(with avx2, |$simd| $body),
            $crate::backend::Kind::Portable => {
                $crate::simd::dispatch!(with $crate::simd::Portable, |$simd| $body)
            }
        }
    };
    (with $chosen:expr, |$simd:pat_param| $body:expr) => {
        $crate::simd::Simd::run(
            $chosen,
            #[inline(always)]
            || {
                let $simd = $chosen;
                $body
            },
        )
    };
}
pub(crate) use dispatch;
