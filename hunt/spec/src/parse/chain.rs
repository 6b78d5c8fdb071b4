//! Chains of comparisons, such as `1 <= N, M <= 50`.
//!
//! A comma either lists the sides that share a place in the chain, or starts another rule, as in
//! `1 <= K <= N, N-1 <= M`. Statements print both.

use super::{Cursor, Parsed, Parser, Token, side::Group};
use crate::{
    error::Place,
    model::{Condition, Relation, VarId},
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
    /// The rest of a chain that starts with `left`.
    pub(super) fn chain(
        &mut self,
        mut left: Group,
        cursor: &mut Cursor,
        place: Place,
    ) -> Parsed<Condition> {
        if Comparison::next_in(cursor).is_none() {
            return cursor.place().refuse("expected `<`, `<=`, `=`, `!=`, `>=`, `>` or `in`");
        }
        let mut parts = Vec::new();
        // `named` has the variables that the current rule has had so far. `is_start` is whether
        // `left` is that rule's first group.
        let mut named = Vec::new();
        let mut is_start = true;
        // In `a != b != c`, all three differ. These are the sides before `left` in such a run.
        let mut unequal = Group::new();
        while let Some(comparison) = Comparison::next_in(cursor) {
            cursor.take();
            named.extend(left.iter().flat_map(|(side, _)| side.vars()));
            let mut right = self.group(cursor)?;
            let next = Comparison::next_in(cursor);
            let split = next.and_then(|next| start_of_next_rule(&named, comparison, &right, next));
            if split.is_none() && next.is_some() {
                self.refuse_two_readings(&left, &right, is_start, cursor)?;
            }
            let next_left = match split {
                Some(at) => right.split_off(at),
                None => right.clone(),
            };
            if comparison.is_order() {
                require_one_constant(&left)?;
                require_one_constant(&right)?;
            }
            if comparison.relation != Relation::Differs {
                unequal.clear();
            }
            for a in unequal.iter().chain(&left) {
                for b in &right {
                    let (a, b) = if comparison.is_swapped { (b, a) } else { (a, b) };
                    parts.push(self.compare(a, comparison.relation, b, place)?);
                }
            }
            if parts.len() > super::MAX_CONSTRAINTS {
                return Err(super::too_many_comparisons(place));
            }
            if comparison.relation == Relation::Differs {
                unequal.append(&mut left);
            }
            is_start = split.is_some();
            if is_start {
                named.clear();
                unequal.clear();
            }
            left = next_left;
        }
        Ok(Condition::all(parts))
    }

    /// Refuses a comma in `right` that could as well start another rule. That is so with four names
    /// of one list, as in `x1 < x2, y1 < y2`, and where a bound is followed by a name from a list,
    /// as in `u < v <= N, w <= 100`. The cursor is at the comparison after `right`.
    fn refuse_two_readings(
        &self,
        left: &Group,
        right: &Group,
        is_start: bool,
        cursor: &Cursor,
    ) -> Parsed<()> {
        let ([(before, before_place)], [(first, first_place), (second, second_place), ..]) =
            (&left[..], &right[..])
        else {
            return Ok(());
        };
        let list_of = |vars: Vec<VarId>| vars.iter().map(|&var| self.model.vars[var].list).max();
        let [before_list, first_list, second_list] =
            [before, first, second].map(|side| list_of(side.vars()));
        let last = match cursor.peek(1) {
            Some(Token::Name(name)) if cursor.peek(2).is_none() || cursor.has(2, ",") => {
                self.names.get(name).copied()
            }
            _ => None,
        };
        let is_two_pairs = is_start
            && right.len() == 2
            && [before, first, second].iter().all(|side| side.var().is_some())
            && [first_list, second_list, list_of(Vec::from_iter(last))] == [before_list; 3];
        if !is_two_pairs && (before_list.is_none() || first_list == second_list) {
            return Ok(());
        }
        let [before, second] = [before_place, second_place].map(|it| it.text(&self.model.source));
        first_place.through(*second_place).refuse(format!(
            "this could be one rule or two: `{second}` is compared with `{before}`, or it starts \
             another rule; write each comparison on a line of its own"
        ))
    }
}

/// The position in `group` at which another rule starts, if one does. The group stands between the
/// comparisons `before` and `after`. `named` are the variables of the rule to the left of the
/// group.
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

/// Refuses two constants in one bound, which are probably the halves of a mistyped number:
/// `12,3456`.
fn require_one_constant(group: &Group) -> Parsed<()> {
    let constants: Vec<_> = group.iter().filter(|(side, _)| side.is_constant()).collect();
    match constants[..] {
        [(_, first), (_, second), ..] => first.through(*second).refuse(
            "these are two constants; within a number, a comma has exactly three digits after it",
        ),
        _ => Ok(()),
    }
}
