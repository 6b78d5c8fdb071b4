//! Disjoint sets, for the connected components of a graph.

/// Disjoint sets of the numbers `0..count`. The root of a set is its least member.
pub struct UnionFind(Vec<usize>);

impl UnionFind {
    pub fn new(count: usize) -> Self {
        Self((0..count).collect())
    }

    pub fn root(&mut self, mut member: usize) -> usize {
        while self.0[member] != member {
            self.0[member] = self.0[self.0[member]];
            member = self.0[member];
        }
        member
    }

    /// Merges the sets of `a` and `b`, and returns whether they were different sets.
    pub fn join(&mut self, a: usize, b: usize) -> bool {
        let a = self.root(a);
        let b = self.root(b);
        self.0[a.max(b)] = a.min(b);
        a != b
    }
}
