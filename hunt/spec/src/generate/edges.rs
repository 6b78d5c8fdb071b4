//! The edges of a graph on the nodes `0..n`, in the shapes of the catalogue.

use super::catalogue::GraphShape;
use crate::random::Random;
use rustc_hash::FxHashSet;

pub type Edge = (usize, usize);

/// A graph under construction. Each edge runs from a lower node to a higher one, but for the one
/// that closes a cycle.
pub struct Edges {
    nodes: usize,
    wanted: usize,
    list: Vec<Edge>,
    seen: FxHashSet<Edge>,
}

impl Edges {
    pub fn new(nodes: usize, wanted: usize) -> Self {
        let seen = FxHashSet::with_capacity_and_hasher(wanted, Default::default());
        Self { nodes, wanted, list: Vec::with_capacity(wanted), seen }
    }

    pub fn pairs(&self) -> usize {
        self.nodes * (self.nodes - 1) / 2
    }

    fn is_full(&self) -> bool {
        self.list.len() == self.wanted
    }

    /// Adds an edge if one is still wanted, unless this is a loop or a duplicate.
    pub fn offer(&mut self, u: usize, v: usize) {
        let edge = (u.min(v), u.max(v));
        if !self.is_full() && u != v && self.seen.insert(edge) {
            self.list.push(edge);
        }
    }

    /// Adds as many edges as the shape has room for. `parents` is a tree on the nodes. A bipartite
    /// graph takes its two sides from that tree, and a complement has none of its edges.
    pub fn shape(&mut self, shape: GraphShape, parents: &[usize], random: &mut Random) {
        let nodes = self.nodes;
        match shape {
            GraphShape::Random | GraphShape::Spanned | GraphShape::Forest | GraphShape::Cycle => {}
            GraphShape::Bipartite => {
                let mut sides = vec![false; nodes];
                for (node, &parent) in (1..).zip(parents) {
                    sides[node] = !sides[parent];
                }
                self.scatter(random, |u, v| sides[u] != sides[v]);
            }
            GraphShape::Clique => {
                for (u, v) in all_pairs(nodes).take(self.wanted) {
                    self.offer(u, v);
                }
            }
            GraphShape::Islands => {
                let size = nodes.div_ceil(2 + random.below(3));
                self.scatter(random, |u, v| u / size == v / size);
            }
            GraphShape::Complement => self.scatter(random, |u, v| parents.get(v - 1) != Some(&u)),
        }
    }

    /// Closes the path that the edges so far form, with an edge from its last node back to node 0.
    pub fn close_cycle(&mut self) {
        let last = self.list.len();
        if last > 1 && last < self.nodes && !self.is_full() && self.seen.insert((0, last)) {
            self.list.push((last, 0));
        }
    }

    /// Adds random new edges for which `passes` is true. It is called with the lower node first.
    fn scatter(&mut self, random: &mut Random, passes: impl Fn(usize, usize) -> bool) {
        if self.is_full() {
            return;
        }
        let is_dense = self.pairs() <= 4 * self.wanted;
        if is_dense {
            let mut pairs: Vec<Edge> =
                all_pairs(self.nodes).filter(|&(u, v)| passes(u, v)).collect();
            random.shuffle(&mut pairs);
            for (u, v) in pairs {
                self.offer(u, v);
            }
            return;
        }
        for _ in 0..8 * self.wanted {
            let u = random.below(self.nodes);
            let v = random.below(self.nodes);
            if u != v && passes(u.min(v), u.max(v)) {
                self.offer(u, v);
            }
            if self.is_full() {
                return;
            }
        }
    }

    /// Fills up with edges that are neither loops nor there already. There must be room for them.
    pub fn into_simple(mut self, random: &mut Random) -> Vec<Edge> {
        while !self.is_full() {
            self.scatter(random, |_, _| true);
        }
        self.list
    }

    /// Fills up with any edges, of which `copies` percent repeat an earlier edge.
    pub fn into_any(mut self, copies: usize, has_loops: bool, random: &mut Random) -> Vec<Edge> {
        while !self.is_full() {
            let u = random.below(self.nodes);
            let v = random.below(self.nodes);
            if !self.list.is_empty() && random.percent(copies) {
                self.list.push(random.pick(&self.list));
            } else if u != v || has_loops {
                self.list.push((u.min(v), u.max(v)));
            }
        }
        self.list
    }
}

fn all_pairs(nodes: usize) -> impl Iterator<Item = Edge> {
    (0..nodes).flat_map(|v| (0..v).map(move |u| (u, v)))
}
