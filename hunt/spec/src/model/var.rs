//! Variables: the values that an input stores, and those that rules derive from them.

use super::{ConstraintId, Expr, ListId, Lookup, Notation, Pattern, Sweep, Values, VarId};
use crate::error::Place;

#[derive(Debug, Default)]
pub struct Var {
    pub name: String,
    pub place: Place,
    pub list: ListId,
    pub kind: Kind,
    pub notation: Notation,
    /// Whether a stored number is left out of the text, as the `n` of `call f(a[n])` is.
    pub is_hidden: bool,
    /// A stored variable's column in its list's table.
    pub slot: usize,
    /// The alternatives of a `one of` that hold it, if it is in one.
    pub picked: Option<Picked>,
    /// The conditions under which it exists.
    pub guards: Vec<Guard>,
    /// The characters of a grid. A cell's value is the index of its character.
    pub letters: Vec<char>,
    /// What a string must match. A string's value, in arithmetic, is its length.
    pub pattern: Option<Pattern>,
    /// Whether the pattern allows spaces.
    pub has_spaces: bool,
    /// The derived variables that a derived variable is computed from.
    pub inputs: Vec<VarId>,
    /// The constraints to look at again when its range narrows.
    pub watchers: Vec<ConstraintId>,
    /// The constraints that can be checked as soon as it has been read.
    pub early_checks: Vec<ConstraintId>,
    /// Whether it is a length, or a count of rows or nodes.
    pub is_size: bool,
    /// Whether it counts rows that have sizes of their own, as the number of tests does.
    pub is_outer_size: bool,
    /// Whether it counts a `repeat until` that no rule bounds.
    pub is_unbounded: bool,
    /// For a size, the variables that run up to it, such as the nodes of a graph.
    pub labels: Vec<VarId>,
}

#[derive(Debug, Default, PartialEq)]
pub enum Kind {
    #[default]
    Number,
    Text,
    /// Which line of a `one of` was picked. It is stored, but not printed.
    Choice,
    /// How often a `repeat until` repeats. It is stored, but not printed.
    Repeats,
    /// How many rows a list has.
    Length(ListId),
    /// The row's number, from 1.
    Index,
    /// A cell's row (0) or column (1), from 1.
    Coordinate(usize),
    /// An index that a [`Sweep`] runs through. It is absent except while that sweep is evaluated.
    Swept {
        first: Expr,
        last: Expr,
    },
    Sweep(Box<Sweep>),
    Lookup(Lookup),
    /// 1 if a string is this word, and otherwise 0.
    IsWord {
        of: VarId,
        word: String,
    },
    /// How often a string has this character.
    Letters {
        of: VarId,
        letter: char,
    },
    Sum {
        list: ListId,
        term: Expr,
    },
    Count {
        of: VarId,
        value: i64,
    },
    Cell {
        of: VarId,
        at: Vec<Expr>,
    },
    /// A grid's cell if it is on the border, and absent if not.
    Border {
        of: VarId,
    },
}

/// Some alternatives of a `one of`, as a bit for each.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Picked {
    pub choice: VarId,
    pub mask: u64,
}

/// A condition for a variable to exist, or for a constraint to apply.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Guard {
    /// The list with this length variable is not empty.
    HasRows(VarId),
    Picked(Picked),
    /// This lookup has been made, and has found a value.
    Known(VarId),
}

impl Var {
    pub fn is_stored(&self) -> bool {
        matches!(self.kind, Kind::Number | Kind::Text | Kind::Choice | Kind::Repeats)
    }

    pub fn is_written(&self) -> bool {
        matches!(self.kind, Kind::Number | Kind::Text) && !self.is_hidden
    }

    /// Whether it is written in digits.
    pub fn is_number(&self) -> bool {
        let is_numeral = matches!(self.notation, Notation::Integer | Notation::Real { .. });
        matches!(self.kind, Kind::Number) && is_numeral && self.letters.is_empty()
    }

    /// Whether its line was picked, if it is in a `one of`.
    pub fn is_present(&self, values: &Values) -> bool {
        self.picked.is_none_or(|picked| picked.holds(values))
    }
}

impl Picked {
    /// Whether one of these alternatives is the one that was picked.
    pub fn holds(self, values: &Values) -> bool {
        values
            .get(self.choice)
            .is_ok_and(|line| (0..64).contains(&line) && self.mask >> line & 1 == 1)
    }
}
