//! What a hunt found, and what it tried.

use std::{collections::BTreeMap, fmt, path::PathBuf, time::Duration};

use gridproof_oracle_tests::{Layout, Size};

use crate::{Limits, Verdict};

/// The result of a hunt.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Outcome {
    /// The ways in which the program failed. Without `keep_going`, one at most.
    pub findings: Vec<Finding>,
    /// A difference on a board that the statement is silent about. It is no fault.
    pub unspecified: Option<Finding>,
    /// The cases that ran, before any shrinking.
    pub tally: Tally,
    /// The source's language. A command has none.
    pub language: Option<&'static str>,
    /// The limits that the program ran under.
    pub limits: Limits,
    /// Things that the user may want to know, none of them a fault.
    pub notes: Vec<String>,
    /// Whether the caller stopped the hunt.
    pub interrupted: bool,
    /// How long the search took, without the build before it and the shrinking after it.
    pub search_time: Duration,
}

/// A board on which the program fails.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Finding {
    /// How it fails.
    pub verdict: Verdict,
    /// What there is to add to the verdict, such as the fault of format or the signal.
    pub detail: Option<String>,
    /// The board.
    pub board: Layout,
    /// The answer of `rules`.
    pub expected: i32,
    /// What the program printed, trimmed. It may hold control characters.
    pub got: String,
    /// For [`Verdict::Unstable`], what it did on another run.
    pub other: Option<String>,
    /// Its standard error. It may hold control characters.
    pub stderr: String,
    /// What the sanitizer build reports on this board, if anything.
    pub sanitizer: Option<String>,
    /// Where the board came from before it was shrunk.
    pub origin: Origin,
    /// That board's size.
    pub found_size: Size,
    /// Its place among the cases that ran, from 1.
    pub case: u64,
    /// Whether shrinking went on until no edit of the board failed in the same way.
    pub locally_minimal: bool,
    /// The planted fault whose answers the program shares, if there is exactly one.
    pub mistake: Option<Mistake>,
    /// Where the cache keeps the board.
    pub saved: Option<PathBuf>,
}

/// A planted fault that answers just as the program does.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mistake {
    /// The fault's name as a solver.
    pub name: String,
    /// What completes "it answers like …".
    pub about: String,
    /// The boards on which the two were compared.
    pub boards: usize,
    /// Those of them on which both are wrong.
    pub wrong: usize,
}

/// Where a board came from.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Origin {
    /// The caller gave it.
    Given,
    /// It broke this program in an earlier hunt.
    Cached,
    /// A sample of the judge's or a regression board, by its name.
    Stored(String),
    /// One of the covering set, which leaves no planted fault and no rule event untried.
    Cover,
    /// One of the largest and slowest boards, by its name.
    Extreme(&'static str),
    /// The generator's board of this index, picked by screening.
    Screened(u64),
    /// The generator's board of this index, taken as it came.
    Unscreened(u64),
}

impl Origin {
    /// The index at which the generator makes this board, if it does.
    pub fn index(&self) -> Option<u64> {
        match *self {
            Self::Screened(index) | Self::Unscreened(index) => Some(index),
            _ => None,
        }
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Given => f.write_str("the given board"),
            Self::Cached => f.write_str("a board that broke it before"),
            Self::Stored(name) => f.write_str(name),
            Self::Cover => f.write_str("a board of the covering set"),
            Self::Extreme(name) => write!(f, "the `{name}` board"),
            Self::Screened(index) | Self::Unscreened(index) => write!(f, "generated board {index}"),
        }
    }
}

/// Counts of the cases that ran.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Tally {
    /// Boards that no generator made: cached, stored, covering and extreme ones.
    pub fixed: u64,
    /// Those of them that came from the cache.
    pub cached: u64,
    /// Generated boards.
    pub generated: u64,
    /// Those of them that were taken as they came.
    pub unscreened: u64,
    /// The boards that were generated to pick those from.
    pub drawn: u64,
    /// Runs of the sanitizer build. They repeat boards that are counted above.
    pub sanitized: u64,
    /// Failures among the fixed boards.
    pub fixed_failures: u64,
    /// Failures among the generated boards.
    pub generated_failures: u64,
    /// Those of them on unscreened boards, which give the fairer rate.
    pub unscreened_failures: u64,
    /// All failures by verdict, those of the sanitizer build too.
    pub verdicts: BTreeMap<Verdict, u64>,
    /// How many fixed boards had each right answer.
    pub fixed_answers: BTreeMap<i32, u64>,
    /// How many generated boards had each right answer.
    pub generated_answers: BTreeMap<i32, u64>,
    /// How many boards had each number of rows and columns.
    pub sizes: BTreeMap<(usize, usize), u64>,
    /// The case that took the most processor time.
    pub slowest: Option<Timed>,
    /// The longest-running of the cases that were cut off when the search ended.
    pub unfinished: Option<Timed>,
}

impl Tally {
    /// All the boards that ran.
    pub fn cases(&self) -> u64 {
        self.fixed + self.generated
    }
}

/// A case, and how long it ran.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Timed {
    /// Processor time.
    pub time: Duration,
    /// The board's size.
    pub size: Size,
    /// Where the board came from.
    pub origin: Origin,
}
