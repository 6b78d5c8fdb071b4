//! Edges for trees and graphs. They are made on the nodes `0..n`, each from a lower node to a
//! higher one, which keeps a directed graph acyclic, and are then given labels and shuffled.

use super::{
    Builder, Built,
    catalogue::{GraphShape, Sizes, TreeShape},
    edges::{Edge, Edges},
    style::Theme,
    tree::parents,
};
use crate::{
    error::Place,
    model::{Graph, Range, Relation, VarId},
    table::Table,
};

impl Builder<'_> {
    pub(super) fn graph(&mut self, graph: &Graph, place: Place, table: &mut Table) -> Built<()> {
        let (Ok(first), Ok(last)) =
            (graph.first.value(&self.values), graph.last.value(&self.values))
        else {
            return Err(place);
        };
        let all = Range::new(first, last);
        let count = table.len;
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
            labels[0] = first as i64;
            labels[nodes - 1] = last as i64;
        }
        // `flips` is the percentage of edges that are written backwards. In a tree, no node is the
        // higher end of two edges, so a `distinct` end holds if it always gets the higher node.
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
        let ascends = is_ordered(from, to);
        let descends = is_ordered(to, from);
        for (row, (u, v)) in edges.into_iter().enumerate() {
            let is_flipped =
                if ascends || descends { (u > v) == ascends } else { self.random.percent(flips) };
            let (u, v) = if is_flipped { (v, u) } else { (u, v) };
            table.column_mut(self.model, from).set(row, u);
            table.column_mut(self.model, to).set(row, v);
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
        let (shape, tree) = match self.plan.theme {
            _ if self.plan.sizes == Sizes::Uniform => (GraphShape::Random, TreeShape::Random),
            Theme::Fixed(_, tree) => (GraphShape::Spanned, tree),
            _ => match GraphShape::draw(random) {
                GraphShape::Cycle if !graph.is_tree => (GraphShape::Cycle, TreeShape::Path),
                shape => (shape, TreeShape::draw(random)),
            },
        };
        let parents = parents(tree, nodes, self.plan.constant, random);
        if graph.is_tree && parents.len() == count {
            return Some(parents.into_iter().zip(1..).collect());
        }
        let mut edges = Edges::new(nodes, count);
        let is_spanned = matches!(shape, GraphShape::Spanned | GraphShape::Cycle);
        if graph.is_connected || is_spanned || shape == GraphShape::Forest {
            // A cycle needs one edge to close it.
            let spare = usize::from(shape == GraphShape::Cycle && !graph.is_connected);
            for (node, &parent) in (1..).zip(&parents).take(count - spare) {
                if graph.is_connected || is_spanned || !random.one_in(3) {
                    edges.offer(parent, node);
                }
            }
        }
        if shape == GraphShape::Cycle && !graph.is_acyclic {
            edges.close_cycle();
        }
        edges.shape(shape, &parents, random);
        let has_room = count <= edges.pairs();
        let list = &self.model.lists[self.model.vars[graph.ends[0]].list];
        let is_distinct = list.keys().next().is_some();
        if graph.is_simple || (has_room && (is_distinct || (is_varied && random.one_in(3)))) {
            return has_room.then(|| edges.into_simple(random));
        }
        if graph.is_acyclic && nodes == 1 {
            return None;
        }
        let copies = if is_varied { random.pick(&[0, 20, 60]) } else { 0 };
        Some(edges.into_any(copies, !graph.is_acyclic, random))
    }
}
