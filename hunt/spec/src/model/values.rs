//! The values that expressions are evaluated on.

use super::VarId;

/// Why a variable or an expression has no value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum NoValue {
    /// A variable's line of a `one of` was not picked, its index is out of range, or it has not
    /// been read or drawn yet.
    Absent,
    /// A division by zero, a negative exponent, or a result that saturation would falsify.
    Undefined,
}

// Arithmetic saturates far above these two, so neither is ever a value.
const ABSENT: i128 = i128::MIN;
const UNDEFINED: i128 = i128::MIN + 1;

/// The value of each variable in the current row and in the rows that enclose it.
///
/// It holds a `Result<i128, NoValue>` for each, packed into one number because every row of an
/// input passes through here.
pub struct Values(Vec<i128>);

impl Values {
    /// Values for `count` variables, which are all absent.
    pub fn new(count: usize) -> Self {
        Self(vec![ABSENT; count])
    }

    pub fn get(&self, var: VarId) -> Result<i128, NoValue> {
        match self.0[var] {
            ABSENT => Err(NoValue::Absent),
            UNDEFINED => Err(NoValue::Undefined),
            value => Ok(value),
        }
    }

    pub fn is_absent(&self, var: VarId) -> bool {
        self.0[var] == ABSENT
    }

    pub fn any_absent(&self, vars: &[VarId]) -> bool {
        vars.iter().any(|&var| self.is_absent(var))
    }

    pub fn set(&mut self, var: VarId, value: i128) {
        self.0[var] = value;
    }

    /// Sets a stored variable to what its column holds. It is absent if that is missing.
    pub fn set_stored(&mut self, var: VarId, number: Option<i64>) {
        self.0[var] = number.map_or(ABSENT, i128::from);
    }

    /// Sets a derived variable to the outcome of computing it.
    pub fn set_derived(&mut self, var: VarId, outcome: Result<i128, NoValue>) {
        self.0[var] = match outcome {
            Ok(value) => value,
            Err(NoValue::Absent) => ABSENT,
            Err(NoValue::Undefined) => UNDEFINED,
        };
    }

    /// Makes these variables absent.
    pub fn clear(&mut self, vars: &[VarId]) {
        for &var in vars {
            self.0[var] = ABSENT;
        }
    }
}
