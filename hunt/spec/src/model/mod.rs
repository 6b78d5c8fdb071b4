//! A spec, once it is parsed.
//!
//! Every repeat, array and grid is a *list* of rows, and the input as a whole is the root list, of
//! one row. Every value is a *variable* of one list, with a value in each row. `sum(a)`,
//! `count(G, '#')` and `G[r][c]` are variables too: they are *derived*, and not written in the input.
//! So a rule on values is just a *constraint* between variables, which holds in every row of the
//! deepest list that it mentions.

mod condition;
mod expr;
mod lookup;
mod narrow;
mod notation;
mod pattern;
mod range;

pub use condition::Condition;
pub use expr::{ABSENT, Expr, HUGE, NoValue, Op, Relation, UNDEFINED};
pub use lookup::{Lookup, Membership, Part, Sweep, Trend, fingerprint};
pub use notation::Notation;
pub use pattern::{Node, Pattern};
pub use range::{Range, last_passing};

use crate::{
    Error, Interface,
    error::{Mistake, Place, clip},
};

pub type VarId = usize;
/// Lists are numbered in the order in which they open, so a list's descendants follow it.
pub type ListId = usize;
pub type ConstraintId = usize;

pub const ROOT: ListId = 0;

#[derive(Debug, Default)]
pub struct Model {
    pub source: String,
    /// The first line of `source` that [`Spec::narrowed`](crate::Spec::narrowed) added.
    pub first_added_line: Option<usize>,
    pub interface: Option<Interface>,
    pub vars: Vec<Var>,
    pub lists: Vec<List>,
    pub constraints: Vec<Constraint>,
    pub memberships: Vec<Membership>,
    /// What each variable can be in any legal input.
    pub bounds: Vec<Range>,
    /// Where printed values might be read back as others, as a row that equals its `until` line is.
    pub ambiguity: Option<Place>,
}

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
    /// When it exists.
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
    pub settles: Vec<ConstraintId>,
    /// Whether it says how long something is.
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
    /// An index that a [`Sweep`] runs through. It is absent outside that.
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

#[derive(Debug, Default)]
pub struct List {
    pub place: Place,
    pub parent: ListId,
    /// Its place among its parent's children.
    pub slot: usize,
    /// One past the last of its descendants.
    pub end: ListId,
    pub kind: ListKind,
    /// How many rows it has. A grid has a row for each cell.
    pub count: Expr,
    /// The variable, of its parent, that equals `count`.
    pub length: VarId,
    pub picked: Option<Picked>,
    /// The variable with the row's number, if a rule or a counter needs it.
    pub index: Option<VarId>,
    /// The index of the first row: 1, or where the list's counter starts.
    pub first_index: Expr,
    /// How one row is written. An array and a grid have no lines of their own.
    pub lines: Vec<Line>,
    pub stored: Vec<VarId>,
    /// The stored variables in the order in which they are drawn: choices, sizes, and the rest.
    pub draw_order: Vec<VarId>,
    pub derived: Vec<VarId>,
    pub children: Vec<ListId>,
    /// The children in the order in which they are generated: first those whose cells a rule names.
    pub build_order: Vec<ListId>,
    /// The constraints that the spec states for each row.
    pub checks: Vec<ConstraintId>,
    pub structures: Vec<Structure>,
    pub trends: Vec<Trend>,
    /// Whether derived values of a row, such as its neighbours, bear on how its own are drawn.
    pub looks_back: bool,
    /// Whether its rows hold numbers or cells and nothing else.
    pub is_flat: bool,
}

#[derive(Debug, Default)]
pub enum ListKind {
    #[default]
    Repeat,
    Array,
    /// The words of the closing line, or none if the end of the input closes it.
    Until(Option<Vec<String>>),
    Grid {
        rows: Expr,
        cols: Expr,
        spaced: bool,
    },
}

#[derive(Debug)]
pub enum Line {
    Items(Vec<Item>),
    OneOf {
        choice: VarId,
        alternatives: Vec<Vec<Item>>,
    },
    List(ListId),
    /// One call, or with a choice one of several.
    Calls {
        choice: Option<VarId>,
        calls: Vec<CallLine>,
    },
}

#[derive(Debug)]
pub struct CallLine {
    pub name: String,
    pub arguments: Vec<Shape>,
}

/// How values are written in JSON.
#[derive(Debug)]
pub enum Shape {
    Constant(serde_json::Value),
    Value(VarId),
    /// A list with one entry for each of these.
    Tuple(Vec<Shape>),
    List {
        list: ListId,
        each: Box<Shape>,
    },
    Grid {
        list: ListId,
        has_string_rows: bool,
    },
    Tree {
        list: ListId,
        value: VarId,
        depth: VarId,
    },
}

#[derive(Debug)]
pub enum Item {
    Word(String),
    Value(VarId),
    Array(ListId),
}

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
    /// One term is the sum less all the others.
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

/// A rule on a list as a whole.
#[derive(Debug)]
pub struct Structure {
    pub place: Place,
    pub form: Form,
}

#[derive(Debug)]
pub enum Form {
    Distinct(Vec<VarId>),
    Sorted(VarId),
    Graph(Graph),
}

/// A tree is a connected graph with one edge fewer than nodes.
#[derive(Debug)]
pub struct Graph {
    pub ends: [VarId; 2],
    pub first: Expr,
    pub last: Expr,
    pub is_tree: bool,
    pub is_simple: bool,
    pub is_connected: bool,
    pub is_acyclic: bool,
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
    pub fn is_present(&self, values: &[i128]) -> bool {
        self.picked.is_none_or(|picked| picked.holds(values))
    }
}

impl Picked {
    /// Whether one of these alternatives is the one that was picked.
    pub fn holds(self, values: &[i128]) -> bool {
        (0..64).contains(&values[self.choice]) && self.mask >> values[self.choice] & 1 == 1
    }
}

impl Model {
    /// Whether `inner` is `outer` or lies within it.
    pub fn encloses(&self, outer: ListId, inner: ListId) -> bool {
        outer <= inner && inner < self.lists[outer].end
    }

    /// The characters that a variable's values stand for. A number has none.
    pub fn letters(&self, var: VarId) -> &[char] {
        match self.vars[var].kind {
            Kind::Cell { of, .. } | Kind::Border { of } | Kind::Lookup(Lookup { of, .. }) => {
                &self.vars[of].letters
            }
            _ => &self.vars[var].letters,
        }
    }

    /// The strictest relation that a rule states from `left` to `right`.
    pub fn relation(&self, left: VarId, right: VarId) -> Option<Relation> {
        let stated = |&id: &ConstraintId| match self.constraints[id].test {
            Test::Compare(Expr::Var(a), relation, Expr::Var(b)) if (a, b) == (left, right) => {
                Some(relation)
            }
            _ => None,
        };
        self.vars[left].watchers.iter().filter_map(stated).min()
    }

    /// The value that shrinking aims at.
    pub fn simplest(&self, var: VarId) -> i64 {
        self.bounds[var].nearest(0) as i64
    }

    /// A mistake in the spec, set beside its text. A rule that was added counts its own lines.
    pub fn error(&self, mistake: Mistake) -> Error {
        let Some(first) = self.first_added_line.filter(|&first| mistake.place.line >= first) else {
            return mistake.within(&self.source);
        };
        let added = self.source.splitn(first + 1, '\n').last().unwrap_or("");
        let place = Place { line: mistake.place.line - first, ..mistake.place };
        place.mistake(format!("in the added rules, {}", mistake.cause)).within(added)
    }

    /// The rule at `place`, as a message quotes it.
    pub fn quote(&self, place: Place) -> String {
        let rule = clip(place.text(&self.source), 60);
        if self.first_added_line.is_some_and(|first| place.line >= first) {
            return format!("`{rule}` (added to the spec)");
        }
        format!("`{rule}` (line {} of the spec)", place.line + 1)
    }
}

impl List {
    /// What each `distinct` rule names.
    pub fn keys(&self) -> impl Iterator<Item = &[VarId]> {
        self.structures.iter().filter_map(|structure| match &structure.form {
            Form::Distinct(key) => Some(&key[..]),
            _ => None,
        })
    }

    pub fn graphs(&self) -> impl Iterator<Item = &Graph> {
        self.structures.iter().filter_map(|structure| match &structure.form {
            Form::Graph(graph) => Some(graph),
            _ => None,
        })
    }
}

impl Constraint {
    /// Whether a stated constraint holds. It does if one of its variables is absent.
    pub fn holds(&self, values: &[i128]) -> Result<bool, NoValue> {
        let outcome = match &self.test {
            Test::Compare(left, relation, right) => relation.holds_between(left, right, values),
            Test::Logic(condition) => {
                Ok(self.vars.iter().any(|&var| values[var] == ABSENT) || condition.is_true(values))
            }
            Test::Among(var, set) => Expr::Var(*var)
                .value(values)
                .map(|value| set.binary_search_by_key(&value, |&member| member.into()).is_ok()),
            _ => Ok(true),
        };
        if outcome == Err(NoValue::Absent) { Ok(true) } else { outcome }
    }
}
