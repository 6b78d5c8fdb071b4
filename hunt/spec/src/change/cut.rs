//! Lowers a size, and takes out the rows, columns, characters or nodes that it counted.

use super::Gap;
use crate::{
    model::{Form, Graph, Kind, ListId, Model, VarId},
    table::Table,
    union_find::UnionFind,
};
use rustc_hash::FxHashSet;

/// Lowers the size `var`, in the `nth` row of its list, by `count`. Of the things that the size
/// counts, `count` are removed from position `at` on.
#[derive(Clone, Copy)]
pub struct Cut {
    pub var: VarId,
    pub nth: usize,
    pub at: usize,
    pub count: usize,
    pub kind: CutKind,
}

/// What a cut does to the other values. A *label* is a value that runs up to the size, such as a
/// node.
#[derive(Clone, Copy, PartialEq)]
pub enum CutKind {
    /// The other values stay.
    Plain,
    /// Labels past the gap move down, and rows with a label within the gap are dropped.
    Renumber,
    /// This variable is a permutation. Its remaining values are renumbered, so that it stays one.
    Ranks(VarId),
    /// These edges are contracted. Of the nodes that merge, the least or the greatest stays.
    Contract { edges: ListId, keeps_least: bool },
    /// The numbers that are dropped from this array are added to their neighbours, which keeps the
    /// sum.
    Merge(ListId),
}

impl CutKind {
    /// The kinds of cut that apply to a size.
    pub fn all(model: &Model, size: VarId) -> Vec<Self> {
        let var = &model.vars[size];
        let mut kinds = vec![Self::Plain];
        if !var.labels.is_empty() {
            kinds.push(Self::Renumber);
        }
        for &id in &model.lists[var.list].children {
            let list = &model.lists[id];
            let is_counted = list.count.shifted_var() == Some(size);
            for structure in &list.structures {
                match &structure.form {
                    Form::Distinct(key)
                        if is_counted && key.len() == 1 && var.labels.contains(&key[0]) =>
                    {
                        kinds.push(Self::Ranks(key[0]))
                    }
                    Form::Graph(graph) if graph.last.shifted_var() == Some(size) => {
                        kinds.extend(
                            [true, false]
                                .map(|keeps_least| Self::Contract { edges: id, keeps_least }),
                        );
                    }
                    _ => {}
                }
            }
            if is_counted && list.is_flat && list.structures.is_empty() && list.stored.len() == 1 {
                kinds.push(Self::Merge(id));
            }
        }
        kinds
    }
}

impl Cut {
    /// Lowers the size and changes the other values. The lists are not shortened here: `refit` does
    /// that, at the gap that is returned.
    pub fn apply(self, model: &Model, root: &mut Table) -> Option<Gap> {
        let var = &model.vars[self.var];
        let (table, row) = root.nth_row(model, var.list, self.nth)?;
        let mut gap = Gap { at: self.at, count: self.count, scattered: Vec::new() };
        let block = self.at..self.at.checked_add(self.count)?;
        if var.kind == Kind::Text {
            let column = &mut table.columns[var.slot];
            let kept =
                column.texts[row].chars().enumerate().filter(|(index, _)| !block.contains(index));
            column.set_text(row, kept.map(|(_, c)| c).collect());
            return Some(gap);
        }
        match self.kind {
            CutKind::Plain => {}
            CutKind::Renumber => {
                self.relabel(model, var.list, table, row, &|label, value| {
                    let start = i128::from(first_label(model, label)) + self.at as i128;
                    let value = i128::from(value);
                    let count = self.count as i128;
                    let new = if value < start { value } else { (value - count).max(start - 1) };
                    (new as i64, (start..start + count).contains(&value))
                });
            }
            CutKind::Ranks(of) => {
                let column = table.child(model, model.vars[of].list, row).column(model, of);
                if block.end > column.len() {
                    return None;
                }
                let mut gone: Vec<i64> = block.filter_map(|at| column.get(at)).collect();
                gone.sort_unstable();
                self.relabel(model, var.list, table, row, &|_, value| {
                    (closed_up(value, &gone), false)
                });
            }
            CutKind::Contract { edges, keeps_least } => {
                gap = self.contract(model, edges, keeps_least, table, row)?
            }
            CutKind::Merge(id) => {
                let column = &mut table.children[model.lists[id].slot][row].columns[0];
                if block.end > column.len() {
                    return None;
                }
                let mut rest: i128 = block.clone().map(|at| i128::from(column.number(at))).sum();
                let bounds = model.bounds[model.lists[id].stored[0]];
                for neighbour in (block.end..column.len()).chain((0..block.start).rev()) {
                    rest += i128::from(column.number(neighbour));
                    let taken = bounds.nearest(rest);
                    column.set(neighbour, taken as i64);
                    rest -= taken;
                }
            }
        }
        let sizes = &mut table.columns[var.slot];
        let lowered = sizes.get(row)?.checked_sub(gap.count.try_into().ok()?)?;
        // The upper bound is not checked: a `repeat until` that was read may exceed the default
        // bound.
        if i128::from(lowered) < model.bounds[self.var].lo {
            return None;
        }
        sizes.set(row, lowered);
        Some(gap)
    }

    fn contract(
        self,
        model: &Model,
        id: ListId,
        keeps_least: bool,
        table: &mut Table,
        row: usize,
    ) -> Option<Gap> {
        let graph: &Graph = model.lists[id].graphs().next()?;
        let ends = |table: &Table| table.child(model, id, row).edges(model, graph.ends);
        let block = self.at..self.at + self.count;
        let old_edges = ends(table);
        let contracted = old_edges.get(block.clone())?;
        let mut nodes: Vec<i64> = contracted.iter().flat_map(|&(u, v)| [u, v]).collect();
        let rank = |node: &i64| if keeps_least { *node } else { -node };
        nodes.sort_unstable_by_key(rank);
        nodes.dedup();
        let index = |node: i64| nodes.binary_search_by_key(&rank(&node), rank);
        let mut components = UnionFind::new(nodes.len());
        for &(u, v) in contracted {
            components.join(index(u).ok()?, index(v).ok()?);
        }
        let survivors: Vec<i64> =
            (0..nodes.len()).map(|node| nodes[components.root(node)]).collect();
        let mut gone: Vec<i64> = nodes
            .iter()
            .zip(&survivors)
            .filter(|(node, survivor)| node != survivor)
            .map(|(&node, _)| node)
            .collect();
        gone.sort_unstable();
        self.relabel(model, model.lists[id].parent, table, row, &|_, node| {
            (closed_up(index(node).map_or(node, |at| survivors[at]), &gone), false)
        });
        let mut seen = FxHashSet::default();
        let mut kept = Vec::new();
        for (edge, (u, v)) in ends(table).into_iter().enumerate() {
            if block.contains(&edge) {
                continue;
            }
            if !graph.is_simple || (u != v && seen.insert((u.min(v), u.max(v)))) {
                kept.push(edge);
            }
        }
        if !self.keep_rows(model, id, &kept, table, row) {
            table.children[model.lists[id].slot][row].select(&kept);
        }
        let first = first_label(model, graph.ends[0]);
        let scattered: Vec<usize> = gone
            .iter()
            .map(|&node| usize::try_from(node.checked_sub(first)?).ok())
            .collect::<Option<_>>()?;
        Some(Gap { at: *scattered.first()?, count: scattered.len(), scattered })
    }

    /// Renumbers the labels in a row and in the lists within it.
    ///
    /// `map` gives a label's new value, and whether the thing that it named was removed. Inner rows
    /// with such a label are dropped. Returns whether `row` itself has one.
    fn relabel(
        self,
        model: &Model,
        id: ListId,
        table: &mut Table,
        row: usize,
        map: &dyn Fn(VarId, i64) -> (i64, bool),
    ) -> bool {
        let list = &model.lists[id];
        let mut is_stale = false;
        for (&var, column) in list.stored.iter().zip(&mut table.columns) {
            if model.vars[self.var].labels.contains(&var)
                && let Some(old) = column.get(row)
            {
                let (value, is_gone) = map(var, old);
                column.set(row, model.bounds[var].nearest(value.into()) as i64);
                is_stale |= is_gone;
            }
        }
        for (slot, &child) in list.children.iter().enumerate() {
            let inner = &mut table.children[slot][row];
            let mut kept = Vec::new();
            for at in 0..inner.len {
                let is_stale = self.relabel(model, child, inner, at, map);
                if !is_stale {
                    kept.push(at);
                }
            }
            if kept.len() < inner.len {
                self.keep_rows(model, child, &kept, table, row);
            }
        }
        is_stale
    }

    /// Keeps only the `kept` rows of a list within `row`, and lowers the list's count to match.
    /// Returns false, and changes nothing, if the list has no count of its own that can be lowered
    /// that far.
    fn keep_rows(
        self,
        model: &Model,
        id: ListId,
        kept: &[usize],
        table: &mut Table,
        row: usize,
    ) -> bool {
        let list = &model.lists[id];
        let is_own = |&count: &VarId| {
            count != self.var
                && model.vars[count].list == list.parent
                && model.vars[count].kind != Kind::Text
        };
        let inner = &mut table.children[list.slot][row];
        let Some(count) = list.count.shifted_var().filter(is_own) else { return false };
        if inner.width > 0 {
            return false;
        }
        let sizes = &mut table.columns[model.vars[count].slot];
        let Some(size) = sizes.get(row) else { return false };
        let lowered = size.saturating_sub((inner.len - kept.len()) as i64);
        if i128::from(lowered) < model.bounds[count].lo {
            return false;
        }
        sizes.set(row, lowered);
        inner.select(kept);
        true
    }
}

/// The number that a label counts from: 0 or 1.
fn first_label(model: &Model, label: VarId) -> i64 {
    model.bounds[label].lo.clamp(0, 1) as i64
}

/// `value`, lowered by one for each of the sorted values `gone` that is below it.
fn closed_up(value: i64, gone: &[i64]) -> i64 {
    value.saturating_sub(gone.partition_point(|&other| other < value) as i64)
}
