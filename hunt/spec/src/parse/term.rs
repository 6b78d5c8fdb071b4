//! Arithmetic on real numbers, which are integers over a power of ten.

use crate::model::{Expr, Op};

/// The most decimals of a term. It is twice the most of a stored value, so that two can be
/// multiplied.
const MAX_DECIMALS: u32 = 36;

/// `expr` over 10^`decimals`.
#[derive(Clone)]
pub struct Term {
    pub expr: Expr,
    pub decimals: u32,
}

impl From<Expr> for Term {
    fn from(expr: Expr) -> Self {
        Self { expr, decimals: 0 }
    }
}

impl Term {
    /// This term times 10^`decimals`, as an integer. `decimals` must be at least `self.decimals`.
    pub fn scaled(self, decimals: u32) -> Expr {
        let factor = Expr::Const(10).with(Op::Pow, Expr::Const((decimals - self.decimals).into()));
        self.expr.with(Op::Mul, factor)
    }

    /// `self op right`, or why that is not allowed.
    pub fn with(self, op: Op, right: Self) -> Result<Self, &'static str> {
        let common = self.decimals.max(right.decimals);
        let term = match (op, &self.expr, &right.expr) {
            (Op::Div | Op::Rem, _, Expr::Const(0)) => return Err("this divides by zero"),
            (Op::Pow, Expr::Const(10), &Expr::Const(exponent @ ..0)) if common == 0 => {
                Self { expr: Expr::Const(1), decimals: (-exponent).try_into().unwrap_or(u32::MAX) }
            }
            (Op::Pow, _, Expr::Const(..0)) => return Err("only 10 can have a negative exponent"),
            _ if common == 0 => self.expr.with(op, right.expr).into(),
            (Op::Div, ..) => return Err("real numbers are not divided; multiply the other side"),
            (Op::Pow, _, &Expr::Const(exponent)) if right.decimals == 0 => {
                let decimals =
                    self.decimals.saturating_mul(exponent.try_into().unwrap_or(u32::MAX));
                Self { expr: self.expr.with(op, right.expr), decimals }
            }
            (Op::Pow, ..) => return Err("with real numbers, an exponent is a whole constant"),
            (Op::Mul, ..) => {
                let decimals = self.decimals + right.decimals;
                Self { expr: self.expr.with(op, right.expr), decimals }.reduced()
            }
            _ => {
                Self { expr: self.scaled(common).with(op, right.scaled(common)), decimals: common }
            }
        };
        if term.decimals > MAX_DECIMALS { Err("this has too many decimals") } else { Ok(term) }
    }

    /// Drops the trailing zeros of a constant's decimals, so that `2.5*10^5` is an integer.
    fn reduced(mut self) -> Self {
        while self.decimals > 0
            && let Expr::Const(digits) = &mut self.expr
            && *digits % 10 == 0
        {
            *digits /= 10;
            self.decimals -= 1;
        }
        self
    }
}
