//! Keeps a sum within its range while its rows are drawn.

use crate::{
    error::Place,
    model::{Expr, Kind, ListId, Model, Range},
};

/// A sum that some rows would take out of its range.
pub struct Sum<'a> {
    pub term: &'a Expr,
    pub place: Place,
    /// Whether a row may have no term.
    pub is_optional: bool,
    /// What the rows to come must add up to.
    rest: Range,
    each: Range,
}

impl<'a> Sum<'a> {
    pub fn all(model: &'a Model, id: ListId, len: usize, ranges: &[Range]) -> Vec<Self> {
        let mut sums = Vec::new();
        for &sum in &model.lists[model.lists[id].parent].derived {
            if let Kind::Sum { list, term } = &model.vars[sum].kind
                && *list == id
            {
                let is_optional = !model.lists[id].is_flat
                    && term
                        .vars()
                        .iter()
                        .any(|&var| model.vars[var].list == id && model.vars[var].picked.is_some());
                let each =
                    if is_optional { term.range(ranges).or_zero() } else { term.range(ranges) };
                let free = each.times(Range::only(len as i128));
                if free.intersect(ranges[sum]) != free {
                    sums.push(Self {
                        term,
                        place: model.vars[sum].place,
                        is_optional,
                        rest: ranges[sum],
                        each,
                    });
                }
            }
        }
        sums
    }

    /// What the next term can be, with `rows` to go, that one included.
    pub fn allowed(&self, rows: usize) -> Range {
        self.rest.minus(self.each.times(Range::only(rows as i128 - 1)))
    }

    /// The part of that in which the term takes no more than twice its share of the slack.
    pub fn fair(&self, rows: usize) -> Range {
        let allowed = self.allowed(rows);
        let share = |slack: i128| slack / (rows as i128 / 2 + 1) + 1;
        let lo = self.each.hi - share(self.each.hi - allowed.lo);
        let hi = self.each.lo + share(allowed.hi - self.each.lo);
        let fair = allowed.intersect(Range::new(lo, hi));
        if fair.is_empty() { allowed } else { fair }
    }

    pub fn add_row(&mut self, values: &[i128]) {
        self.rest = self.rest.minus(Range::only(self.term.value(values).unwrap_or(0)));
    }
}
