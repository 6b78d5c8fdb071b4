//! Trees on the nodes `0..n`.

use super::catalogue::TreeShape;
use crate::random::Random;

/// The parent of each of the nodes `1..nodes`, which is always a lower node. If the shape has a
/// degree, a depth or a number of legs to choose, that is often within one of `constant`.
pub fn parents(shape: TreeShape, nodes: usize, constant: i64, random: &mut Random) -> Vec<usize> {
    let setting = if (2..nodes as i64).contains(&constant) && !random.one_in(3) {
        constant as usize - 1 + random.below(3)
    } else {
        2 + random.scaled(nodes as i128 * 2 / 3) as usize
    };
    let parent = |node: usize| match shape {
        TreeShape::Random => random.below(node),
        TreeShape::Path => node - 1,
        TreeShape::Star => 0,
        TreeShape::Binary => (node - 1) / 2,
        TreeShape::Caterpillar => (node - 1) / 2 * 2,
        TreeShape::Broom => (node - 1).min(setting),
        TreeShape::Spider => node.saturating_sub(setting),
        TreeShape::Branching => (node - 1) / setting,
        TreeShape::Deep => node - 1 - random.below(node.min(3)),
    };
    (1..nodes).map(parent).collect()
}
