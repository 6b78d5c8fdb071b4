//! The back end for x86-64 processors with AVX2 and the bit instructions of the same age.
//!
//! The first [`Avx2`] comes from [`Avx2::detect`], and a [`Vector`] only from an `Avx2`. So either
//! proves that the instructions exist, which is all that these intrinsics ask: none reads memory.

mod bytes;

use super::{Simd, Tile, Words};
use std::arch::x86_64::*;
use std::mem::transmute;
use std::ops::{BitAnd, BitOr, BitXor};
use std::sync::LazyLock;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Avx2(());

impl Avx2 {
    #[inline(always)]
    pub fn detect() -> Option<Self> {
        static PRESENT: LazyLock<bool> = LazyLock::new(|| {
            let features = [
                is_x86_feature_detected!("avx2"),
                is_x86_feature_detected!("bmi1"),
                is_x86_feature_detected!("bmi2"),
                is_x86_feature_detected!("lzcnt"),
                is_x86_feature_detected!("popcnt"),
            ];
            !features.contains(&false)
        });
        PRESENT.then_some(Self(()))
    }
}

impl Simd for Avx2 {
    type Tile = Vector;
    type Words = Vector;

    #[inline(always)]
    fn run<T>(self, work: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn enabled<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: `detect` found each of these features before it made `self`.
        unsafe { enabled(work) }
    }

    #[inline(always)]
    fn avx2(self) -> Option<Self> {
        Some(self)
    }

    #[inline(always)]
    fn prefetch(self, address: *const u8) {
        // SAFETY: `self` proves SSE. A prefetch is a hint: it cannot fault, and yields no data.
        unsafe { _mm_prefetch(address.cast(), _MM_HINT_T0) }
    }

    #[inline(always)]
    fn tile(self, rows: &[u16; 16]) -> Vector {
        // SAFETY: both types are 32 bytes, any of which are valid.
        Vector(unsafe { transmute::<[u16; 16], __m256i>(*rows) })
    }

    #[inline(always)]
    fn words(self, words: [u64; 4]) -> Vector {
        // SAFETY: both types are 32 bytes, any of which are valid.
        Vector(unsafe { transmute::<[u64; 4], __m256i>(words) })
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Vector(__m256i);

macro_rules! operators {
    ($($operator:ident $method:ident $intrinsic:ident),*) => {$(
        impl $operator for Vector {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                // SAFETY: `self` proves AVX2.
                Self(unsafe { $intrinsic(self.0, other.0) })
            }
        }
    )*};
}
operators! {
    BitAnd bitand _mm256_and_si256,
    BitOr bitor _mm256_or_si256,
    BitXor bitxor _mm256_xor_si256
}

impl Tile for Vector {
    #[inline(always)]
    fn rows(self) -> [u16; 16] {
        // SAFETY: both types are 32 bytes, any of which are valid.
        unsafe { transmute::<__m256i, [u16; 16]>(self.0) }
    }

    #[inline(always)]
    fn left(self, columns: u32) -> Self {
        // SAFETY: `self` proves AVX2.
        Self(unsafe { _mm256_srl_epi16(self.0, _mm_cvtsi32_si128(columns as i32)) })
    }

    #[inline(always)]
    fn right(self, columns: u32) -> Self {
        // SAFETY: `self` proves AVX2.
        Self(unsafe { _mm256_sll_epi16(self.0, _mm_cvtsi32_si128(columns as i32)) })
    }

    /// Bytes shift only within each half of a vector, so the other half is brought alongside first.
    #[inline(always)]
    fn up(self) -> Self {
        let Self(rows) = self;
        // SAFETY: `self` proves AVX2.
        Self(unsafe { _mm256_alignr_epi8(_mm256_permute2x128_si256(rows, rows, 0x81), rows, 2) })
    }

    #[inline(always)]
    fn down(self) -> Self {
        let Self(rows) = self;
        // SAFETY: `self` proves AVX2.
        Self(unsafe { _mm256_alignr_epi8(rows, _mm256_permute2x128_si256(rows, rows, 0x08), 14) })
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_testz_si256(self.0, self.0) == 1 }
    }

    #[inline(always)]
    fn occupied_rows(self) -> u16 {
        // SAFETY: `self` proves AVX2.
        unsafe {
            // Narrowing saturates, so a row with a cell does not become 0.
            let lower = _mm256_extracti128_si256(self.0, 1);
            let bytes = _mm_packs_epi16(_mm256_castsi256_si128(self.0), lower);
            !_mm_movemask_epi8(_mm_cmpeq_epi8(bytes, _mm_setzero_si128())) as u16
        }
    }
}

impl Words for Vector {
    #[inline(always)]
    fn words(self) -> [u64; 4] {
        // SAFETY: both types are 32 bytes, any of which are valid.
        unsafe { transmute::<__m256i, [u64; 4]>(self.0) }
    }

    #[inline(always)]
    fn find(self, letter: u8) -> u32 {
        // SAFETY: `self` proves AVX2.
        unsafe {
            _mm256_movemask_epi8(_mm256_cmpeq_epi8(self.0, _mm256_set1_epi8(letter as i8))) as u32
        }
    }

    #[inline(always)]
    fn shift_up(self, counts: [u64; 4]) -> Self {
        // SAFETY: `self` proves AVX2.
        Self(unsafe { _mm256_sllv_epi64(self.0, Avx2(()).words(counts).0) })
    }

    #[inline(always)]
    fn shift_down(self, counts: [u64; 4]) -> Self {
        // SAFETY: `self` proves AVX2.
        Self(unsafe { _mm256_srlv_epi64(self.0, Avx2(()).words(counts).0) })
    }

    #[inline(always)]
    fn rotate_up(self) -> Self {
        // SAFETY: `self` proves AVX2.
        Self(unsafe { _mm256_permute4x64_epi64(self.0, 0b10_01_00_11) })
    }

    #[inline(always)]
    fn rotate_down(self) -> Self {
        // SAFETY: `self` proves AVX2.
        Self(unsafe { _mm256_permute4x64_epi64(self.0, 0b00_11_10_01) })
    }
}
