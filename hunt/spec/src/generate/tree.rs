//! The shapes of trees, on the nodes `0..n`.

use crate::random::Random;

#[derive(Clone, Copy, PartialEq)]
pub enum TreeShape {
    Random,
    Path,
    Star,
    Binary,
    /// A path with a leaf on each node.
    Caterpillar,
    /// A path that ends in a star.
    Broom,
    /// Each node hangs from one of the last three.
    Deep,
}

impl TreeShape {
    pub fn draw(random: &mut Random) -> Self {
        use TreeShape::*;
        random.pick(&[Random, Random, Random, Path, Path, Star, Binary, Caterpillar, Broom, Deep])
    }

    /// The node that `node` hangs from, which is a lower one.
    pub fn parent(self, node: usize, nodes: usize, random: &mut Random) -> usize {
        match self {
            Self::Random => random.below(node),
            Self::Path => node - 1,
            Self::Star => 0,
            Self::Binary => (node - 1) / 2,
            Self::Caterpillar => (node - 1) / 2 * 2,
            Self::Broom => (node - 1).min(nodes / 2),
            Self::Deep => node - 1 - random.below(node.min(3)),
        }
    }
}
