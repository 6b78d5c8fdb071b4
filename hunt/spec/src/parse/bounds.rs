//! The range of every variable, and the mistakes that only the ranges show.

use super::{Parsed, Parser};
use crate::{
    model::{Expr, Guard, HUGE, Kind, Model, ROOT, Range, Test, VarId},
    solver::Solver,
};

/// The most rows that are generated for a `repeat until` which no rule bounds.
const DEFAULT_REPEATS: i128 = 1000;
/// If a variable has at most this many values, each is tried to find bounds for the variables that
/// depend on it.
const MAX_CASES: i128 = 64;
/// The most steps that a sweep may take for one table, which is about a second's work.
const MAX_SWEEP_STEPS: i128 = 20_000_000;

impl Parser {
    pub(super) fn find_all_bounds(&mut self) -> Parsed<()> {
        find_bounds(&mut self.model)?;
        for var in 0..self.model.vars.len() {
            let bounds = self.model.bounds[var];
            if !self.model.vars[var].is_stored()
                || (bounds.lo > -HUGE && bounds.hi <= i64::MAX.into())
            {
                continue;
            }
            let range = if self.model.vars[var].kind == Kind::Repeats {
                self.model.vars[var].is_unbounded = true;
                Range::new(bounds.lo, bounds.lo + DEFAULT_REPEATS)
            } else {
                bounds_by_cases(&self.model, var)
            };
            if range != bounds {
                let place = self.model.vars[var].place;
                self.imply_between(range.lo, var, Expr::Const(range.hi), place)?;
                find_bounds(&mut self.model)?;
            }
        }
        bound_unused(&mut self.model);
        require_bounds(&self.model)?;
        require_short_sweeps(&self.model)
    }
}

fn find_bounds(model: &mut Model) -> Parsed<()> {
    for var in &mut model.vars {
        var.watchers.clear();
    }
    for (id, constraint) in model.constraints.iter().enumerate() {
        let guards = constraint.guards.iter().map(|guard| match guard {
            Guard::HasRows(var) | Guard::Known(var) => *var,
            Guard::Picked(picked) => picked.choice,
        });
        for var in constraint.vars.iter().copied().chain(guards) {
            model.vars[var].watchers.push(id);
        }
    }
    let cause = "no input can meet this rule together with the lines above it";
    model.bounds = Solver::bounds(model).map_err(|place| place.mistake(cause))?;
    Ok(())
}

/// The rules on a list that is always empty never apply, so they leave its values without bounds.
fn bound_unused(model: &mut Model) {
    for (id, var) in model.vars.iter().enumerate() {
        if var.guards.iter().any(|guard| guard.is_met(&model.bounds) == Some(false)) {
            model.bounds[id] = Range::only(0);
        }
    }
}

fn require_bounds(model: &Model) -> Parsed<()> {
    for (var, bounds) in model.vars.iter().zip(&model.bounds).filter(|(var, _)| var.is_stored()) {
        let name = &var.name;
        let example = match var.kind {
            Kind::Text => format!("add a rule such as `len({name}) <= 100`"),
            _ => format!("add a rule such as `1 <= {name} <= 100`"),
        };
        let cause = match (bounds.lo == -HUGE, bounds.hi == HUGE) {
            (true, true) => {
                format!("`{name}` has no bounds; {example}, or a pattern if it is a string")
            }
            (true, false) => format!("`{name}` has no lower bound; {example}"),
            (false, true) => format!("`{name}` has no upper bound; {example}"),
            _ if bounds.hi.max(-bounds.lo) > i64::MAX.into() => format!(
                "`{name}` can pass ±(2^63 - 1), the limit for a number; give a longer one a pattern, \
                 such as `{name} in [1-9][0-9]{{0,99}}`"
            ),
            _ => continue,
        };
        return var.place.refuse(cause);
    }
    Ok(())
}

/// The bounds of `var` under rules such as `if t = 1 then x <= N`: the hull of its ranges for each
/// `t`.
fn bounds_by_cases(model: &Model, var: VarId) -> Range {
    let mut solver = Solver::new(model, model.bounds.clone());
    // The rules on a variable only bind where it exists.
    for guard in &model.vars[var].guards {
        if let Guard::HasRows(length) = *guard {
            let _ = solver.confine(&Expr::Var(length), Range::at_least(1), model.vars[var].place);
        }
    }
    let mut bounds = model.bounds[var];
    for constraint in model.vars[var].watchers.iter().map(|&id| &model.constraints[id]) {
        let Test::Logic(_) = constraint.test else { continue };
        for &case in constraint.vars.iter().filter(|&&case| model.bounds[case].size() <= MAX_CASES)
        {
            let Range { lo, hi } = model.bounds[case];
            let each = (lo..=hi).filter_map(|value| {
                solver.suppose(case, Range::only(value), |solver| solver.ranges[var])
            });
            if let Some(all) =
                each.reduce(Range::hull).filter(|_| model.vars[case].picked.is_none())
            {
                bounds = bounds.intersect(all);
            }
        }
    }
    bounds
}

/// Refuses a rule that would take too long to check, such as one on every pair of many rows.
fn require_short_sweeps(model: &Model) -> Parsed<()> {
    for var in &model.vars {
        let Kind::Sweep(sweep) = &var.kind else { continue };
        let mut steps: i128 = 1;
        let mut is_along_rows = false;
        for &index in &sweep.indices {
            let Kind::Swept { last, .. } = &model.vars[index].kind else { continue };
            steps = steps.saturating_mul(last.range(&model.bounds).hi);
            is_along_rows |=
                !matches!(last.shifted_var(), Some(var) if model.vars[var].kind == Kind::Text);
        }
        if is_along_rows && var.list != ROOT {
            steps = steps.saturating_mul(model.bounds[model.lists[var.list].length].hi);
        }
        if steps > MAX_SWEEP_STEPS && (is_along_rows || sweep.indices.len() > 1) {
            return var.place.refuse(format!(
                "this rule may have over {MAX_SWEEP_STEPS} choices of indices, which is the most \
                 that are checked; lower the sizes, or keep the promise in a `map`"
            ));
        }
    }
    Ok(())
}
