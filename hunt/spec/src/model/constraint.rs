//! Constraints between variables, each of which holds in every row of one list.

use super::{Condition, Expr, Guard, ListId, NoValue, Relation, Values, VarId};
use crate::error::Place;

#[derive(Debug)]
pub struct Constraint {
    /// The rule that it comes from.
    pub place: Place,
    pub test: Test,
    pub list: ListId,
    pub vars: Vec<VarId>,
    pub guards: Vec<Guard>,
}

/// What a constraint asks. Rules state the first three; the others only help to narrow ranges.
#[derive(Debug)]
pub enum Test {
    Compare(Expr, Relation, Expr),
    /// The numbers are sorted.
    Among(VarId, Vec<i64>),
    Logic(Condition),
    /// A sum lies between its length times the least term and its length times the greatest.
    Total {
        sum: VarId,
        length: VarId,
        term: Expr,
        is_optional: bool,
    },
    /// One term of a sum equals the sum minus all the other terms.
    Term {
        sum: VarId,
        length: VarId,
        term: Expr,
    },
    /// There are no more rows than different values of the key.
    Room {
        length: VarId,
        key: Vec<VarId>,
    },
    /// One cell is within the range of all cells.
    Within {
        cell: VarId,
        of: VarId,
    },
}

impl Constraint {
    /// Whether a stated constraint holds. It does if one of its variables is absent.
    pub fn holds(&self, values: &Values) -> Result<bool, NoValue> {
        let outcome = match &self.test {
            Test::Compare(left, relation, right) => relation.holds_between(left, right, values),
            Test::Logic(condition) => {
                Ok(values.any_absent(&self.vars) || condition.is_true(values))
            }
            Test::Among(var, set) => values
                .get(*var)
                .map(|value| set.binary_search_by_key(&value, |&member| member.into()).is_ok()),
            _ => Ok(true),
        };
        if outcome == Err(NoValue::Absent) { Ok(true) } else { outcome }
    }
}
