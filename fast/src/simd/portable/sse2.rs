//! Half a tile in SSE2, which every x86-64 processor has. None of these intrinsics reads memory.

use std::arch::x86_64::*;
use std::mem::transmute;

#[derive(Clone, Copy)]
pub(super) struct Half(__m128i);

impl Half {
    #[inline(always)]
    pub fn new(rows: [u16; 8]) -> Self {
        // SAFETY: both types are 16 bytes, any of which are valid.
        Self(unsafe { transmute::<[u16; 8], __m128i>(rows) })
    }

    #[inline(always)]
    pub fn rows(self) -> [u16; 8] {
        // SAFETY: both types are 16 bytes, any of which are valid.
        unsafe { transmute::<__m128i, [u16; 8]>(self.0) }
    }

    #[inline(always)]
    pub fn bitand(self, other: Self) -> Self {
        // SAFETY: the target has SSE2.
        Self(unsafe { _mm_and_si128(self.0, other.0) })
    }

    #[inline(always)]
    pub fn bitor(self, other: Self) -> Self {
        // SAFETY: the target has SSE2.
        Self(unsafe { _mm_or_si128(self.0, other.0) })
    }

    #[inline(always)]
    pub fn bitxor(self, other: Self) -> Self {
        // SAFETY: the target has SSE2.
        Self(unsafe { _mm_xor_si128(self.0, other.0) })
    }

    #[inline(always)]
    pub fn left(self, columns: u32) -> Self {
        // SAFETY: the target has SSE2.
        Self(unsafe { _mm_srl_epi16(self.0, _mm_cvtsi32_si128(columns as i32)) })
    }

    #[inline(always)]
    pub fn right(self, columns: u32) -> Self {
        // SAFETY: the target has SSE2.
        Self(unsafe { _mm_sll_epi16(self.0, _mm_cvtsi32_si128(columns as i32)) })
    }

    #[inline(always)]
    pub fn up(self, below: Self) -> Self {
        // SAFETY: the target has SSE2.
        Self(unsafe { _mm_or_si128(_mm_srli_si128(self.0, 2), _mm_slli_si128(below.0, 14)) })
    }

    #[inline(always)]
    pub fn down(self, above: Self) -> Self {
        // SAFETY: the target has SSE2.
        Self(unsafe { _mm_or_si128(_mm_slli_si128(self.0, 2), _mm_srli_si128(above.0, 14)) })
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        // SAFETY: the target has SSE2.
        unsafe { _mm_movemask_epi8(_mm_cmpeq_epi8(self.0, _mm_setzero_si128())) == 0xffff }
    }

    #[inline(always)]
    pub fn occupied_rows(self, below: Self) -> u16 {
        // SAFETY: the target has SSE2.
        unsafe {
            // Narrowing saturates, so a row with a cell does not become 0.
            let bytes = _mm_packs_epi16(self.0, below.0);
            !_mm_movemask_epi8(_mm_cmpeq_epi8(bytes, _mm_setzero_si128())) as u16
        }
    }

    #[inline(always)]
    pub fn find([low, high]: [u64; 2], letter: u8) -> u16 {
        // SAFETY: the target has SSE2.
        unsafe {
            let bytes = _mm_set_epi64x(high as i64, low as i64);
            _mm_movemask_epi8(_mm_cmpeq_epi8(bytes, _mm_set1_epi8(letter as i8))) as u16
        }
    }
}

#[inline(always)]
pub(super) fn prefetch(address: *const u8) {
    // SAFETY: the target has SSE. A prefetch is a hint: it cannot fault, and yields no data.
    unsafe { _mm_prefetch(address.cast(), _MM_HINT_T0) }
}
