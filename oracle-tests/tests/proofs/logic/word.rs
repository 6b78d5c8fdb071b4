//! A `u64` whose bits are formulas.

use super::{Bit, Plane, all, any, branches};
use gridproof_fast::probe::Word;
use std::{
    array::from_fn,
    ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr},
};

/// The lowest bit first.
#[derive(Clone, Copy)]
pub struct SymbolicWord(pub [Bit; 64]);

impl SymbolicWord {
    pub fn input(name: &'static str) -> Self {
        Self(from_fn(|index| Bit::input(name, index)))
    }

    /// The set on which a kernel's [`Word::flood`] ended.
    pub fn flooded() -> Self {
        Self::input("flooded")
    }

    /// An 8×8 plane as `fast` packs it, with bit `8 * row + column`.
    pub fn of(plane: &Plane) -> Self {
        Self(plane.bits().try_into().expect("8×8 cells"))
    }

    pub fn plane(self) -> Plane {
        Plane::new(8, 8, |(row, column)| self.0[(8 * row + column) as usize])
    }

    fn is_within(self, other: Self) -> Bit {
        all((!self | other).0)
    }
}

impl Word for SymbolicWord {
    fn rotate_right(self, by: u32) -> Self {
        Self(from_fn(|bit| self.0[(bit + by as usize) % 64]))
    }

    /// The loop is cut at its exit. Whatever set it ends on holds the cells that it began with, and
    /// meets the goal or gains nothing from a step. A proof must hold for every such set.
    fn flood(self, goal: Self, step: impl Fn(Self) -> Self) -> Self {
        let end = Self::flooded();
        let stops = any((end & goal).0) | step(end).is_within(end);
        branches::assume_of_flood(self.is_within(end) & stops);
        end
    }
}

impl PartialEq for SymbolicWord {
    fn eq(&self, other: &Self) -> bool {
        branches::decide(!any((*self ^ *other).0))
    }
}

impl From<u64> for SymbolicWord {
    fn from(word: u64) -> Self {
        Self(from_fn(|bit| Bit::from(word >> bit & 1 == 1)))
    }
}

impl Not for SymbolicWord {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0.map(Not::not))
    }
}

macro_rules! bit_by_bit {
    ($($operator:ident $method:ident),*) => {$(
        impl $operator for SymbolicWord {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                Self(from_fn(|bit| self.0[bit].$method(other.0[bit])))
            }
        }
    )*};
}
bit_by_bit!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl Shl<u32> for SymbolicWord {
    type Output = Self;

    fn shl(self, by: u32) -> Self {
        assert!(by < 64, "on a u64 this shift overflows");
        Self(from_fn(|bit| bit.checked_sub(by as usize).map_or(Bit::FALSE, |from| self.0[from])))
    }
}

impl Shr<u32> for SymbolicWord {
    type Output = Self;

    fn shr(self, by: u32) -> Self {
        assert!(by < 64, "on a u64 this shift overflows");
        let kept = &self.0[by as usize..];
        Self(from_fn(|bit| kept.get(bit).copied().unwrap_or(Bit::FALSE)))
    }
}
