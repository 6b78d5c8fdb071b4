//! Arithmetic on ranges, backwards: what the operands can be, given what the result must be.

use super::{Guard, HUGE, Op, Range, Relation, last_passing};

impl Relation {
    /// What is left of `a` and `b` if this relation holds between them.
    pub fn narrowed(self, a: Range, b: Range) -> (Range, Range) {
        match self {
            Self::Less | Self::AtMost => {
                let gap = Range::at_least(i128::from(self == Self::Less));
                (a.intersect(b.minus(gap)), b.intersect(a.plus(gap)))
            }
            Self::Equal => (a.intersect(b), a.intersect(b)),
            Self::Differs => {
                let apart = |own: Range, other: Range| {
                    other.single().map_or(own, |value| own.without(value))
                };
                (apart(a, b), apart(b, a))
            }
        }
    }
}

impl Op {
    /// Ranges that `a` and `b` must lie in for `a op b` to lie in `result`.
    pub fn operands(self, result: Range, a: Range, b: Range) -> (Range, Range) {
        match self {
            Self::Add => (result.minus(b), result.minus(a)),
            Self::Sub => (result.plus(b), a.minus(result)),
            Self::Mul => (result.over(b), result.over(a)),
            Self::Div if b.lo > 0 => {
                let products = result.plus(Range::new(0, 1)).times(b);
                (products.intersect(products.minus(Range::at_least(1))), b)
            }
            Self::Rem if let (Some(rest), Some(divisor @ 1..)) = (result.single(), b.single()) => {
                let lo =
                    if a.lo == -HUGE { a.lo } else { a.lo + (rest - a.lo).rem_euclid(divisor) };
                let hi = if a.hi == HUGE { a.hi } else { a.hi - (a.hi - rest).rem_euclid(divisor) };
                (Range::new(lo, hi), b)
            }
            Self::Div | Self::Rem => (a, b.without(0)),
            Self::Pow if a.lo >= 0 && b.lo >= 0 && result.hi < a.apply(self, b).hi => {
                let fits = |base, exponent| {
                    self.apply(base, exponent).is_some_and(|power| power <= result.hi)
                };
                let base = last_passing(a.lo, a.hi, |base| fits(base, b.lo));
                let exponent = last_passing(b.lo, b.hi, |exponent| fits(a.lo, exponent));
                (Range::at_most(base), Range::at_most(exponent))
            }
            Self::Pow => (a, Range::at_least(0)),
            Self::Min => (Range::at_least(result.lo), Range::at_least(result.lo)),
            Self::Max => (Range::at_most(result.hi), Range::at_most(result.hi)),
        }
    }
}

impl Guard {
    /// Whether the guard holds, or `None` if the ranges allow both.
    pub fn is_met(self, ranges: &[Range]) -> Option<bool> {
        let (always, never) = match self {
            Self::HasRows(length) => (ranges[length].lo > 0, ranges[length].hi <= 0),
            Self::Known(lookup) => (ranges[lookup].single().is_some(), false),
            Self::Picked(picked) => {
                let Range { lo, hi } = ranges[picked.choice];
                let possible = u64::MAX << lo.clamp(0, 63) & u64::MAX >> (63 - hi.clamp(0, 63));
                (possible & !picked.mask == 0, possible & picked.mask == 0)
            }
        };
        (always || never).then_some(always)
    }

    pub fn excludes(self, other: Self) -> bool {
        match (self, other) {
            (Self::Picked(own), Self::Picked(other)) => {
                own.choice == other.choice && own.mask & other.mask == 0
            }
            _ => false,
        }
    }

    pub fn implies(self, other: Self) -> bool {
        match (self, other) {
            (Self::Picked(own), Self::Picked(other)) => {
                own.choice == other.choice && own.mask & !other.mask == 0
            }
            _ => self == other,
        }
    }
}
