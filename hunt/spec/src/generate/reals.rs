//! Real numbers are stored in units of their last decimal, so that styles alone would give 0.001
//! and 0.002 where a program meets 1 and 0.5. Most are therefore drawn in a coarser unit.

use super::Builder;
use crate::model::{Range, VarId};

impl Builder<'_> {
    /// Draws the unit that a real number is to be a multiple of: 1, 0.1 or its last decimal. The
    /// result is in stored units, so for an integer it is 1.
    pub(super) fn draw_unit(&mut self, var: VarId) -> i64 {
        match self.model.vars[var].notation.decimals() {
            0 => 1,
            decimals => 10_i64.pow(self.random.pick(&[decimals, decimals, decimals - 1, 0])),
        }
    }

    pub(super) fn round_reals(&mut self, var: VarId, range: Range, column: &mut [i64]) {
        let unit = self.draw_unit(var);
        if unit > 1 && i128::from(unit) < range.size() {
            for value in column {
                *value = rounded(*value, unit, range);
            }
        }
    }
}

/// The multiple of `unit` that is nearest to `value`, if `range` has it.
pub fn rounded(value: i64, unit: i64, range: Range) -> i64 {
    let unit = i128::from(unit);
    let multiple = (i128::from(value) + unit / 2).div_euclid(unit) * unit;
    if range.contains(multiple) { multiple as i64 } else { value }
}
