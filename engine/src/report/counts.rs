//! The counts that a puzzle's report keeps apart from those of its main generator.

use super::Counts;
use serde::{Deserialize, Serialize};

/// The counts of the stored cases, on all of which every solver runs.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct StoredReport {
    /// The cases that the run was given, in whichever shard.
    pub planned: u64,
    /// The cases that ran.
    pub cases: u64,
    /// How many had each answer.
    pub answers: Counts,
    /// How many each solver failed, for those that failed any.
    pub wrong: Counts,
}

/// The counts of an [aimed generator](crate::Campaign::aimed)'s cases.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct AimedReport {
    /// The generator's name.
    pub generator: String,
    /// The cases asked of all shards together, unless the run was only timed.
    pub planned: Option<u64>,
    /// The cases that ran.
    pub cases: u64,
    /// How many had each answer.
    pub answers: Counts,
    /// How many each solver ran on.
    pub solvers: Counts,
    /// How many each solver failed, for those that failed any.
    pub wrong: Counts,
}

/// The counts of the cases' [images](crate::Generator::with_images).
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct ImageReport {
    /// How many each solver ran on, for those that ran on any.
    pub solvers: Counts,
    /// How many each solver failed. After one, it gets no more images of that case.
    pub wrong: Counts,
}

impl ImageReport {
    pub(crate) fn add(&mut self, solvers: &Counts, wrong: &Counts) {
        add_counts(&mut self.solvers, solvers);
        add_counts(&mut self.wrong, wrong);
    }
}

pub(super) fn add_counts(whole: &mut Counts, part: &Counts) {
    for (name, &more) in part {
        let count = whole.entry(name.clone()).or_default();
        *count = count.saturating_add(more);
    }
}
