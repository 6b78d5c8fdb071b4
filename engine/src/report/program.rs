//! What a report adds where the solver is a program in a process of its own.

use super::{Counts, Failure, Kind};
use serde::{Deserialize, Serialize};
use std::{collections::BTreeMap, path::PathBuf, time::Duration};

/// What a hunt adds to its [`PuzzleReport`](super::PuzzleReport).
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct HuntReport {
    /// The source's language. A command has none.
    pub language: Option<String>,
    /// What the program could use on one case.
    pub limits: LimitsReport,
    /// The cases that were generated, from which those that ran were picked.
    pub drawn: u64,
    /// The generated cases that were taken as they came, which give the fairer failure rate.
    pub unscreened: UnscreenedReport,
    /// Runs of the sanitizer build. They repeat cases that are counted elsewhere.
    pub sanitized: u64,
    /// Failures of each kind, those of the sanitizer build too.
    pub verdicts: BTreeMap<Kind, u64>,
    /// A difference on a case that the statement is silent about. It is no fault.
    pub unspecified: Option<Failure>,
    /// Things that the user may want to know, none of them a fault.
    pub notes: Vec<String>,
    /// The stored cases that came from the cache.
    #[serde(default)]
    pub cached: u64,
    /// Cases that were put off because they were slow, or were like slow ones, and never ran.
    #[serde(default)]
    pub put_off: u64,
    /// Cases that the reference could not finish. The program was only timed on them.
    #[serde(default)]
    pub uncompared: u64,
    /// Generated inputs that were left out as illegal.
    #[serde(default)]
    pub filtered: u64,
    /// The generated cases whose output was judged.
    #[serde(default)]
    pub compared: u64,
    /// Whether those are too few for a pass to mean much.
    #[serde(default)]
    pub few_compared: bool,
    /// Generated inputs that had run before, and so did not run again.
    #[serde(default)]
    pub repeats: u64,
    /// Whether the search ended because no new input turned up.
    #[serde(default)]
    pub exhausted: bool,
    /// Cases on which the program differed from a reference that had undefined behaviour there,
    /// though it had finished a larger input.
    #[serde(default)]
    pub undecided: u64,
    /// How far each name of the input's spec got.
    #[serde(default)]
    pub reach: Vec<NameReach>,
    /// What could not be tested for lack of a file, and which file would let it.
    #[serde(default)]
    pub untested: Option<String>,
    /// The sizes of the smallest case and of the largest. JSON has `sizes` instead.
    #[serde(skip)]
    pub size_range: Option<[String; 2]>,
    /// The case that took the most processor time. JSON has its time under `timing`.
    #[serde(skip)]
    pub slowest: Option<TimedCase>,
    /// The longest-running of the cases that an interruption cut off.
    #[serde(skip)]
    pub unfinished: Option<TimedCase>,
}

impl HuntReport {
    /// Where a problem has too many different answers to count, the key under `answers` for the rest.
    pub const OTHER_ANSWERS: &str = "(others)";
}

/// The values that one name of a spec has had. Each range is its least value and its greatest, as
/// text, since a reader of JSON may round a long number.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct NameReach {
    /// The name, or `bytes` for the length of a generator's inputs.
    pub name: String,
    /// What the spec allows.
    pub allowed: Option<[String; 2]>,
    /// In the cases whose output was judged.
    pub compared: Option<[String; 2]>,
    /// In the cases on which only a crash or a limit could show.
    pub only_run: Option<[String; 2]>,
}

/// What a program may use on one case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LimitsReport {
    /// Processor time.
    pub seconds: f64,
    /// Memory.
    pub bytes: u64,
}

/// The counts of the generated cases that no screening picked.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct UnscreenedReport {
    /// The cases that ran.
    pub cases: u64,
    /// How many each solver failed, for those that failed any.
    pub wrong: Counts,
}

/// A case, and how long a program ran on it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct TimedCase {
    /// Processor time.
    pub time: Duration,
    /// Where the case came from, and its size.
    pub case: String,
}

/// What a program's [`Failure`] adds. All that the program wrote may hold control characters.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ProgramFailure {
    /// The place of the case in the order of the search, from 1.
    pub case: u64,
    /// What there is to add to the verdict: the first difference, the fault of format, the signal.
    pub detail: Option<String>,
    /// For [`Kind::Unstable`], what another run did.
    pub other: Option<String>,
    /// What a function printed, which is not judged.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub printed: String,
    /// The program's standard error.
    pub stderr: String,
    /// What the sanitizer build reports on this input, if anything.
    pub sanitizer: Option<String>,
    /// The planted fault whose answers the program shares, or two of them joined by `+`.
    pub mistake: Option<String>,
    /// Where the case came from, in words.
    #[serde(default)]
    pub found_on: String,
    /// The size of the input as it is shown.
    #[serde(default)]
    pub size: String,
    /// The limit that was passed, such as `2 s`.
    #[serde(default)]
    pub limit: Option<String>,
    /// The message of the problem's checker.
    #[serde(default)]
    pub checker: Option<String>,
    /// What the program and the interactor said to each other, in an interactive problem.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub dialogue: Option<String>,
    /// Sentences on the likely cause, and on what to try.
    #[serde(default)]
    pub hints: Vec<String>,
    /// How many runs went into shrinking it.
    #[serde(skip)]
    pub shrinking_runs: u64,
    /// How long that took. JSON has it under `timing`.
    #[serde(skip)]
    pub shrinking: Duration,
    /// Where this machine's cache keeps the input.
    #[serde(skip)]
    pub saved: Option<PathBuf>,
}

/// What `check` adds to the [`PuzzleReport`](super::PuzzleReport) of a problem's folder.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct FolderReport {
    /// The folder, as it was named.
    pub path: String,
    /// Whether the folder fell to another shard, so that nothing here ran.
    pub elsewhere: bool,
    /// Why the problem itself is broken, if it is.
    pub broken: Option<String>,
    /// Whether that is because a part does not build.
    pub build_failed: bool,
    /// What every input was held to, if anything.
    pub validator: Option<String>,
    /// Cases that the reference could not finish.
    pub uncompared: u64,
    /// Programs that did not run, since their language is not one that can be built.
    pub skipped: Vec<String>,
    /// Each program that is known to be wrong, and the failure that caught it, if one did.
    pub rejected: BTreeMap<String, Option<Failure>>,
    /// Things that the user may want to know, none of them a fault.
    pub notes: Vec<String>,
}

impl FolderReport {
    /// The programs that are known to be wrong, and that passed every case.
    pub fn uncaught(&self) -> impl Iterator<Item = &str> {
        self.rejected.iter().filter(|(_, caught)| caught.is_none()).map(|(name, _)| name.as_str())
    }
}
