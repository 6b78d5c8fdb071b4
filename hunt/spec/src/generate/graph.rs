//! Edges for trees and graphs. They are made on the nodes `0..n`, each from a lower node to a higher
//! one, which keeps a directed graph acyclic, and are then given labels and shuffled.

use super::{Builder, Built, plan::Sizes, style::Theme, tree::TreeShape};
use crate::{
    error::Place,
    model::{Graph, Range, Relation, VarId},
    random::Random,
    table::Table,
};
use rustc_hash::FxHashSet;

type Edge = (usize, usize);

impl Builder<'_> {
    pub(super) fn graph(&mut self, graph: &Graph, place: Place, table: &mut Table) -> Built<()> {
        let (Ok(first), Ok(last)) =
            (graph.first.value(&self.values), graph.last.value(&self.values))
        else {
            return Err(place);
        };
        let (all, count) = (Range::new(first, last), table.len);
        if all.is_empty()
            || last.max(-first) > i64::MAX.into()
            || (graph.is_connected && all.size() > count as i128 + 1)
        {
            return Err(place);
        }
        // No more nodes than this can have an edge.
        let nodes = all.size().min(2 * count as i128) as usize;
        let edges = self.edges(graph, nodes, count).ok_or(place)?;
        let mut labels = self.random.distinct(all, nodes);
        let is_plain = self.plan.sizes != Sizes::Uniform && self.random.one_in(2);
        if is_plain {
            labels.sort_unstable();
            (labels[0], labels[nodes - 1]) = (first as i64, last as i64);
        }
        // Each node of a tree but the root is once the higher end, which meets a `distinct` on it.
        let [from, to] = graph.ends;
        let flips = if self.is_distinct(from) {
            100
        } else if graph.is_acyclic || self.is_distinct(to) {
            0
        } else if is_plain {
            self.random.pick(&[0, 0, 50, 100])
        } else {
            50
        };
        let mut edges: Vec<(i64, i64)> =
            edges.into_iter().map(|(u, v)| (labels[u], labels[v])).collect();
        if !is_plain || self.random.one_in(2) {
            self.random.shuffle(&mut edges);
        }
        let is_ordered = |low, high| {
            matches!(self.model.relation(low, high), Some(Relation::Less | Relation::AtMost))
        };
        let (ascends, descends) = (is_ordered(from, to), is_ordered(to, from));
        for (row, (u, v)) in edges.into_iter().enumerate() {
            let is_flipped =
                if ascends || descends { (u > v) == ascends } else { self.random.percent(flips) };
            let (u, v) = if is_flipped { (v, u) } else { (u, v) };
            table.columns[self.model.vars[from].slot].numbers[row] = u;
            table.columns[self.model.vars[to].slot].numbers[row] = v;
        }
        Ok(())
    }

    fn is_distinct(&self, var: VarId) -> bool {
        self.model.lists[self.model.vars[var].list].keys().any(|key| key == [var])
    }

    /// `count` edges on the nodes `0..nodes`, or `None` if those have no room for so many.
    fn edges(&mut self, graph: &Graph, nodes: usize, count: usize) -> Option<Vec<Edge>> {
        let is_varied = self.is_varied();
        let random = &mut *self.random;
        let shape = match self.plan.theme {
            Theme::Fixed(_, shape) => shape,
            _ => TreeShape::draw(random),
        };
        let mut edges = Vec::with_capacity(count);
        if graph.is_connected
            || (self.plan.sizes != Sizes::Uniform && (!is_varied || random.one_in(2)))
        {
            let gaps = if graph.is_connected || !is_varied { 0 } else { random.pick(&[0, 0, 30]) };
            for node in 1..nodes.min(count + 1) {
                if gaps == 0 || !random.percent(gaps) {
                    edges.push((shape.parent(node, nodes, random), node));
                }
            }
        }
        if edges.len() == count {
            return Some(edges);
        }
        let pairs = nodes * (nodes - 1) / 2;
        let list = &self.model.lists[self.model.vars[graph.ends[0]].list];
        let is_distinct = list.keys().next().is_some();
        if graph.is_simple || (count <= pairs && (is_distinct || (is_varied && random.one_in(3)))) {
            return (count <= pairs).then(|| with_new_edges(edges, nodes, count, random));
        }
        if graph.is_acyclic && nodes == 1 {
            return None;
        }
        let repeats = if is_varied { random.pick(&[0, 20, 60]) } else { 0 };
        while edges.len() < count {
            let (u, v) = if !edges.is_empty() && random.percent(repeats) {
                random.pick(&edges)
            } else {
                (random.below(nodes), random.below(nodes))
            };
            if u != v || !graph.is_acyclic {
                edges.push((u.min(v), u.max(v)));
            }
        }
        Some(edges)
    }
}

/// Adds edges that are neither loops nor there already, until there are `count`.
fn with_new_edges(
    mut edges: Vec<Edge>,
    nodes: usize,
    count: usize,
    random: &mut Random,
) -> Vec<Edge> {
    let mut seen: FxHashSet<Edge> = edges.iter().copied().collect();
    if nodes * (nodes - 1) / 2 <= 2 * count {
        let mut unused: Vec<Edge> = (0..nodes)
            .flat_map(|v| (0..v).map(move |u| (u, v)))
            .filter(|edge| !seen.contains(edge))
            .collect();
        random.shuffle(&mut unused);
        edges.extend(&unused[..count - edges.len()]);
    }
    while edges.len() < count {
        let (u, v) = (random.below(nodes), random.below(nodes));
        if u != v && seen.insert((u.min(v), u.max(v))) {
            edges.push((u.min(v), u.max(v)));
        }
    }
    edges
}
