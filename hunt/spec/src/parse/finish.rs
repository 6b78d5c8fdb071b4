//! What follows from a spec as a whole: what its lines imply, which values are sizes, and the
//! order in which values are drawn.

use super::{Parsed, Parser};
use crate::model::{
    Expr, Form, Item, Kind, Line, ListId, ListKind, Model, Notation, Relation, Test, VarId,
};

/// A program can keep an array of this length, so a bound up to it may count nodes.
const MAX_NODES: i128 = 1_000_000;

impl Parser {
    /// Adds the constraints that the lines of the input imply.
    pub(super) fn imply_layout(&mut self) -> Parsed<()> {
        for id in 1..self.model.lists.len() {
            let list = &self.model.lists[id];
            let length = Expr::Var(list.length);
            let place = list.place;
            let mut counts = vec![length.clone()];
            if let ListKind::Grid { rows, cols, .. } = &list.kind {
                counts.extend([rows.clone(), cols.clone()]);
            }
            let first = self.imply(length, Relation::Equal, list.count.clone(), place)?;
            for count in counts {
                self.imply(Expr::Const(0), Relation::AtMost, count, place)?;
            }
            // The sides of a grid are bound only where there is a grid.
            let guards = self.guards(&[self.model.lists[id].length]);
            for constraint in &mut self.model.constraints[first..] {
                constraint.guards = guards.clone();
            }
        }
        let mut choices = Vec::new();
        for line in self.model.lists.iter().flat_map(|list| &list.lines) {
            match line {
                Line::OneOf { choice, alternatives } => choices.push((*choice, alternatives.len())),
                Line::Calls { choice: Some(choice), calls } => choices.push((*choice, calls.len())),
                _ => {}
            }
        }
        for (id, var) in self.model.vars.iter().enumerate() {
            if !var.letters.is_empty() {
                choices.push((id, var.letters.len()));
            }
        }
        for (var, count) in choices {
            self.imply_between(0, var, Expr::Const(count as i128 - 1), self.model.vars[var].place)?;
        }
        for id in 0..self.model.vars.len() {
            let var = &self.model.vars[id];
            if var.notation == Notation::Depth {
                let nodes = Expr::Var(self.model.lists[var.list].length);
                self.imply_between(0, id, nodes, var.place)?;
            }
        }
        for (value, place) in std::mem::take(&mut self.search_trees) {
            let forms = vec![Form::Distinct(vec![value]), Form::Sorted(value)];
            self.add_structures(self.model.vars[value].list, forms, place)?;
        }
        for (condition, place) in std::mem::take(&mut self.grid_ranges) {
            self.require_that(condition, place)?;
        }
        Ok(())
    }

    pub(super) fn finish(mut self) -> Parsed<Model> {
        self.find_all_bounds()?;
        let mut model = self.model;
        require_readable_strings(&mut model)?;
        mark_sizes(&mut model);
        for id in 0..model.vars.len() {
            if model.vars[id].is_size {
                model.vars[id].labels = labels(&model, id);
            }
        }
        for id in 0..model.lists.len() {
            plan_list(&mut model, id);
            note_early_checks(&mut model, id);
        }
        let unwritten = model
            .vars
            .iter()
            .find(|var| var.is_hidden || matches!(var.kind, Kind::Choice | Kind::Repeats));
        model.ambiguity = unwritten.map(|var| var.place).or(model.ambiguity);
        Ok(model)
    }
}

/// Decides in which order a list's values are drawn and its lists are built.
fn plan_list(model: &mut Model, id: ListId) {
    let Model { lists, vars, memberships, .. } = model;
    let list = &mut lists[id];
    list.is_flat = list.children.is_empty()
        && list.stored.iter().all(|&var| vars[var].kind == Kind::Number)
        && memberships.iter().all(|rule| vars[rule.var].list != id);
    list.looks_back |= list.derived.iter().any(|&var| {
        matches!(vars[var].kind, Kind::Lookup(_) | Kind::Coordinate(_) | Kind::Letters { .. })
    });
    // A list that a rule looks into is built before the others.
    let is_looked_into = |child: ListId| {
        let looks = |kind: &Kind| match kind {
            Kind::Cell { of, .. } => vars[*of].list == child,
            Kind::Lookup(lookup) => lookup.path.first().is_some_and(|(list, _)| *list == child),
            _ => false,
        };
        vars.iter().any(|var| looks(&var.kind))
            || memberships.iter().any(|rule| vars[rule.of].list == child)
    };
    list.build_order = list.children.clone();
    list.build_order.sort_by_key(|&child| !is_looked_into(child));
    list.draw_order = list.stored.clone();
    list.draw_order.sort_by_key(|&var| (vars[var].kind != Kind::Choice, !vars[var].is_size));
}

/// Attaches each check on stored values to the last of its variables, so that the reader can make
/// the check as soon as it has read that value.
fn note_early_checks(model: &mut Model, id: ListId) {
    for &check in &model.lists[id].checks {
        let vars = &model.constraints[check].vars;
        if let Some(&last) = vars.iter().max()
            && model.vars[last].list == id
            && vars.iter().all(|&var| model.vars[var].is_stored())
        {
            model.vars[last].early_checks.push(check);
        }
    }
}

/// A string that may hold spaces takes the rest of its line, so it must come last.
fn require_readable_strings(model: &mut Model) -> Parsed<()> {
    let mut last_on_line = vec![true; model.vars.len()];
    for line in model.lists.iter().flat_map(|list| &list.lines) {
        let alternatives = match line {
            Line::Items(items) => std::slice::from_ref(items),
            Line::OneOf { alternatives, .. } => alternatives,
            Line::List(_) | Line::Calls { .. } => continue,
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
        model.vars[var].is_size = model.vars[var].is_stored();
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
    if !model.vars[id].is_number() || model.bounds[id].lo < 0 || model.bounds[id].hi > MAX_NODES {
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
