//! Counts what ran and what did not, and keeps the failures that are worth showing. Its size does
//! not grow with the number of cases.

use std::time::Duration;

use gridproof_engine::report::{Counts, HuntReport, PuzzleReport, TimedCase};

use super::{Goal, Problem, Purpose, Search, Step, Summary, Trial};
use crate::Verdict;

/// The most failures that are kept.
const MOST_CANDIDATES: usize = 4;

/// What became of one turn.
pub(super) enum Record<P: Problem> {
    Ran {
        summary: Summary,
        time: Duration,
        failure: Option<Box<Trial<P>>>,
        /// Whether the failure needs a case that the statement is silent about.
        excused: bool,
    },
    /// It overran its slice, and may get another turn.
    Overran {
        weight: usize,
    },
    /// The problem left the case out.
    Filtered,
    Stopped {
        summary: Summary,
        time: Duration,
    },
}

impl<P: Problem> Record<P> {
    /// The verdict that is held against the program.
    pub fn verdict(&self) -> Option<Verdict> {
        match self {
            Self::Ran { failure: Some(trial), excused: false, .. } => trial.verdict(),
            _ => None,
        }
    }
}

/// What makes two failures different: the verdict, and the way that a wrong answer errs.
pub(super) type FailureKind = (Option<Verdict>, u8);

pub(super) fn kind_of<P: Problem>(problem: &P, trial: &Trial<P>) -> FailureKind {
    (trial.verdict(), problem.direction(trial))
}

/// A confirmed failure that is yet to be shrunk.
pub(super) struct Candidate<P: Problem> {
    pub trial: Trial<P>,
    pub source: P::Source,
    pub number: u64,
    /// The candidates of its kind before it. The first of each kind is kept before any second.
    rank: usize,
}

struct Longest<S> {
    time: Duration,
    source: S,
    size: String,
}

pub(super) struct Totals<P: Problem> {
    pub candidates: Vec<Candidate<P>>,
    /// The first difference that needs a case on which the statement is silent.
    pub unspecified: Option<Candidate<P>>,
    pub put_off: u64,
    counts: PuzzleReport,
    hunt: HuntReport,
    smallest: Option<Summary>,
    largest: Option<Summary>,
    slowest: Option<Longest<P::Source>>,
    unfinished: Option<Longest<P::Source>>,
}

impl<P: Problem> Totals<P> {
    pub fn new(prepared: u64) -> Self {
        let mut counts = PuzzleReport::default();
        counts.stored.planned = prepared;
        Self {
            candidates: Vec::new(),
            unspecified: None,
            put_off: 0,
            counts,
            hunt: HuntReport::default(),
            smallest: None,
            largest: None,
            slowest: None,
            unfinished: None,
        }
    }

    pub fn cases(&self) -> u64 {
        self.counts.cases + self.counts.stored.cases
    }

    pub fn failures(&self) -> u64 {
        self.hunt.verdicts.values().sum()
    }

    pub fn slowest(&self) -> Option<(Duration, P::Source)> {
        self.slowest.as_ref().map(|timed| (timed.time, timed.source.clone()))
    }

    pub fn unfinished(&self) -> Option<(Duration, P::Source)> {
        self.unfinished.as_ref().map(|timed| (timed.time, timed.source.clone()))
    }

    pub fn add(&mut self, search: &Search<P>, step: Step<P::Source>, record: Record<P>) {
        let verdict = record.verdict();
        if let Some(verdict) = verdict {
            *self.hunt.verdicts.entry(verdict).or_default() += 1;
        }
        match record {
            Record::Overran { .. } => {}
            Record::Filtered => self.hunt.filtered += u64::from(!step.sanitized),
            Record::Stopped { summary, time } => {
                keep_longer(&mut self.unfinished, time, &step, &summary);
            }
            Record::Ran { summary, time, failure, excused } => {
                if step.sanitized {
                    self.hunt.sanitized += 1;
                } else {
                    keep_longer(&mut self.slowest, time, &step, &summary);
                    self.count(step.purpose, summary, verdict.map(|_| search.solver));
                }
                if let Some(trial) = failure {
                    self.keep(search.problem, step, *trial, excused);
                }
            }
        }
    }

    fn count(&mut self, purpose: Purpose, summary: Summary, failed: Option<&str>) {
        let PuzzleReport { cases, answers, wrong, stored, sizes, .. } = &mut self.counts;
        let (cases, answers, wrong) = match purpose {
            Purpose::Generated => (cases, answers, wrong),
            _ => (&mut stored.cases, &mut stored.answers, &mut stored.wrong),
        };
        *cases += 1;
        if let Some(solver) = failed {
            add_one(wrong, solver);
        }
        match &summary.answer {
            Some(answer) => count_answer::<P>(answers, answer),
            None => self.hunt.uncompared += 1,
        }
        add_one(sizes, &summary.size_class);
        self.hunt.cached += u64::from(purpose == Purpose::Cached);
        if self.smallest.as_ref().is_none_or(|smallest| summary.weight < smallest.weight) {
            self.smallest = Some(summary.clone());
        }
        if self.largest.as_ref().is_none_or(|largest| summary.weight > largest.weight) {
            self.largest = Some(summary);
        }
    }

    fn keep(&mut self, problem: &P, step: Step<P::Source>, trial: Trial<P>, excused: bool) {
        let kind = kind_of(problem, &trial);
        let rank = self.candidates.iter().filter(|it| kind_of(problem, &it.trial) == kind).count();
        let candidate = Candidate { trial, source: step.source, number: step.number, rank };
        if excused {
            self.unspecified.get_or_insert(candidate);
        } else {
            self.candidates.push(candidate);
            self.candidates.sort_by_key(|candidate| candidate.rank);
            self.candidates.truncate(MOST_CANDIDATES);
        }
    }

    /// The counts as a report, which the problem has yet to put its names on.
    pub fn into_report(self, search: &Search<P>, found: bool) -> PuzzleReport {
        let Self { counts: mut report, mut hunt, .. } = self;
        let all_ran = report.stored.cases == report.stored.planned
            && search.cases.is_none_or(|cases| report.cases + hunt.filtered >= cases);
        let stopped_at_failure = found && search.goal != Goal::Several;
        report.complete = (all_ran || stopped_at_failure) && !(search.interrupt)();
        report.planned = search.cases;
        report.solvers.insert(search.solver.into(), report.cases);

        let describe = |timed: Longest<P::Source>| {
            let mut case = TimedCase::default();
            case.time = timed.time;
            case.case =
                format!("{} ({})", search.problem.provenance(&timed.source).words, timed.size);
            case
        };
        hunt.slowest = self.slowest.map(describe);
        hunt.unfinished = self.unfinished.map(describe);
        hunt.size_range = self.smallest.zip(self.largest).map(|(a, b)| [a.size, b.size]);
        hunt.put_off = self.put_off;
        hunt.language = search.program.language.map(String::from);
        hunt.limits.seconds = search.program.limits.time.as_secs_f64();
        hunt.limits.bytes = search.program.limits.memory;
        // A problem that screens its cases overwrites these three.
        (hunt.drawn, hunt.unscreened.cases) = (report.cases, report.cases);
        hunt.unscreened.wrong = report.wrong.clone();
        report.hunt = Some(hunt);
        report
    }
}

/// Counts an answer under its own name, or past the problem's limit with the rest.
pub(crate) fn count_answer<P: Problem>(answers: &mut Counts, answer: &str) {
    let has_room = answers.len() < P::MOST_ANSWERS || answers.contains_key(answer);
    add_one(answers, if has_room { answer } else { HuntReport::OTHER_ANSWERS });
}

fn add_one(counts: &mut Counts, name: &str) {
    *counts.entry(name.into()).or_default() += 1;
}

fn keep_longer<S: Clone>(
    longest: &mut Option<Longest<S>>,
    time: Duration,
    step: &Step<S>,
    summary: &Summary,
) {
    if longest.as_ref().is_none_or(|longest| time > longest.time) {
        *longest = Some(Longest { time, source: step.source.clone(), size: summary.size.clone() });
    }
}
