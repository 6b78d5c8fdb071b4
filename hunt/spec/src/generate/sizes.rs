//! Draws the values that say how long something is, within a budget of values.

use super::{Builder, Built, budget::values_in_row, catalogue::Sizes};
use crate::{
    error::Place,
    model::{Expr, Kind, ListId, Model, ROOT, Range, VarId, last_passing},
    solver::Solver,
};

impl Builder<'_> {
    /// The part of a variable's range that is no farther from zero than its aim. If there is no
    /// such part, it is just the value nearest to zero.
    pub(super) fn capped(&self, var: VarId) -> Range {
        let range = self.solver.ranges[var];
        let most = i128::from(self.aims[var]).abs();
        Range { lo: range.nearest(-most), hi: range.nearest(most) }
    }

    /// Gives a size its value, so that its row can stay within `budget` values.
    pub(super) fn size(&mut self, var: VarId, budget: usize, tries: usize) -> Built<i64> {
        let wanted = self.wanted_size(var, self.solver.ranges[var], tries);
        self.size_within(var, wanted, self.model.vars[var].list, budget)
    }

    /// Gives a size the value `wanted`, or the greatest below it with which a row of `list` can
    /// stay within `budget` values.
    pub(super) fn size_within(
        &mut self,
        var: VarId,
        wanted: i64,
        list: ListId,
        budget: usize,
    ) -> Built<i64> {
        let model = self.model;
        let range = self.solver.ranges[var];
        let mark = self.solver.mark();
        if let Ok(value) = self.assign_near(var, wanted)
            && (wanted == range.lo as i64 || self.least_values(list) <= budget)
        {
            return Ok(value);
        }
        self.solver.undo(mark);
        let most = last_passing(range.lo, wanted.into(), |size| {
            let least = |solver: &mut Solver| least_values(model, solver, list);
            self.solver
                .suppose(var, Range::at_least(size), least)
                .is_some_and(|least| least <= budget)
        });
        let wanted = if self.plan.sizes == Sizes::Uniform {
            self.random.within(Range::new(range.lo, most))
        } else {
            most as i64
        };
        self.assign_near(var, wanted)
    }

    /// The value to try for a size. It is the aim in a peak row, and at most the aim in other rows.
    /// A row that keeps failing may lack room, so its sizes may then exceed their aims.
    pub(super) fn wanted_size(&mut self, id: VarId, range: Range, tries: usize) -> i64 {
        let var = &self.model.vars[id];
        let aim = i128::from(self.aims[id]);
        let wanted = match self.plan.sizes {
            Sizes::Uniform => return self.random.within(range),
            Sizes::Limits if tries > 2 => range.lo + self.random.scaled(range.hi - range.lo),
            Sizes::Limits if var.list != ROOT && !var.is_outer_size => range.hi,
            Sizes::Limits => aim,
            _ if self.is_peak && tries <= 2 => aim,
            _ => range.lo + self.towards_top(range.nearest(aim + tries as i128 / 2) - range.lo),
        };
        range.nearest(wanted) as i64
    }

    /// One of `0..=most`, with the greater ones likelier, since a greater size allows more
    /// different inputs.
    pub(super) fn towards_top(&mut self, most: i128) -> i128 {
        let range = Range::new(0, most);
        self.random.within(range).max(self.random.within(range)).into()
    }

    /// Whether more rows mean smaller ones, because of a rule on their sum or of the budget.
    pub(super) fn rows_share_a_limit(&self, var: VarId) -> bool {
        let list = self.model.vars[var].list;
        self.most_values(ROOT) > self.plan.values
            || sums_of_sizes(self.model, list).next().is_some()
    }

    /// The fewest rows, but at least one, with which each sum of sizes can reach its limit.
    pub(super) fn fewest_rows(&mut self, var: VarId, range: Range) -> i128 {
        let sums = sums_of_sizes(self.model, self.model.vars[var].list);
        let limits: Vec<_> = sums.map(|sum| (sum, self.solver.ranges[sum].hi)).collect();
        let reaches =
            |solver: &mut Solver| limits.iter().all(|&(sum, limit)| solver.ranges[sum].hi == limit);
        let too_few = last_passing(range.lo - 1, range.hi, |rows| {
            self.solver.suppose(var, Range::at_most(rows), reaches) != Some(true)
        });
        range.nearest((too_few + 1).max(1))
    }

    /// Raises the sizes of the list `id` together, so that `N*M <= 10^6` gives a square and not a
    /// line. A row of the list `within` stays within `budget` values.
    pub(super) fn balance(&mut self, id: ListId, within: ListId, budget: usize) {
        let model = self.model;
        let is_inner_size =
            |&var: &VarId| model.vars[var].is_size && !model.vars[var].is_outer_size;
        let sizes: Vec<_> = model.lists[id]
            .stored
            .iter()
            .copied()
            .filter(is_inner_size)
            .map(|var| (var, self.solver.ranges[var].hi))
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
            least_values(model, solver, within) <= budget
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

fn least_values(model: &Model, solver: &Solver, list: ListId) -> usize {
    values_in_row(model, &solver.ranges, list, |range| range.lo, None)
}

fn sums_of_sizes(model: &Model, list: ListId) -> impl Iterator<Item = VarId> {
    let is_of_sizes = |&sum: &VarId| match &model.vars[sum].kind {
        Kind::Sum { term, .. } => term.vars().iter().any(|&var| {
            model.vars[var].is_size
                || matches!(model.vars[var].kind, Kind::Sum { .. } | Kind::Length(_))
        }),
        _ => false,
    };
    model.lists[list].derived.iter().copied().filter(is_of_sizes)
}
