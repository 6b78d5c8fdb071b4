//! Arithmetic on ranges: what an expression can be, given what its variables can be.

use super::expr::{Expr, HUGE, Op, floor_div};

/// The integers from `lo` to `hi`. An end at ±[`HUGE`] means that there is no bound.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Range {
    pub lo: i128,
    pub hi: i128,
}

impl Range {
    pub const ALL: Self = Self { lo: -HUGE, hi: HUGE };

    pub fn new(lo: i128, hi: i128) -> Self {
        Self { lo: lo.clamp(-HUGE, HUGE - 1), hi: hi.clamp(1 - HUGE, HUGE) }
    }

    pub fn only(value: i128) -> Self {
        Self::new(value, value)
    }

    pub fn at_least(lo: i128) -> Self {
        Self::new(lo, HUGE)
    }

    pub fn at_most(hi: i128) -> Self {
        Self::new(-HUGE, hi)
    }

    pub fn is_empty(self) -> bool {
        self.lo > self.hi
    }

    /// The value, if there is just one.
    pub fn single(self) -> Option<i128> {
        (self.lo == self.hi).then_some(self.lo)
    }

    pub fn contains(self, value: i128) -> bool {
        self.lo <= value && value <= self.hi
    }

    /// How many values there are.
    pub fn size(self) -> i128 {
        self.hi - self.lo + 1
    }

    pub fn nearest(self, value: i128) -> i128 {
        value.clamp(self.lo, self.hi)
    }

    /// The end that is farther from zero.
    pub fn farthest(self) -> i128 {
        if -self.lo > self.hi { self.lo } else { self.hi }
    }

    /// The values within `distance` of the one that is nearest to zero.
    pub fn near_zero(self, distance: i128) -> Self {
        let origin = self.nearest(0);
        self.intersect(Self::new(origin - distance, origin + distance))
    }

    pub fn intersect(self, other: Self) -> Self {
        Self { lo: self.lo.max(other.lo), hi: self.hi.min(other.hi) }
    }

    /// The least range that holds both.
    pub fn hull(self, other: Self) -> Self {
        Self { lo: self.lo.min(other.lo), hi: self.hi.max(other.hi) }
    }

    /// The least range that also holds 0.
    pub fn or_zero(self) -> Self {
        Self { lo: self.lo.min(0), hi: self.hi.max(0) }
    }

    /// This range without `value` if that is one of its ends, and otherwise unchanged.
    pub fn without(self, value: i128) -> Self {
        Self {
            lo: self.lo + i128::from(self.lo == value),
            hi: self.hi - i128::from(self.hi == value),
        }
    }

    pub fn negated(self) -> Self {
        Self { lo: -self.hi, hi: -self.lo }
    }

    pub fn plus(self, other: Self) -> Self {
        let lo = if self.lo.min(other.lo) == -HUGE { -HUGE } else { self.lo + other.lo };
        let hi = if self.hi.max(other.hi) == HUGE { HUGE } else { self.hi + other.hi };
        Self::new(lo, hi)
    }

    pub fn minus(self, other: Self) -> Self {
        self.plus(other.negated())
    }

    pub fn times(self, other: Self) -> Self {
        self.corners(other, i128::saturating_mul)
    }

    /// The range of `x` in `x * factor = self`.
    pub fn over(self, factor: Self) -> Self {
        let factor = if self.contains(0) { factor } else { factor.without(0) };
        if factor.hi < 0 && !factor.is_empty() {
            return self.negated().over(factor.negated());
        }
        if factor.lo <= 0 || factor.is_empty() {
            return Self::ALL;
        }
        let lo = -floor_div(-self.lo, if self.lo < 0 { factor.lo } else { factor.hi });
        let hi = floor_div(self.hi, if self.hi < 0 { factor.hi } else { factor.lo });
        self.unbounded_alike(lo, hi)
    }

    fn abs(self) -> Self {
        Self::new(self.nearest(0).abs(), self.hi.max(-self.lo))
    }

    /// `lo..=hi`, but with no bound on a side where this range has none.
    fn unbounded_alike(self, lo: i128, hi: i128) -> Self {
        Self::new(
            if self.lo == -HUGE { -HUGE } else { lo },
            if self.hi == HUGE { HUGE } else { hi },
        )
    }

    fn corners(self, other: Self, op: impl Fn(i128, i128) -> i128) -> Self {
        let a = op(self.lo, other.lo);
        let b = op(self.lo, other.hi);
        let c = op(self.hi, other.lo);
        let d = op(self.hi, other.hi);
        Self::new(a.min(b).min(c).min(d), a.max(b).max(c).max(d))
    }

    pub fn apply(self, op: Op, other: Self) -> Self {
        match op {
            Op::Add => self.plus(other),
            Op::Sub => self.minus(other),
            Op::Mul => self.times(other),
            Op::Min => Self::new(self.lo.min(other.lo), self.hi.min(other.hi)),
            Op::Max => Self::new(self.lo.max(other.lo), self.hi.max(other.hi)),
            _ if let (Some(a), Some(b)) = (self.single(), other.single()) => {
                op.apply(a, b).map_or(Self::ALL, Self::only)
            }
            Op::Div if other.lo > 0 => {
                let quotient = self.corners(other, floor_div);
                self.unbounded_alike(quotient.lo, quotient.hi)
            }
            Op::Rem if other.lo > 0 => Self::new(0, other.minus(Self::only(1)).hi),
            Op::Div | Op::Rem => Self::ALL,
            Op::Pow => {
                let power =
                    |base: i128, exponent: i128| op.apply(base, exponent.max(0)).unwrap_or(HUGE);
                let hi = power(self.abs().hi, other.hi).max(1);
                let is_even = other.single().is_some_and(|exponent| exponent % 2 == 0);
                match self.lo {
                    1.. => Self::new(power(self.lo, other.lo), hi),
                    lo if lo == 0 || is_even => Self::new(0, hi),
                    _ => Self::new(-hi, hi),
                }
            }
        }
    }
}

impl Expr {
    pub fn range(&self, ranges: &[Range]) -> Range {
        match self {
            Self::Const(value) => Range::only(*value),
            Self::Var(var) => ranges[*var],
            Self::Abs(inner) => inner.range(ranges).abs(),
            Self::Binary(op, sides) => sides.0.range(ranges).apply(*op, sides.1.range(ranges)),
        }
    }
}

/// The greatest value of `lo..=hi` that passes, by binary search. All below a passing value must
/// pass too. It is `lo` if none does.
pub fn last_passing(mut lo: i128, mut hi: i128, mut passes: impl FnMut(i128) -> bool) -> i128 {
    while lo < hi {
        let middle = lo + (hi - lo + 1) / 2;
        if passes(middle) {
            lo = middle;
        } else {
            hi = middle - 1;
        }
    }
    lo
}
