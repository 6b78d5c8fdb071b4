//! Draws the values that say how long something is, within a budget of values.

use super::{
    Builder, Built,
    plan::{Sizes, Tests},
};
use crate::{
    error::Place,
    model::{Expr, Guard, Kind, ListId, ListKind, Model, Picked, ROOT, Range, VarId, last_passing},
    solver::Solver,
};

impl Builder<'_> {
    /// The fewest values that a row of the list can still have.
    pub(super) fn least_values(&self, id: ListId) -> usize {
        values_in_row(self.model, &self.solver, id, |range| range.lo)
    }

    pub(super) fn most_values(&self, id: ListId) -> usize {
        values_in_row(self.model, &self.solver, id, |range| range.hi)
    }

    /// What is left of a variable's range under the cap, or its value nearest to zero if nothing is.
    pub(super) fn capped(&self, var: VarId) -> Range {
        let (range, most) = (self.solver.ranges[var], i128::from(self.plan.cap.magnitude));
        if !self.model.vars[var].is_number() {
            return range;
        }
        Range::new(range.nearest(-most), range.nearest(most))
    }

    /// Gives a size its value, so that its row can stay within `budget` values.
    pub(super) fn size(&mut self, var: VarId, budget: usize, tries: usize) -> Built<i64> {
        let (model, list, range) = (self.model, self.model.vars[var].list, self.capped(var));
        let (wanted, mark) = (self.wanted_size(var, range, budget, tries), self.solver.mark());
        if let Ok(value) = self.settle(var, wanted)
            && (self.least_values(list) <= budget || wanted == range.lo as i64)
        {
            return Ok(value);
        }
        self.solver.undo(mark);
        let most = last_passing(range.lo, wanted.into(), |size| {
            let least = |solver: &mut Solver| values_in_row(model, solver, list, |range| range.lo);
            self.solver
                .suppose(var, Range::at_least(size), least)
                .is_some_and(|least| least <= budget)
        });
        let wanted = if self.plan.sizes == Sizes::Uniform {
            self.random.within(Range::new(range.lo, most))
        } else {
            most as i64
        };
        self.settle(var, wanted)
    }

    pub(super) fn wanted_size(
        &mut self,
        id: VarId,
        range: Range,
        budget: usize,
        tries: usize,
    ) -> i64 {
        let (var, room) = (&self.model.vars[id], range.hi - range.lo);
        let above_least = match self.plan.sizes {
            Sizes::Uniform => return self.random.within(range),
            Sizes::Near(side) => {
                let counts_tests = var.is_outer_size && var.list == ROOT && var.labels.is_empty();
                let side = if counts_tests { self.plan.tests } else { side } + tries / 2;
                let choices = room.min(side as i128) as usize + 1;
                self.random.below(choices).max(self.random.below(choices)) as i128
            }
            Sizes::Limits { .. } if tries > 2 => self.random.scaled(room),
            // No statement promises that a program can take any number of large tests.
            Sizes::Limits { .. } if var.is_outer_size && var.is_unbounded => {
                range.nearest(1) - range.lo
            }
            Sizes::Limits { tests, .. } if var.is_outer_size && self.squeezes_rows(id, budget) => {
                match tests {
                    Tests::Fewest => self.fewest_rows(id, range) - range.lo,
                    Tests::Most => room,
                    Tests::Any => self.random.scaled(room),
                }
            }
            Sizes::Limits { .. } => room,
        };
        (range.lo + above_least) as i64
    }

    /// Whether more rows mean smaller ones, because of a rule on their sum or of the budget.
    fn squeezes_rows(&self, var: VarId, budget: usize) -> bool {
        let list = self.model.vars[var].list;
        self.most_values(list) > budget || sums_of_sizes(self.model, list).next().is_some()
    }

    /// The fewest rows, but at least one, with which each sum of sizes can reach its limit.
    fn fewest_rows(&mut self, var: VarId, range: Range) -> i128 {
        let sums = sums_of_sizes(self.model, self.model.vars[var].list);
        let limits: Vec<_> = sums.map(|sum| (sum, self.solver.ranges[sum].hi)).collect();
        let reaches =
            |solver: &mut Solver| limits.iter().all(|&(sum, limit)| solver.ranges[sum].hi == limit);
        let too_few = last_passing(range.lo - 1, range.hi, |rows| {
            self.solver.suppose(var, Range::at_most(rows), reaches) != Some(true)
        });
        range.nearest((too_few + 1).max(1))
    }

    /// Raises the sizes of a row together, so that `N*M <= 10^6` gives a square and not a line.
    pub(super) fn balance(&mut self, id: ListId, budget: usize) {
        let model = self.model;
        let is_inner_size =
            |&var: &VarId| model.vars[var].is_size && !model.vars[var].is_outer_size;
        let sizes: Vec<_> = model.lists[id]
            .stored
            .iter()
            .copied()
            .filter(is_inner_size)
            .map(|var| (var, self.capped(var).hi))
            .collect();
        if sizes.len() < 2 {
            return;
        }
        let top = sizes.iter().map(|&(_, most)| most).max().unwrap_or(0);
        let raise = |solver: &mut Solver, level: i128| {
            for &(var, most) in &sizes {
                let floor = Range::at_least(level.min(most));
                if solver.confine(&Expr::Var(var), floor, Place::default()).is_err() {
                    return false;
                }
            }
            values_in_row(model, solver, id, |range| range.lo) <= budget
        };
        let mark = self.solver.mark();
        let level = last_passing(0, top.min(budget as i128), |level| {
            let fits = raise(&mut self.solver, level);
            self.solver.undo(mark);
            fits
        });
        raise(&mut self.solver, level);
    }
}

fn sums_of_sizes(model: &Model, list: ListId) -> impl Iterator<Item = VarId> {
    let is_of_sizes = |&sum: &VarId| match &model.vars[sum].kind {
        Kind::Sum { term, .. } => {
            term.vars().iter().any(|&var| model.vars[var].is_size || !model.vars[var].is_stored())
        }
        _ => false,
    };
    model.lists[list].derived.iter().copied().filter(is_of_sizes)
}

/// How many values a row has if every size is at one `end` of its range. An empty row counts as one.
fn values_in_row(model: &Model, solver: &Solver, id: ListId, end: fn(Range) -> i128) -> usize {
    let (list, ranges) = (&model.lists[id], &solver.ranges);
    let count = |range: Range, picked: Option<Picked>| {
        let range = match picked.map_or(Some(true), |picked| Guard::Picked(picked).is_met(ranges)) {
            Some(true) => range,
            Some(false) => Range::only(0),
            None => range.or_zero(),
        };
        usize::try_from(end(range).max(0)).unwrap_or(usize::MAX)
    };
    let mut total: usize = 0;
    for &var in &list.stored {
        let own =
            if matches!(model.vars[var].kind, Kind::Text) { ranges[var] } else { Range::only(1) };
        total = total.saturating_add(count(own, model.vars[var].picked));
    }
    for &child in &list.children {
        let inner = &model.lists[child];
        let mut rows = count(ranges[inner.length], inner.picked);
        if let ListKind::Grid { rows: lines, .. } = &inner.kind {
            rows = rows.max(count(lines.range(ranges), None));
        }
        total = total.saturating_add(rows.saturating_mul(values_in_row(model, solver, child, end)));
    }
    total.max(1)
}
