//! What follows from a spec as a whole: bounds, sizes, and the mistakes that only they show.

use super::{Parsed, Parser};
use crate::{
    model::{Expr, Guard, HUGE, Item, Kind, Line, ListKind, Model, Range, Relation, Test, VarId},
    solver::Solver,
};

/// The most rows that are generated for a `repeat until` which no rule bounds.
const DEFAULT_REPEATS: i128 = 1000;

impl Parser {
    /// Adds the constraints that the lines of the input imply.
    pub(super) fn imply_layout(&mut self) -> Parsed<()> {
        for id in 1..self.model.lists.len() {
            let list = &self.model.lists[id];
            let (length, place) = (Expr::Var(list.length), list.place);
            let mut counts = vec![length.clone()];
            if let ListKind::Grid { rows, cols, .. } = &list.kind {
                counts.extend([rows.clone(), cols.clone()]);
            }
            self.imply(length, Relation::Equal, list.count.clone(), place)?;
            for count in counts {
                self.imply(Expr::Const(0), Relation::AtMost, count, place)?;
            }
            // The sides of a grid are bound only where there is a grid.
            let guards = self.guards(&[self.model.lists[id].length]);
            for constraint in
                self.model.constraints.iter_mut().filter(|constraint| constraint.place == place)
            {
                constraint.guards = guards.clone();
            }
        }
        let mut choices = Vec::new();
        for line in self.model.lists.iter().flat_map(|list| &list.lines) {
            if let Line::OneOf { choice, alternatives } = line {
                choices.push((*choice, alternatives.len()));
            }
        }
        let grids = self.model.vars.iter().map(|var| var.letters.len()).enumerate();
        choices.extend(grids.filter(|&(_, letters)| letters > 0));
        for (var, count) in choices {
            self.imply_up_to(var, Expr::Const(count as i128 - 1), self.model.vars[var].place)?;
        }
        for (var, lo, hi, place) in std::mem::take(&mut self.grid_ranges) {
            self.require(lo, Relation::AtMost, Expr::Var(var), place)?;
            self.require(Expr::Var(var), Relation::AtMost, hi, place)?;
        }
        Ok(())
    }

    pub(super) fn finish(mut self) -> Parsed<Model> {
        find_bounds(&mut self.model)?;
        for var in 0..self.model.vars.len() {
            if self.model.vars[var].kind == Kind::Repeats
                && self.model.bounds[var].hi > i64::MAX.into()
            {
                self.model.vars[var].is_unbounded = true;
                let most = Expr::Const(self.model.bounds[var].lo + DEFAULT_REPEATS);
                self.imply(Expr::Var(var), Relation::AtMost, most, self.model.vars[var].place)?;
                find_bounds(&mut self.model)?;
            }
        }
        let mut model = self.model;
        bound_unused(&mut model);
        require_bounds(&model)?;
        require_readable_strings(&mut model)?;
        mark_sizes(&mut model);
        for id in 0..model.vars.len() {
            if model.vars[id].is_size {
                model.vars[id].labels = labels(&model, id);
            }
        }
        for (own, list) in model.lists.iter_mut().enumerate() {
            list.is_flat = list.children.is_empty()
                && list.stored.iter().all(|&var| model.vars[var].kind == Kind::Number);
            let has_named_cells = |child: usize| {
                model.vars.iter().any(
                    |var| matches!(var.kind, Kind::Cell { of, .. } if model.vars[of].list == child),
                )
            };
            list.build_order = list.children.clone();
            list.build_order.sort_by_key(|&child| !has_named_cells(child));
            list.draw_order = list.stored.clone();
            list.draw_order.sort_by_key(|&var| {
                (model.vars[var].kind != Kind::Choice, !model.vars[var].is_size)
            });
            for &id in &list.checks {
                let vars = &model.constraints[id].vars;
                if let Some(&last) = vars.iter().max()
                    && model.vars[last].list == own
                    && vars.iter().all(|&var| model.vars[var].is_stored())
                {
                    model.vars[last].settles.push(id);
                }
            }
        }
        let unwritten =
            model.vars.iter().find(|var| matches!(var.kind, Kind::Choice | Kind::Repeats));
        model.ambiguity = unwritten.map(|var| var.place).or(model.ambiguity);
        Ok(model)
    }
}

fn find_bounds(model: &mut Model) -> Parsed<()> {
    for var in &mut model.vars {
        var.watchers.clear();
    }
    for (id, constraint) in model.constraints.iter().enumerate() {
        let guards = constraint.guards.iter().map(|guard| match guard {
            Guard::HasRows(length) => *length,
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

/// A string that may hold spaces takes the rest of its line, so it must come last.
fn require_readable_strings(model: &mut Model) -> Parsed<()> {
    let mut last_on_line = vec![true; model.vars.len()];
    for line in model.lists.iter().flat_map(|list| &list.lines) {
        let alternatives = match line {
            Line::Items(items) => std::slice::from_ref(items),
            Line::OneOf { alternatives, .. } => alternatives,
            Line::List(_) => continue,
        };
        for (after, item) in alternatives.iter().flat_map(|items| items.iter().rev().enumerate()) {
            match item {
                Item::Value(var) => last_on_line[*var] &= after == 0,
                Item::Array(list) => last_on_line[model.lists[*list].stored[0]] = false,
                Item::Word(_) => {}
            }
        }
    }
    for (id, var) in model.vars.iter_mut().enumerate() {
        let Some(pattern) = &var.pattern else { continue };
        var.has_spaces = pattern.letters().contains(&' ');
        if var.has_spaces && !last_on_line[id] {
            return pattern.place.refuse(format!(
                "`{}` may hold spaces, so it must be the last value of its line",
                var.name
            ));
        }
        if var.has_spaces || model.bounds[id].lo == 0 {
            model.ambiguity = Some(pattern.place);
        }
    }
    Ok(())
}

fn mark_sizes(model: &mut Model) {
    let mut sizes = Vec::new();
    for list in &model.lists {
        list.count.collect_vars(&mut sizes);
        for graph in list.graphs() {
            graph.last.collect_vars(&mut sizes);
        }
    }
    for (id, var) in model.vars.iter().enumerate() {
        if let Some(pattern) = &var.pattern {
            let (least, most) = &pattern.lengths;
            sizes.extend([vec![id], least.vars(), most.vars()].concat());
        }
    }
    for var in sizes {
        model.vars[var].is_size = true;
    }
    for id in 0..model.vars.len() {
        model.vars[id].is_size |= counts_nodes(model, id);
    }
    for id in 1..model.lists.len() {
        if model
            .vars
            .iter()
            .any(|var| var.is_size && model.encloses(id, var.list) && var.picked.is_none())
        {
            for var in model.lists[id].count.vars() {
                model.vars[var].is_outer_size = true;
            }
        }
    }
}

/// Whether a number bounds two values in each row of a list, as in `1 <= u, v <= N`, and is small
/// enough for a program to keep an array of that length.
fn counts_nodes(model: &Model, id: VarId) -> bool {
    if !model.vars[id].is_number() || model.bounds[id].lo < 0 || model.bounds[id].hi > 1_000_000 {
        return false;
    }
    let lists: Vec<_> = labels(model, id).into_iter().map(|label| model.vars[label].list).collect();
    (0..lists.len()).any(|at| lists[at] > model.vars[id].list && lists[..at].contains(&lists[at]))
}

/// The numbers that rules keep at or below `size`, directly or through one another.
fn labels(model: &Model, size: VarId) -> Vec<VarId> {
    let mut tops = vec![size];
    let mut next = 0;
    while let Some(&top) = tops.get(next) {
        for &id in &model.vars[top].watchers {
            if let Test::Compare(Expr::Var(below), Relation::Less | Relation::AtMost, above) =
                &model.constraints[id].test
                && above.shifted_var() == Some(top)
                && let var = &model.vars[*below]
                && var.kind == Kind::Number
                && !var.is_size
                && !tops.contains(below)
            {
                tops.push(*below);
            }
        }
        next += 1;
    }
    tops.split_off(1)
}
