//! Every style that a case may draw, with its weight and the mistake that it aims at.
//!
//! Each line has a name, a weight, and the mistake in a program that such inputs tend to expose. A
//! style of weight 0 is never drawn at random: other code picks it by name.

use crate::random::Random;

macro_rules! styles {
    ($($(#[$about:meta])* $kind:ident { $($style:ident $weight:literal $aim:literal)* })*) => {$(
        $(#[$about])*
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub enum $kind {
            $(#[doc = $aim] $style,)*
        }

        impl $kind {
            pub fn draw(random: &mut Random) -> Self {
                random.weighted(&[$((Self::$style, $weight)),*])
            }
        }
    )*};
}

styles! {
    /// How the sizes of a case are chosen.
    Sizes {
        Tiny        22 "An empty list, one row, one node: the loop that never runs."
        Small       39 "Any wrong idea, on an input that a brute force can finish."
        Dozens      10 "State that builds up over many operations; a mask of 32 or 64 bits."
        Middle       7 "A block, a buffer or a cut-off that the samples never fill."
        Even         2 "A mistake that needs all sizes large and alike."
        Heavy        6 "As `Even`, with the largest values: a total that outgrows its infinity."
        Lopsided     5 "Rows and columns mixed up; a large graph with few edges."
        Dense        4 "A size at the most that the others allow: a complete graph, K = N."
        Constant     5 "A size next to a number in the source: `keeps the best 20`."
        Limits       0 "An array that is too short, deep recursion, slow code."
        Uniform      0 "Nothing: it is the baseline that the others are measured against."
    }

    /// How far from zero the values of a name may lie.
    Reach {
        Tiny        22 "Ties, zeros, and equal values of different names."
        Small       22 "Any wrong idea, with numbers that a brute force can count up to."
        LikeSizes    8 "Values that are used as indices, or compared with a size."
        Middle      18 "A table or a search that stops too early."
        Limit       24 "Overflow, lost precision, and an infinity that is too small."
        Constant     6 "A value next to a number in the source: `stops at 452`."
        Nothing      0 "A special case at zero, or at the value nearest to it."
        Least        0 "A special case at the lower bound."
    }

    /// Which of the values within reach a column takes.
    Window {
        Uniform     40 "Arithmetic that breaks on most large numbers."
        OneSign      3 "A maximum that starts at zero."
        High         7 "A sum or a product that overflows."
        Low          3 "A sum or a product that overflows below zero."
        Narrow       6 "Large values that are equal or next to each other."
        Scaled       8 "Values of very different lengths: comparing them as text, padding."
        Extremes     7 "A bound that is off by one; a sentinel that is also a value."
        Round       10 "A root or a logarithm in floating point; a carry."
        Digits       4 "Digits that repeat or mirror, which a random number lacks."
        Multiples    4 "A common divisor, which random numbers lack."
        Constant     4 "A value that the source treats as a special case."
        Pool         8 "A key that comes again: a stale entry, a second insertion."
        Few          0 "Matches and repeats in a string, which a large alphabet lacks."
    }

    /// How the values of a column follow each other.
    Order {
        Any         50 "Any mistake that shows without a special order."
        Equal        3 "Ties everywhere."
        OneChange    4 "One letter with one exception: a scan that misses it, or starts again."
        Mostly       6 "A majority, or a rare value."
        Runs         5 "The end of a run, and the last run."
        Periodic     4 "Borders and overlapping matches."
        Mirrored     4 "Palindromes, and their middle."
        Balanced     3 "Matched brackets: a stack that is never deep, or never empty."
        Ascending    3 "The best or the worst case of a greedy choice, with ties."
        Descending   3 "As for `Ascending`, in the opposite direction."
        OneSwap      2 "Nearly sorted: a check that stops at the first inversion."
        Mountain     2 "One peak: a monotonic stack, a ternary search."
        Progression  2 "Equal steps."
        Distinct     3 "Code that is right only where values repeat."
        Increasing   3 "A tree that is not balanced, a bad pivot."
        Decreasing   3 "As for `Increasing`, in the opposite direction."
    }

    /// How a string or a column resembles an earlier one.
    Echo {
        Same         8 "A name that comes again; a pattern that does occur."
        OneChange    4 "A near match that is taken for a match."
        Shuffled     3 "The same values in another order."
        Reversed     1 "A match that is read from the wrong end."
        Rotated      1 "A match that wraps around."
    }

    /// The shape of a tree.
    TreeShape {
        Random       6 "Any mistake that shows without a special shape."
        Path         3 "Deep recursion."
        Star         2 "Work that is quadratic in a degree."
        Binary       2 "Many subtrees of one size."
        Caterpillar  2 "A long path with a leaf on each node."
        Broom        2 "A path that ends in a star: both depth and degree."
        Spider       2 "Legs of one length: ties for the diameter."
        Branching    2 "A degree next to a number in the source."
        Deep         2 "Long branches that fork."
    }

    /// Where the edges of a graph lie, beyond those that connect it.
    GraphShape {
        Random       6 "Any mistake that shows without a special shape."
        Spanned      6 "A tree with a few more edges: bridges, long distances."
        Forest       2 "Code that looks at one component only."
        Cycle        2 "One long cycle."
        Bipartite    2 "No odd cycle, which a random graph nearly always has."
        Clique       2 "A dense core beside a sparse rest."
        Islands      2 "Several dense components."
        Complement   2 "A dense graph whose missing edges form a tree."
    }

    /// The walls of a grid.
    Picture {
        Noise        6 "Any mistake that shows among random walls, at any density."
        Maze         2 "A single long path between any two cells."
        Corridors    1 "The longest path that a grid can have."
        Walk         1 "One open region with dead ends."
        Rooms        1 "Rectangles, and their corners."
        Chequered    1 "The most components, and cells that touch only at a corner."
    }
}
