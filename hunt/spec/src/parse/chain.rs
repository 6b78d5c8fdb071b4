//! Chains of comparisons, such as `1 <= N, M <= 50`.
//!
//! A comma either lists the sides that share a place in the chain, or starts another rule, as in
//! `1 <= K <= N, N-1 <= M`. Statements print both.

use super::{
    Cursor, Parsed, Parser, Token,
    side::{Group, Side},
};
use crate::{
    error::Place,
    model::{Expr, Relation, VarId},
};

#[derive(Clone, Copy)]
struct Comparison {
    relation: Relation,
    /// Whether it is written from right to left, as `>` is.
    is_swapped: bool,
}

impl Comparison {
    fn next_in(cursor: &Cursor) -> Option<Self> {
        let Some(Token::Symbol(symbol)) = cursor.peek(0) else { return None };
        let (relation, is_swapped) = match *symbol {
            "<" => (Relation::Less, false),
            "<=" => (Relation::AtMost, false),
            "=" => (Relation::Equal, false),
            "!=" => (Relation::Differs, false),
            ">=" => (Relation::AtMost, true),
            ">" => (Relation::Less, true),
            _ => return None,
        };
        Some(Self { relation, is_swapped })
    }

    fn is_order(self) -> bool {
        matches!(self.relation, Relation::Less | Relation::AtMost)
    }

    /// Whether both ascend, or both descend.
    fn leads_on_to(self, next: Self) -> bool {
        self.is_order() && next.is_order() && self.is_swapped == next.is_swapped
    }
}

impl Parser {
    /// The rest of a line that starts with `left`.
    pub(super) fn chain(
        &mut self,
        mut left: Group,
        cursor: &mut Cursor,
        place: Place,
    ) -> Parsed<()> {
        if Comparison::next_in(cursor).is_none() {
            return cursor.place().refuse("expected `<`, `<=`, `=`, `!=`, `>=`, `>` or `in`");
        }
        // The variables to the left in the rule at hand, and whether `left` is its first group.
        let (mut named, mut is_start) = (Vec::new(), true);
        while let Some(comparison) = Comparison::next_in(cursor) {
            cursor.take();
            named.extend(left.iter().flat_map(|(side, _)| side.vars()));
            let mut right = self.group(cursor)?;
            let split = Comparison::next_in(cursor)
                .and_then(|next| start_of_next_rule(&named, comparison, &right, next));
            if split.is_none() && is_start && self.may_be_two_pairs(&left, &right, cursor) {
                return place.refuse(
                    "this could be one rule or two; write each comparison on a line of its own",
                );
            }
            let next_left = match split {
                Some(at) => {
                    named.clear();
                    right.split_off(at)
                }
                None => right.clone(),
            };
            if comparison.is_order() {
                require_one_constant(&left)?;
                require_one_constant(&right)?;
            }
            for a in &left {
                for b in &right {
                    let (a, b) = if comparison.is_swapped { (b, a) } else { (a, b) };
                    self.compare(a, comparison.relation, b, place)?;
                }
            }
            (left, is_start) = (next_left, split.is_some());
        }
        Ok(())
    }

    /// Whether the rule is four names of one list, as `x1 < x2, y1 < y2` and `L <= x, y <= R` can be.
    /// The cursor is at its second comparison.
    fn may_be_two_pairs(&self, left: &Group, right: &Group, cursor: &Cursor) -> bool {
        let var_of = |(side, _): &(Side, Place)| match side {
            Side::Value(Expr::Var(var)) => Some(*var),
            _ => None,
        };
        let ([a], [b, c], Some(Token::Name(last))) = (&left[..], &right[..], cursor.peek(1)) else {
            return false;
        };
        let lists = [var_of(a), var_of(b), var_of(c), self.names.get(last).copied()]
            .map(|var| var.map(|var| self.model.vars[var].list));
        Comparison::next_in(cursor).is_some()
            && (cursor.peek(2).is_none() || cursor.has(2, ","))
            && lists.iter().all(|list| list.is_some() && *list == lists[0])
    }
}

/// Which side of a group between two comparisons starts another rule, if one does. `named` are the
/// variables that the rule has to the left of the group.
fn start_of_next_rule(
    named: &[VarId],
    before: Comparison,
    group: &Group,
    after: Comparison,
) -> Option<usize> {
    let [(first, _), (second, _), ..] = &group[..] else { return None };
    if let Some(constant) = group.iter().position(|(side, _)| side.is_constant()) {
        return Some(constant.max(1));
    }
    // `1 <= N, N*M <= 100` is one rule, but in `K <= N, N-1 <= M` a name comes back as a bound.
    let comes_back = |var: &VarId| named.contains(var) || first.vars().contains(var);
    let repeats_a_name = !named.is_empty() && second.vars().iter().any(comes_back);
    (repeats_a_name || !before.leads_on_to(after)).then_some(1)
}

/// Two constants as one bound are the halves of a mistyped number.
fn require_one_constant(group: &Group) -> Parsed<()> {
    let constants: Vec<_> = group.iter().filter(|(side, _)| side.is_constant()).collect();
    match constants[..] {
        [(_, first), (_, second), ..] => first.through(*second).refuse(
            "these are two constants; within a number, a comma has exactly three digits after it",
        ),
        _ => Ok(()),
    }
}
