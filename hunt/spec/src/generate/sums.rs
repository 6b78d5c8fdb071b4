//! Keeps a sum within its range while its rows are drawn.

use super::{Builder, Built};
use crate::{
    error::Place,
    model::{Expr, Kind, ListId, Model, Picked, Range, Values},
};

/// A sum that some rows would take out of its range.
pub struct RunningSum<'a> {
    pub term: &'a Expr,
    place: Place,
    /// The lines of a `one of` that have a term, if not every row has.
    lines: Option<Picked>,
    /// What the rows to come must add up to.
    rest: Range,
    /// The range of one term.
    each: Range,
    /// How many equal shares of the slack one row may take. It is 1 under a `distinct` rule,
    /// because the last rows cannot then all take the least value.
    shares: i128,
}

impl<'a> RunningSum<'a> {
    pub fn all(model: &'a Model, id: ListId, len: usize, ranges: &[Range]) -> Vec<Self> {
        let mut sums = Vec::new();
        for &sum in &model.lists[model.lists[id].parent].derived {
            if let Kind::Sum { list, term } = &model.vars[sum].kind
                && *list == id
            {
                let vars = term.vars().into_iter().map(|var| &model.vars[var]);
                let lines = vars.filter(|var| var.list == id).find_map(|var| var.picked);
                let each =
                    if lines.is_some() { term.range(ranges).or_zero() } else { term.range(ranges) };
                let free = each.times(Range::only(len as i128));
                if free.intersect(ranges[sum]) != free {
                    sums.push(Self {
                        term,
                        place: model.vars[sum].place,
                        lines,
                        rest: ranges[sum],
                        each,
                        shares: if model.lists[id].keys().next().is_some() { 1 } else { 2 },
                    });
                }
            }
        }
        sums
    }

    /// The range of the next term that still lets the sum be met. `rows` is how many rows are left,
    /// including the next.
    pub fn allowed(&self, rows: usize) -> Range {
        self.rest.minus(self.each.times(Range::only(rows as i128 - 1)))
    }

    /// The part of [`allowed`](Self::allowed) in which the term takes no more than its shares of
    /// the slack.
    pub fn fair(&self, rows: usize) -> Range {
        let allowed = self.allowed(rows);
        let share = |slack: i128| slack / (rows as i128 / self.shares + 1) + 1;
        let lo = self.each.hi - share(self.each.hi - allowed.lo);
        let hi = self.each.lo + share(allowed.hi - self.each.lo);
        let fair = allowed.intersect(Range::new(lo, hi));
        if fair.is_empty() { allowed } else { fair }
    }

    pub fn add_row(&mut self, values: &Values) {
        self.rest = self.rest.minus(Range::only(self.term.value(values).unwrap_or(0)));
    }
}

impl Builder<'_> {
    /// Narrows the next row's term of each sum. Returns the lines of a `one of` that the row must
    /// not pick, because their term has no room left.
    pub(super) fn confine_terms(
        &mut self,
        sums: &[RunningSum],
        rows: usize,
        is_fair: bool,
    ) -> Built<Vec<Picked>> {
        let mut barred = Vec::new();
        for sum in sums {
            if is_fair && self.solver.confine(sum.term, sum.fair(rows), sum.place).is_ok() {
                continue;
            }
            if let Err(rule) = self.solver.confine(sum.term, sum.allowed(rows), sum.place) {
                barred.push(sum.lines.ok_or(rule)?);
            }
        }
        Ok(barred)
    }
}
