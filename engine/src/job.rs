//! One generator's cases, and how to run them.

use crate::{Generator, Problem, Solver};
use std::{ops::Range, time::Duration};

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
    pub timeout: Duration,
}

pub(crate) struct Known<P: Problem> {
    /// Each stored case's answer, if it has one.
    pub answers: Vec<Option<P::Answer>>,
    /// The index after each block.
    pub block_ends: Vec<u64>,
}
