//! The 64 bits that a kernel works on.
//!
//! A kernel that is written over [`Word`] is the solver when it runs on `u64`. The proofs in
//! `oracle-tests` run the same function on 64 symbolic bits, which makes it a formula.

use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

/// A `u64`, without its arithmetic.
pub trait Word:
    Copy
    + PartialEq
    + From<u64>
    + Not<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    /// As [`u64::rotate_right`].
    fn rotate_right(self, by: u32) -> Self;

    /// Adds to these cells what `step` gives for them, until they meet `goal` or gain nothing.
    ///
    /// How often this loops depends on the board. So a proof does not unroll it, but takes any set
    /// that it could have ended on.
    #[inline(always)]
    fn flood(self, goal: Self, step: impl Fn(Self) -> Self) -> Self {
        let mut known = self;
        loop {
            let next = known | step(known);
            if next.meets(goal) || next == known {
                return next;
            }
            known = next;
        }
    }

    /// Whether the two have a bit in common.
    #[inline(always)]
    fn meets(self, other: Self) -> bool {
        self & other != Self::from(0)
    }
}

impl Word for u64 {
    #[inline(always)]
    fn rotate_right(self, by: u32) -> Self {
        u64::rotate_right(self, by)
    }
}
