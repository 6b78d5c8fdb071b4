//! One generator's cases in a campaign, and how a worker goes through them in blocks.

use crate::{Generator, Problem, Solver, block::Worker, pool::Chunks, rng::scramble, tally::Tally};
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
    /// One worker's whole life.
    pub(crate) fn work(&self, chunks: &mut Chunks<Tally<P>>) {
        let mut worker = Worker::new(self, chunks.heartbeat);
        chunks.each(|chunk, chunks| {
            let mut tally = Tally::new(&self.solvers);
            let mut start = chunk.start;
            let end = chunk.end.min(self.total);
            while start < end.min(self.range.end) && !tally.is_last && !tally.cut_short {
                let block = start..self.block_end(start).min(end);
                start = block.end;
                if block.end > self.range.start {
                    worker.run(block, &mut tally, || chunks.must_stop());
                }
            }
            tally
        });
    }

    fn block_end(&self, start: u64) -> u64 {
        match &self.known {
            Some(Known { block_ends, .. }) => {
                block_ends[block_ends.partition_point(|&end| end <= start)]
            }
            None => start.saturating_add(1 + scramble(start) % LONGEST_BLOCK),
        }
    }
}
