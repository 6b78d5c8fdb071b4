//! Half a tile in NEON, which every 64-bit ARM processor has. None of these intrinsics reads memory.

use std::arch::aarch64::*;
use std::arch::asm;
use std::mem::transmute;

#[derive(Clone, Copy)]
pub(super) struct Half(uint16x8_t);

impl Half {
    #[inline(always)]
    pub fn new(rows: [u16; 8]) -> Self {
        // SAFETY: both types are 16 bytes, any of which are valid.
        Self(unsafe { transmute::<[u16; 8], uint16x8_t>(rows) })
    }

    #[inline(always)]
    pub fn rows(self) -> [u16; 8] {
        // SAFETY: both types are 16 bytes, any of which are valid.
        unsafe { transmute::<uint16x8_t, [u16; 8]>(self.0) }
    }

    #[inline(always)]
    pub fn bitand(self, other: Self) -> Self {
        // SAFETY: the target has NEON.
        Self(unsafe { vandq_u16(self.0, other.0) })
    }

    #[inline(always)]
    pub fn bitor(self, other: Self) -> Self {
        // SAFETY: the target has NEON.
        Self(unsafe { vorrq_u16(self.0, other.0) })
    }

    #[inline(always)]
    pub fn bitxor(self, other: Self) -> Self {
        // SAFETY: the target has NEON.
        Self(unsafe { veorq_u16(self.0, other.0) })
    }

    #[inline(always)]
    pub fn left(self, columns: u32) -> Self {
        // SAFETY: the target has NEON.
        Self(unsafe { vshlq_u16(self.0, vdupq_n_s16(-(columns as i16))) })
    }

    #[inline(always)]
    pub fn right(self, columns: u32) -> Self {
        // SAFETY: the target has NEON.
        Self(unsafe { vshlq_u16(self.0, vdupq_n_s16(columns as i16)) })
    }

    #[inline(always)]
    pub fn up(self, below: Self) -> Self {
        // SAFETY: the target has NEON.
        Self(unsafe { vextq_u16(self.0, below.0, 1) })
    }

    #[inline(always)]
    pub fn down(self, above: Self) -> Self {
        // SAFETY: the target has NEON.
        Self(unsafe { vextq_u16(above.0, self.0, 7) })
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        // SAFETY: the target has NEON.
        unsafe { vmaxvq_u32(vreinterpretq_u32_u16(self.0)) == 0 }
    }

    #[inline(always)]
    pub fn occupied_rows(self, below: Self) -> u16 {
        // SAFETY: the target has NEON.
        unsafe {
            // Narrowing saturates, so a row with a cell does not become 0.
            let bytes = vcombine_u8(vqmovn_u16(self.0), vqmovn_u16(below.0));
            bit_for_each(vtstq_u8(bytes, bytes))
        }
    }

    #[inline(always)]
    pub fn find([low, high]: [u64; 2], letter: u8) -> u16 {
        // SAFETY: the target has NEON.
        unsafe {
            let bytes = vcombine_u8(vcreate_u8(low), vcreate_u8(high));
            bit_for_each(vceqq_u8(bytes, vdupq_n_u8(letter)))
        }
    }
}

/// Sixteen bytes, each 0 or all ones, as sixteen bits.
#[inline(always)]
fn bit_for_each(bytes: uint8x16_t) -> u16 {
    /// Bit `i` of byte `i`.
    const DIAGONAL: u64 = 0x8040_2010_0804_0201;
    // SAFETY: the target has NEON.
    unsafe {
        let bits = vandq_u8(bytes, vreinterpretq_u8_u64(vdupq_n_u64(DIAGONAL)));
        // Each byte of the first eight is paired with its like among the last, as one lane to sum.
        vaddvq_u16(vreinterpretq_u16_u8(vzip1q_u8(bits, vextq_u8(bits, bits, 8))))
    }
}

#[inline(always)]
pub(super) fn prefetch(address: *const u8) {
    // SAFETY: a prefetch is a hint: it cannot fault, and yields no data.
    unsafe {
        asm!("prfm pldl1keep, [{}]", in(reg) address, options(nostack, preserves_flags, readonly));
    }
}
