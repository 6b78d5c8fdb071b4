//! What a rule with indices needs: values from other rows, parts of strings, and loops over
//! indices.
//!
//! A rule such as `v[i] != v[i+1]` is a constraint on each row of `v`: its own value is `v[i+1]`,
//! and `v[i]` is a [`Lookup`] of the row before. An index that no row stands for, such as the `j`
//! of `a[i] + a[j] != K` or the position in a string, is run through by a [`Sweep`].

use super::{Condition, Expr, ListId, VarId};
use crate::error::Place;
use std::hash::{DefaultHasher, Hash, Hasher};

/// A value that is absent where an index is out of range, so that the rule does not apply there.
#[derive(Clone, Debug, PartialEq)]
pub struct Lookup {
    pub of: VarId,
    /// Each list in which a row is picked, outermost first, with its index or a grid's two indices.
    /// If it is empty, the value is in the rule's own row.
    pub path: Vec<(ListId, Vec<Expr>)>,
    pub part: Part,
    /// Whether the rows of the rule's list and those of the other list correspond one to one,
    /// as in `a[i] <= b[i]` on arrays of one length.
    pub is_one_to_one: bool,
}

/// Which part of a value a lookup gives.
#[derive(Clone, Debug, PartialEq)]
pub enum Part {
    /// The number, or the length of the string.
    Number,
    /// The [`fingerprint`] of the string.
    Text,
    /// The code point at this position of the string, counted from 1.
    Letter(Expr),
}

/// A condition that is to hold for all values of some indices. As a variable it is 1 if it does,
/// and 0 if not.
#[derive(Clone, Debug, PartialEq)]
pub struct Sweep {
    /// Variables of [`Kind::Swept`](super::Kind::Swept).
    pub indices: Vec<VarId>,
    /// The lookups in the condition, each after those that its indices need.
    pub lookups: Vec<VarId>,
    /// The stored variables of the rule's own row that must have their values first.
    pub needs: Vec<VarId>,
    pub condition: Condition,
    /// The variables of `condition`.
    pub vars: Vec<VarId>,
}

/// The rule `a in ids`, where `var` is `a` and `of` is `ids`.
#[derive(Debug)]
pub struct Membership {
    pub place: Place,
    pub var: VarId,
    pub of: VarId,
}

/// Columns whose values, row after row, ascend or descend, as with `l <= r` and `r[i] < l[i+1]`.
#[derive(Debug)]
pub struct Trend {
    pub columns: Vec<VarId>,
    pub is_descending: bool,
    pub is_strict: bool,
}

/// A number that stands for a string in `=` and `!=`.
pub fn fingerprint(text: &str) -> i128 {
    let mut hasher = DefaultHasher::new();
    text.hash(&mut hasher);
    hasher.finish().into()
}
