//! A vector as 32 bytes, in two halves of 16. There is no portable twin: a byte at a time, these
//! would be slower than a search that does without them.

use super::{Avx2, Vector};
use std::arch::x86_64::*;

macro_rules! bytewise {
    ($($(#[$doc:meta])* $method:ident $intrinsic:ident),*) => {$(
        $(#[$doc])*
        #[inline(always)]
        pub fn $method(self, other: Self) -> Self {
            // SAFETY: `self` proves AVX2.
            Self(unsafe { $intrinsic(self.0, other.0) })
        }
    )*};
}

impl Avx2 {
    #[inline(always)]
    pub fn all(self, byte: u8) -> Vector {
        // SAFETY: `self` proves AVX2.
        Vector(unsafe { _mm256_set1_epi8(byte as i8) })
    }
}

impl Vector {
    bytewise! {
        plus _mm256_add_epi8,
        minus _mm256_sub_epi8,
        least _mm256_min_epu8,
        greatest _mm256_max_epu8,
        /// All ones where the bytes are equal, which is -1, and 0 elsewhere.
        equals _mm256_cmpeq_epi8,
        /// As [`Self::equals`], for signed bytes that are greater than the other's.
        exceeds _mm256_cmpgt_epi8,
        /// For each of the other's bytes, which are under 16, that byte of the same half of this.
        look_up _mm256_shuffle_epi8
    }

    /// Takes the bytes of `set` where this is all ones, and those of `clear` where it is 0.
    #[inline(always)]
    pub fn choose(self, set: Self, clear: Self) -> Self {
        // SAFETY: `self` proves AVX2.
        Self(unsafe { _mm256_blendv_epi8(clear.0, set.0, self.0) })
    }

    #[inline(always)]
    pub fn swap_halves(self) -> Self {
        // SAFETY: `self` proves AVX2.
        Self(unsafe { _mm256_permute4x64_epi64(self.0, 0b01_00_11_10) })
    }
}
