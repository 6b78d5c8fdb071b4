//! A spec, once it is parsed.
//!
//! Every repeat, array and grid is a *list* of rows, and the input as a whole is the root list, of
//! one row. Every value is a *variable* of one list, with a value in each row. `sum(a)`,
//! `count(G, '#')` and `G[r][c]` are variables too: they are *derived*, and not written in the
//! input. So a rule on values is just a *constraint* between variables, which holds in every row of
//! the deepest list that it mentions.

mod condition;
mod constraint;
mod expr;
mod list;
mod lookup;
mod narrow;
mod notation;
mod pattern;
mod range;
mod values;
mod var;

pub use condition::Condition;
pub use constraint::{Constraint, Test};
pub use expr::{Expr, HUGE, Op, Relation};
pub use list::{CallLine, Form, Graph, Item, Line, List, ListKind, Shape, Structure};
pub use lookup::{Lookup, Membership, Part, Sweep, Trend, fingerprint};
pub use notation::Notation;
pub use pattern::{Node, Pattern};
pub use range::{Range, last_passing};
pub use values::{NoValue, Values};
pub use var::{Guard, Kind, Picked, Var};

use crate::{
    Error, Interface,
    characters::clip,
    error::{Mistake, Place},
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
    /// A place in the spec that lets printed values be read back as different ones, if there is
    /// one. For example, a row of a `repeat until` may equal the closing line.
    pub ambiguity: Option<Place>,
}

impl Model {
    /// Whether `inner` is `outer` or lies within it.
    pub fn encloses(&self, outer: ListId, inner: ListId) -> bool {
        outer <= inner && self.lists[outer].end.is_none_or(|end| inner < end)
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

    /// The error that shows a mistake in the spec's text. For an added rule, the line is counted
    /// from the start of the added text.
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
