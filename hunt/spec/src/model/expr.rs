//! Arithmetic, on exact values.

use super::{NoValue, Values, VarId};

/// Arithmetic saturates here, at about 4 × 10^37. A value of this size stands for "at least so
/// much".
pub const HUGE: i128 = 1 << 125;
/// A saturated value is known to exceed anything smaller than this, even after a sum with it.
const LARGE: i128 = 1 << 110;

#[derive(Clone, Debug, PartialEq)]
pub enum Expr {
    Const(i128),
    Var(VarId),
    Abs(Box<Expr>),
    Binary(Op, Box<(Expr, Expr)>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Op {
    Add,
    Sub,
    Mul,
    /// Rounds down.
    Div,
    /// Has the sign of the divisor.
    Rem,
    Pow,
    Min,
    Max,
}

impl Default for Expr {
    fn default() -> Self {
        Self::Const(1)
    }
}

impl Expr {
    /// `self op right`, folded if both are constants.
    pub fn with(self, op: Op, right: Self) -> Self {
        match (&self, &right) {
            (&Self::Const(a), &Self::Const(b)) if let Some(value) = op.apply(a, b) => {
                Self::Const(value)
            }
            (Self::Const(0), _) if op == Op::Add => right,
            (_, Self::Const(0)) if matches!(op, Op::Add | Op::Sub) => self,
            (_, Self::Const(1)) if op == Op::Mul => self,
            _ => Self::Binary(op, Box::new((self, right))),
        }
    }

    pub fn value(&self, values: &Values) -> Result<i128, NoValue> {
        match self {
            Self::Const(value) => Ok(*value),
            Self::Var(var) => values.get(*var),
            Self::Abs(inner) => inner.value(values).map(i128::abs),
            Self::Binary(op, sides) => {
                let (a, b) = both_values(&sides.0, &sides.1, values)?;
                op.apply(a, b).ok_or(NoValue::Undefined)
            }
        }
    }

    /// The value as a count. There is none if it is negative or undefined.
    pub fn count(&self, values: &Values) -> Option<usize> {
        usize::try_from(self.value(values).ok()?).ok()
    }

    /// The variables in it, each once, in order of appearance.
    pub fn vars(&self) -> Vec<VarId> {
        let mut vars = Vec::new();
        self.collect_vars(&mut vars);
        vars
    }

    pub fn collect_vars(&self, vars: &mut Vec<VarId>) {
        match self {
            Self::Var(var) if !vars.contains(var) => vars.push(*var),
            Self::Var(_) | Self::Const(_) => {}
            Self::Abs(inner) => inner.collect_vars(vars),
            Self::Binary(_, sides) => {
                sides.0.collect_vars(vars);
                sides.1.collect_vars(vars);
            }
        }
    }

    pub fn rename(&mut self, new: &impl Fn(VarId) -> VarId) {
        match self {
            Self::Const(_) => {}
            Self::Var(var) => *var = new(*var),
            Self::Abs(inner) => inner.rename(new),
            Self::Binary(_, sides) => {
                sides.0.rename(new);
                sides.1.rename(new);
            }
        }
    }

    /// The variable, if this is one variable give or take a constant.
    pub fn shifted_var(&self) -> Option<VarId> {
        match self {
            Self::Var(var) => Some(*var),
            Self::Binary(Op::Add | Op::Sub, sides) if let Self::Const(_) = sides.1 => {
                sides.0.shifted_var()
            }
            _ => None,
        }
    }
}

/// The values of two operands. If one is absent, the result is absent even if the other is
/// undefined, because a rule does not apply to a row that lacks one of its variables.
fn both_values(left: &Expr, right: &Expr, values: &Values) -> Result<(i128, i128), NoValue> {
    match left.value(values) {
        Ok(a) => Ok((a, right.value(values)?)),
        Err(_) if right.value(values) == Err(NoValue::Absent) => Err(NoValue::Absent),
        Err(cause) => Err(cause),
    }
}

impl Op {
    pub fn apply(self, a: i128, b: i128) -> Option<i128> {
        let saturated = a.abs() == HUGE || b.abs() == HUGE;
        let value = match self {
            Self::Sub => return Self::Add.apply(a, -b),
            Self::Add if !saturated => a + b,
            Self::Add if (a < 0) != (b < 0) && a.abs().min(b.abs()) >= LARGE => return None,
            Self::Add => (a + b).signum() * HUGE,
            Self::Mul => a.saturating_mul(b),
            Self::Div | Self::Rem if b == 0 || saturated => return None,
            Self::Div => floor_div(a, b),
            Self::Rem => a - floor_div(a, b) * b,
            Self::Pow if b < 0 => return None,
            // Past 126 only the exponent's parity matters.
            Self::Pow => a.saturating_pow(b.min(126 + b % 2) as u32),
            Self::Min => a.min(b),
            Self::Max => a.max(b),
        };
        Some(value.clamp(-HUGE, HUGE))
    }
}

pub fn floor_div(a: i128, b: i128) -> i128 {
    if b < 0 { (-a).div_euclid(-b) } else { a.div_euclid(b) }
}

/// `>` and `>=` are stored with their sides swapped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Relation {
    Less,
    AtMost,
    Equal,
    Differs,
}

impl Relation {
    pub fn holds_between(
        self,
        left: &Expr,
        right: &Expr,
        values: &Values,
    ) -> Result<bool, NoValue> {
        let (a, b) = both_values(left, right, values)?;
        self.holds(a, b)
    }

    pub fn holds(self, a: i128, b: i128) -> Result<bool, NoValue> {
        if a.abs().max(b.abs()) == HUGE && (a < 0) == (b < 0) && a.abs().min(b.abs()) >= LARGE {
            return Err(NoValue::Undefined);
        }
        Ok(match self {
            Self::Less => a < b,
            Self::AtMost => a <= b,
            Self::Equal => a == b,
            Self::Differs => a != b,
        })
    }
}
