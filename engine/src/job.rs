//! One generator's cases in a campaign, and how they are divided into blocks.

use crate::{Generator, Problem, Solver, rng::scramble};
use std::ops::Range;

/// Blocks are 1 to this many cases long, which passes every lane count and a word's 64 bits.
const LONGEST_BLOCK: u64 = 70;

/// What to run, shared by every worker.
pub(crate) struct Job<P: Problem> {
    pub problem: P,
    /// The reference is first.
    pub solvers: Vec<Solver<P>>,
    pub generator: Generator<P>,
    /// How many cases all shards have together.
    pub total: u64,
    /// This shard's cases.
    pub range: Range<u64>,
    /// Set for stored cases, of which no solver skips any.
    pub known: Option<Known<P>>,
    pub keep_going: bool,
}

pub(crate) struct Known<P: Problem> {
    /// Each stored case's answer, if it has one.
    pub answers: Vec<Option<P::Answer>>,
    /// The index after each block.
    pub block_ends: Vec<u64>,
}

impl<P: Problem> Job<P> {
    /// The index after the block that begins at `start`.
    pub(crate) fn block_end(&self, start: u64) -> u64 {
        match &self.known {
            Some(Known { block_ends, .. }) => {
                block_ends[block_ends.partition_point(|&end| end <= start)]
            }
            None => start.saturating_add(1 + scramble(start) % LONGEST_BLOCK),
        }
    }
}
