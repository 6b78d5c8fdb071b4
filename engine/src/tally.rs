//! The counts of a run of consecutive cases. Its size does not depend on how many there were.

use crate::{Problem, Solver, guard::Fault, pool::Sum};
use fnv::FnvHashMap;
use std::{collections::BTreeMap, fmt::Display, hash::Hash, time::Duration};

/// A failure as it was met, before shrinking.
pub(crate) struct RawFailure<P: Problem> {
    pub index: u64,
    /// The case, or the whole block for a failure that shows only in a batch.
    pub cases: Vec<P::Case>,
    pub batch: Option<[u64; 2]>,
    /// The case is an image of the one with that index.
    pub image: bool,
    pub expected: Option<String>,
    pub fault: Fault,
}

/// One solver's part of a tally.
pub(crate) struct Score<P: Problem> {
    pub ran: u64,
    pub wrong: u64,
    pub images: u64,
    pub wrong_images: u64,
    pub time: Duration,
    pub first: Option<Box<RawFailure<P>>>,
}

impl<P: Problem> Default for Score<P> {
    fn default() -> Self {
        Self { ran: 0, wrong: 0, images: 0, wrong_images: 0, time: Duration::ZERO, first: None }
    }
}

impl<P: Problem> Score<P> {
    pub(crate) fn extend(&mut self, later: Self) {
        self.ran += later.ran;
        self.wrong += later.wrong;
        self.images += later.images;
        self.wrong_images += later.wrong_images;
        self.time += later.time;
        self.first = self.first.take().or(later.first);
    }
}

pub(crate) struct Tally<P: Problem> {
    pub cases: u64,
    pub answers: Counts<P::Answer>,
    pub sizes: Counts<P::Size>,
    pub events: Vec<u64>,
    pub scores: Vec<Score<P>>,
    /// The time spent on making the cases and their images.
    pub generating: Duration,
    /// Nothing after these cases may be counted.
    pub is_last: bool,
    /// The cases were cut short, by a stop, a hang or a crash, where more were wanted.
    pub cut_short: bool,
    /// A hang or a crash ended them.
    pub hung: bool,
}

impl<P: Problem> Tally<P> {
    pub(crate) fn new(solvers: &[Solver<P>]) -> Self {
        Self {
            cases: 0,
            answers: Counts(FnvHashMap::default()),
            sizes: Counts(FnvHashMap::default()),
            events: vec![0; solvers[0].events.len()],
            scores: solvers.iter().map(|_| Score::default()).collect(),
            generating: Duration::ZERO,
            is_last: false,
            cut_short: false,
            hung: false,
        }
    }
}

impl<P: Problem> Sum for Tally<P> {
    fn cases(&self) -> u64 {
        self.cases
    }

    fn is_last(&self) -> bool {
        self.is_last
    }

    fn extend(&mut self, later: Self) {
        self.cases += later.cases;
        self.answers.extend(later.answers);
        self.sizes.extend(later.sizes);
        for (count, more) in self.events.iter_mut().zip(later.events) {
            *count += more;
        }
        for (score, more) in self.scores.iter_mut().zip(later.scores) {
            score.extend(more);
        }
        self.generating += later.generating;
        self.is_last = later.is_last;
        self.cut_short |= later.cut_short;
        self.hung |= later.hung;
    }
}

pub(crate) struct Counts<K>(FnvHashMap<K, u64>);

impl<K: Eq + Hash + Display> Counts<K> {
    pub(crate) fn add(&mut self, key: K, count: u64) {
        *self.0.entry(key).or_default() += count;
    }

    fn extend(&mut self, other: Self) {
        for (key, count) in other.0 {
            self.add(key, count);
        }
    }

    pub(crate) fn by_name(&self) -> BTreeMap<String, u64> {
        let mut named = BTreeMap::new();
        for (key, count) in &self.0 {
            *named.entry(key.to_string()).or_default() += count;
        }
        named
    }
}
