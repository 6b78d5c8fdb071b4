//! The back ends. A solver is written once, against [`Simd`], and compiled once for each.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod portable;

#[cfg(target_arch = "x86_64")]
pub(crate) use avx2::Avx2;
pub(crate) use portable::Portable;

use std::ops::{BitAnd, BitOr, BitXor};

/// A back end. Holding one proves that this processor can run it.
pub(crate) trait Simd: Copy {
    type Tile: Tile;
    type Words: Words;

    /// Runs `work` with the back end's instructions enabled. They reach only code that is inlined
    /// into `work`, hence the `#[inline(always)]` throughout this crate.
    fn run<T>(self, work: impl FnOnce() -> T) -> T;

    /// Bit `i` says whether `bytes[i]` is `letter`.
    fn find(self, bytes: &[u8; 32], letter: u8) -> u32;

    /// Asks for the memory at `address`, which need not be valid, to be cached.
    fn prefetch(self, _address: *const u8) {}

    fn tile(self, rows: &[u16; 16]) -> Self::Tile;

    fn words(self, words: [u64; 4]) -> Self::Words;
}

/// Four words. *Up* is towards the higher bits of a word, or towards the later words.
pub(crate) trait Words: Copy + BitAnd<Output = Self> + BitOr<Output = Self> {
    fn words(self) -> [u64; 4];
    /// Shifts each word by its own count, of less than 64.
    fn shift_up(self, counts: [u64; 4]) -> Self;
    fn shift_down(self, counts: [u64; 4]) -> Self;
    /// Moves each word along by one, and the last to the other end.
    fn rotate_up(self) -> Self;
    fn rotate_down(self) -> Self;
}

/// 16 rows of 16 cells, with column 0 in the lowest bit. Cells moved over the edge are lost.
pub(crate) trait Tile:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self>
{
    fn rows(self) -> [u16; 16];
    fn left(self, columns: u32) -> Self;
    fn right(self, columns: u32) -> Self;
    fn up(self) -> Self;
    fn down(self) -> Self;
    fn is_empty(self) -> bool;

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self ^ self & other
    }
}

/// Evaluates the body with `$simd` bound to the best back end that this processor has.
macro_rules! dispatch {
    (|$simd:pat_param| $body:expr) => {
        'chosen: {
            #[cfg(target_arch = "x86_64")]
            if let Some(avx2) = $crate::simd::Avx2::detect() {
                break 'chosen $crate::simd::dispatch!(avx2, |$simd| $body);
            }
            break 'chosen $crate::simd::dispatch!($crate::simd::Portable, |$simd| $body);
        }
    };
    ($chosen:expr, |$simd:pat_param| $body:expr) => {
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
