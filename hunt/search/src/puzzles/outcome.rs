//! What a hunt found, and what it tried.

use std::{collections::BTreeMap, fmt, path::PathBuf, time::Duration};

use gridproof_engine::report::{Counts, PuzzleReport, Report};
use gridproof_oracle_tests::{Layout, Size};

use super::{
    Hunt,
    problem::{Boards, Source},
};
use crate::{
    Limits, Verdict,
    run::Program,
    search::{self, SOLVER, Searched, whole_report},
};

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
    report: Report,
}

impl Outcome {
    pub(super) fn new(
        hunt: &Hunt,
        problem: &Boards,
        program: &Program,
        searched: Searched<Boards>,
        mut tally: Tally,
        interrupted: bool,
    ) -> Self {
        let mut part = searched.report;
        tally.copy_counts(&part);
        (tally.slowest, tally.unfinished) =
            (searched.slowest.map(Timed::new), searched.unfinished.map(Timed::new));

        (part.puzzle, part.arbiter) = (hunt.puzzle.name().into(), problem.reference.name().into());
        (part.generator, part.planned) = (Some(hunt.generator.clone()), hunt.cases);
        for failure in part.failures.iter_mut().filter(|failure| failure.origin.is_none()) {
            failure.generator.clone_from(&hunt.generator);
        }
        let own = part.hunt.get_or_insert_default();
        if let Some(failure) = own.unspecified.as_mut().filter(|failure| failure.origin.is_none()) {
            failure.generator.clone_from(&hunt.generator);
        }
        (own.drawn, own.unscreened.cases) = (tally.drawn, tally.unscreened);
        own.unscreened.wrong.clear();
        if tally.unscreened_failures > 0 {
            own.unscreened.wrong.insert(SOLVER.into(), tally.unscreened_failures);
        }
        own.notes.extend(problem.own_bug.get().cloned());

        Self {
            findings: searched.findings.into_iter().map(Finding::new).collect(),
            unspecified: searched.unspecified.map(Finding::new),
            tally,
            language: program.language,
            limits: program.limits,
            notes: own.notes.clone(),
            interrupted,
            search_time: searched.time,
            report: whole_report(hunt.seed, part, searched.time),
        }
    }

    /// The hunt as a report, in the form that `check` gives too.
    pub fn report(&self) -> &Report {
        &self.report
    }

    /// [`Self::report`] as JSON. All that depends on speed is under `timing`.
    pub fn to_json(&self, _hunt: &Hunt) -> String {
        serde_json::to_string_pretty(&self.report).expect("a report's keys are strings")
    }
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
    /// The answer of the reference, `rules`.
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

impl Finding {
    fn new(search::Refined { trial, source, diagnosis, report }: search::Refined<Boards>) -> Self {
        let program = report.program.unwrap_or_default();
        let rules = || trial.case.puzzle().rules().solve(&trial.case);
        Self {
            verdict: report.kind,
            detail: program.detail,
            expected: trial.expected.unwrap_or_else(rules),
            board: trial.case,
            got: report.got,
            other: program.other,
            stderr: program.stderr,
            sanitizer: program.sanitizer,
            origin: source.origin,
            found_size: source.board.size(),
            case: program.case,
            locally_minimal: report.shrunk,
            mistake: program.mistake.and(diagnosis.named.map(|named| named.mistake)),
            saved: program.saved,
        }
    }
}

/// A planted fault that answers just as the program does.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mistake {
    /// The fault's name as a solver. Two faults in one program are joined by `+`.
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
    /// The longest-running of the cases that an interruption cut off.
    pub unfinished: Option<Timed>,
}

impl Tally {
    /// All the boards that ran.
    pub fn cases(&self) -> u64 {
        self.fixed + self.generated
    }

    /// Counts what a report does not keep.
    pub(super) fn observe(&mut self, source: &Source, failed: bool) {
        if let Origin::Unscreened(_) = source.origin {
            self.unscreened += 1;
            self.unscreened_failures += u64::from(failed);
        }
        self.drawn = self.drawn.max(source.drawn);
        let size = source.board.size();
        *self.sizes.entry((size.rows, size.cols)).or_default() += 1;
    }

    fn copy_counts(&mut self, part: &PuzzleReport) {
        let by_number = |answers: &Counts| {
            answers.iter().filter_map(|(it, &count)| Some((it.parse().ok()?, count))).collect()
        };
        (self.fixed, self.generated) = (part.stored.cases, part.cases);
        self.fixed_failures = part.stored.wrong.values().sum();
        self.generated_failures = part.wrong.values().sum();
        self.fixed_answers = by_number(&part.stored.answers);
        self.generated_answers = by_number(&part.answers);
        if let Some(hunt) = &part.hunt {
            (self.cached, self.sanitized) = (hunt.cached, hunt.sanitized);
            self.verdicts.clone_from(&hunt.verdicts);
        }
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

impl Timed {
    fn new((time, source): (Duration, Source)) -> Self {
        Self { time, size: source.board.size(), origin: source.origin }
    }
}
