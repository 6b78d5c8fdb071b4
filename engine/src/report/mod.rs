//! The report of a run, as it stands in JSON, and the merging of shards' reports.
//!
//! Only [`Report::timing`] differs between two runs with the same settings. Fields are only ever
//! added, and a reader ignores those that it does not know.

mod assertion;
mod counts;
mod difference;
mod kind;
mod merge;
mod program;
mod shard;

pub use counts::{AimedReport, ImageReport, StoredReport};
pub use kind::Kind;
pub use merge::{MergeError, merge};
pub use program::{
    FolderReport, HuntReport, LimitsReport, NameReach, ProgramFailure, TimedCase, UnscreenedReport,
};
pub use shard::Shard;

pub(crate) use difference::abridged;

use counts::add_counts;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

/// The version of the JSON format.
pub const FORMAT: u32 = 1;

/// The `generator` of a failure on a stored case.
pub const STORED: &str = "stored";

/// The `command` of the report that a `compare` test writes.
pub const COMPARE: &str = "compare";

/// Counts by name.
pub type Counts = BTreeMap<String, u64>;

/// A whole run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Report {
    /// The version of this format.
    pub format: u32,
    /// The command that ran, such as `check` or `exhaust`.
    #[serde(default)]
    pub command: String,
    /// The version of gridproof that ran.
    #[serde(default)]
    pub version: String,
    /// The commit that was tested, if it is known, with `-dirty` if its files had been changed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub commit: Option<String>,
    /// The seed of the generators.
    pub seed: u64,
    /// Which part of the cases ran.
    pub shard: Shard,
    /// False if the run was cut short. Stopping at a first failure is not that.
    pub complete: bool,
    /// Seconds spent on each puzzle. A merged report adds up those of its shards.
    #[serde(default)]
    pub timing: BTreeMap<String, f64>,
    /// One part for each puzzle that was started.
    pub puzzles: Vec<PuzzleReport>,
}

impl Report {
    /// A complete report with no puzzles yet.
    pub fn new(command: &str, seed: u64, shard: Shard) -> Self {
        let command = command.into();
        let version = env!("CARGO_PKG_VERSION").into();
        Self {
            format: FORMAT,
            command,
            version,
            commit: None,
            seed,
            shard,
            complete: true,
            timing: BTreeMap::new(),
            puzzles: vec![],
        }
    }

    /// Adds a puzzle's part.
    pub fn push(&mut self, puzzle: PuzzleReport, seconds: f64) {
        self.complete &= puzzle.complete;
        // Two folders may have one name, or that of a built-in puzzle.
        let key = puzzle.folder.as_ref().map_or(&puzzle.puzzle, |folder| &folder.path);
        self.timing.insert(key.clone(), (seconds * 1000.0).round() / 1000.0);
        self.puzzles.push(puzzle);
    }

    /// Whether any solver failed.
    pub fn has_failures(&self) -> bool {
        self.puzzles.iter().any(|puzzle| !puzzle.failures.is_empty())
    }

    /// Whether any solver's answer was compared with a reference's. A run with no case has no
    /// failure, and nor has one with a single solver.
    pub fn has_comparisons(&self) -> bool {
        self.puzzles.iter().any(PuzzleReport::has_comparisons)
    }
}

/// One puzzle's part of a run. The counts are of the main generator's cases, except under `stored`,
/// `aimed` and `images`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[must_use = "the report may hold a failure: call `assert_agree`, or read it"]
#[non_exhaustive]
pub struct PuzzleReport {
    /// The puzzle's name.
    pub puzzle: String,
    /// The generator's name, if any cases were to be generated.
    #[serde(default)]
    pub generator: Option<String>,
    /// The seed of a `compare` test, since each has its own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seed: Option<u64>,
    /// The sizes that the run was held to, if it was.
    #[serde(default)]
    pub only_sizes: Vec<String>,
    /// The solver whose answers count as right.
    #[serde(default)]
    pub arbiter: String,
    /// The cases asked of all shards together, unless the run was only timed.
    #[serde(default)]
    pub planned: Option<u64>,
    /// For each solver but the reference, the `n` of "runs on one case in `n`".
    #[serde(default)]
    pub shares: Counts,
    /// The seconds after which a call counted as a hang.
    #[serde(default)]
    pub case_timeout: f64,
    /// Whether a hang or a crash ended this puzzle.
    #[serde(default)]
    pub hung: bool,
    /// False if this puzzle was cut short.
    #[serde(default)]
    pub complete: bool,
    /// The cases that ran.
    pub cases: u64,
    /// How many had each answer.
    pub answers: Counts,
    /// How many each solver ran on.
    pub solvers: Counts,
    /// How many each solver failed, for those that failed any.
    pub wrong: Counts,
    /// The stored cases.
    #[serde(default)]
    pub stored: StoredReport,
    /// The cases of each aimed generator.
    #[serde(default)]
    pub aimed: Vec<AimedReport>,
    /// The images of all generated cases, aimed ones included.
    #[serde(default)]
    pub images: ImageReport,
    /// For each solver that is one back end of several, that back end's name.
    #[serde(default)]
    pub backends: BTreeMap<String, String>,
    /// On how many the reference met each rule event.
    #[serde(default)]
    pub events: Counts,
    /// For some events, the least share of the cases that must have them, from 0 to 1.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub required: BTreeMap<String, f64>,
    /// How many had each size.
    #[serde(default)]
    pub sizes: Counts,
    /// For each solver that failed, its first failure.
    pub failures: Vec<Failure>,
    /// What `hunt` adds. In JSON its fields stand among these.
    #[serde(flatten)]
    pub hunt: Option<HuntReport>,
    /// What `check` adds for a problem's folder.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub folder: Option<FolderReport>,
}

impl PuzzleReport {
    /// A complete part with no cases yet.
    pub fn new(puzzle: &str) -> Self {
        Self { puzzle: puzzle.into(), complete: true, ..Self::default() }
    }

    /// How many cases each solver failed, of every kind.
    pub fn all_wrong(&self) -> Counts {
        let mut wrong = self.wrong.clone();
        let aimed = self.aimed.iter().map(|aimed| &aimed.wrong);
        for more in aimed.chain([&self.stored.wrong, &self.images.wrong]) {
            add_counts(&mut wrong, more);
        }
        wrong
    }

    /// Sorts the failures in the order in which their cases run, and drops all but each solver's first.
    pub(crate) fn keep_first_failures(&mut self) {
        self.failures.sort_by_key(|failure| {
            let aimed = self.aimed.iter().position(|aimed| aimed.generator == failure.generator);
            (failure.generator != STORED, aimed, failure.index, failure.solver.clone())
        });
        let mut seen = BTreeSet::new();
        self.failures.retain(|failure| seen.insert(failure.solver.clone()));
    }
}

/// A counterexample.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Failure {
    /// The solver that failed.
    pub solver: String,
    /// How it failed.
    pub kind: Kind,
    /// The generator of the case on which it was found, or [`STORED`].
    pub generator: String,
    /// That case's index.
    pub index: u64,
    /// Whether it was found on an image of that case, and not on the case itself.
    #[serde(default)]
    pub image: bool,
    /// That case's name, if it was a stored one.
    #[serde(default)]
    pub origin: Option<String>,
    /// That case's size.
    #[serde(default)]
    pub found_size: Option<String>,
    /// Whether `input` has been through the shrinker.
    #[serde(default)]
    pub shrunk: bool,
    /// If it shows only in a batch, the indices of the batch's first and last cases. Then `input`
    /// holds them all end to end, and `expected` and `got` their answers with spaces between.
    #[serde(default)]
    pub batch: Option<[u64; 2]>,
    /// The failing case.
    pub input: String,
    /// The right answer, unless it is the reference that gave none.
    pub expected: Option<String>,
    /// The solver's answer, or what happened instead.
    pub got: String,
    /// Every solver's answer to `input`. Empty for a hang or a batch.
    #[serde(default)]
    pub answers: BTreeMap<String, String>,
    /// The thresholds with which the solver ran on `input`, if it draws them for each case.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub thresholds: BTreeMap<String, usize>,
    /// What else the reader should know, such as that shrinking stopped early.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub remarks: Vec<String>,
    /// The command that runs a `compare` test on this case again.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub test_command: Option<String>,
    /// What a program's failure adds. In JSON its fields stand among these.
    #[serde(flatten)]
    pub program: Option<ProgramFailure>,
}
