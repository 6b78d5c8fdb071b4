//! Counts what ran and what did not, and keeps the failures that are worth showing. Its size does
//! not grow with the number of cases.

use gridproof_engine::report::{Counts, HuntReport, PuzzleReport, TimedCase};

use super::{
    CaseResult, Cases, Explaining, Goal, Measure, Progress, Purpose, Ranges, Search, StreamSummary,
    Trial, Visited,
};
use crate::Verdict;

/// The most failures that are kept.
const MOST_CANDIDATES: usize = 4;

/// What makes two failures different: the verdict, and the way that a wrong answer errs.
pub(super) fn kind_of<P: Explaining>(
    problem: &P,
    trial: &Trial<P>,
) -> (Option<Verdict>, Option<u8>) {
    (trial.verdict(), problem.error_class(trial))
}

/// A confirmed failure that is yet to be shrunk. `number` is its case's number in the report.
pub(super) struct Candidate<P: Explaining> {
    pub trial: Trial<P>,
    pub source: P::Source,
    pub number: u64,
    /// How many candidates of the same kind came before it. The first of each kind is kept before
    /// any second one.
    rank: usize,
}

pub(super) struct Totals<P: Explaining> {
    pub candidates: Vec<Candidate<P>>,
    /// The first failure that shows only on a case for which the statement gives no answer.
    pub unspecified: Option<Candidate<P>>,
    pub too_large: u64,
    part: PuzzleReport,
    hunt: HuntReport,
    smallest: Option<Measure>,
    largest: Option<Measure>,
    compared: Ranges,
    only_run: Ranges,
}

impl<P: Explaining> Default for Totals<P> {
    fn default() -> Self {
        Self {
            candidates: Vec::new(),
            unspecified: None,
            too_large: 0,
            part: PuzzleReport::default(),
            hunt: HuntReport::default(),
            smallest: None,
            largest: None,
            compared: Ranges::new(),
            only_run: Ranges::new(),
        }
    }
}

impl<P: Explaining> Totals<P> {
    pub fn progress(&self) -> Progress<'static> {
        let cases = self.part.cases + self.part.stored.cases;
        Progress::Searching { cases, failures: self.hunt.verdicts.values().sum() }
    }

    pub fn add(&mut self, search: &Search<P>, visited: Visited<P, CaseResult<P>>) {
        let Visited { step, number, measure, answer, value: result } = visited;
        let timed_case = |time| {
            let mut case = TimedCase::default();
            let words = search.problem.provenance(&step.source).words;
            case.case = format!("{words} ({})", measure.size);
            case.time = time;
            Some(case)
        };
        let is_longer =
            |time, old: &Option<TimedCase>| old.as_ref().is_none_or(|it| time > it.time);
        let time = match &result {
            CaseResult::Passed(time) | CaseResult::Unsound(time) => *time,
            CaseResult::Failed(trial) | CaseResult::Excused(trial) => trial.run.time,
            CaseResult::Stopped(time) if is_longer(*time, &self.hunt.unfinished) => {
                self.hunt.unfinished = timed_case(*time);
                return;
            }
            CaseResult::TooLarge => {
                self.too_large += u64::from(step.sanitizer_rerun_of.is_none());
                return;
            }
            CaseResult::Stopped(_) | CaseResult::NotSanitized => return,
        };

        if step.sanitizer_rerun_of.is_some() {
            self.hunt.sanitized += 1;
        } else {
            if is_longer(time, &self.hunt.slowest) {
                self.hunt.slowest = timed_case(time);
            }
            let failed = matches!(result, CaseResult::Failed(_)).then_some(search.solver);
            count_case::<P>(&mut self.part, step.purpose, &measure, answer.as_deref(), failed);
            let is_compared = answer.is_some() || search.problem.needs_no_answer();
            self.note_reach(step.purpose, measure, is_compared);
        }
        match result {
            CaseResult::Failed(trial) => {
                *self.hunt.verdicts.entry(trial.verdict().unwrap_or_default()).or_default() += 1;
                let kind = kind_of(search.problem, &trial);
                let is_alike = |old: &&Candidate<P>| kind_of(search.problem, &old.trial) == kind;
                let rank = self.candidates.iter().filter(is_alike).count();
                self.candidates.push(Candidate {
                    trial: *trial,
                    source: step.source,
                    number,
                    rank,
                });
                self.candidates.sort_by_key(|candidate| candidate.rank);
                self.candidates.truncate(MOST_CANDIDATES);
            }
            CaseResult::Excused(trial) if self.unspecified.is_none() => {
                let source = step.source;
                self.unspecified = Some(Candidate { trial: *trial, source, number, rank: 0 });
            }
            _ => {}
        }
    }

    fn note_reach(&mut self, purpose: Purpose, measure: Measure, is_compared: bool) {
        self.hunt.cached += u64::from(purpose == Purpose::Cached);
        self.hunt.compared += u64::from(is_compared && purpose == Purpose::Generated);
        self.hunt.uncompared += u64::from(!is_compared);
        let ranges = if is_compared { &mut self.compared } else { &mut self.only_run };
        ranges.resize(ranges.len().max(measure.ranges.len()), None);
        for (range, measured) in ranges.iter_mut().zip(&measure.ranges) {
            let Some((least, most)) = *measured else { continue };
            let (old_least, old_most) = range.unwrap_or((least, most));
            *range = Some((old_least.min(least), old_most.max(most)));
        }
        if self.smallest.as_ref().is_none_or(|smallest| measure.weight < smallest.weight) {
            self.smallest = Some(measure.clone());
        }
        if self.largest.as_ref().is_none_or(|largest| measure.weight > largest.weight) {
            self.largest = Some(measure);
        }
    }

    /// The counts as a report. The caller fills in the names of the problem, the reference and the
    /// generator.
    pub fn into_report(
        self,
        search: &Search<P>,
        summary: &StreamSummary,
        found: bool,
    ) -> PuzzleReport {
        let Self { mut part, mut hunt, .. } = self;
        let stopped_at_failure = found && search.goal != Goal::Several;
        let is_complete = summary.is_complete && summary.undecided == 0 || stopped_at_failure;
        part.complete = is_complete && !(search.pool.interrupt)();
        part.planned = search.cases;
        part.stored.planned = summary.known_cases;
        part.solvers.insert(search.solver.into(), part.cases);

        if let (Some(smallest), Some(largest)) = (self.smallest, self.largest) {
            hunt.size_range = Some([smallest.size, largest.size]);
        }
        hunt.reach = search.problem.reach(&self.compared, &self.only_run);
        hunt.put_off = summary.put_off;
        hunt.filtered = summary.left_out;
        hunt.undecided = summary.undecided;
        hunt.repeats = summary.repeats;
        hunt.exhausted = summary.has_run_out;
        hunt.language = search.program.language.map(String::from);
        hunt.limits.seconds = search.program.limits.time.as_secs_f64();
        hunt.limits.bytes = search.program.limits.memory;
        // A puzzle draws more boards than it sends, and overwrites these three.
        hunt.drawn = part.cases;
        hunt.unscreened.cases = part.cases;
        hunt.unscreened.wrong = part.wrong.clone();
        part.hunt = Some(hunt);
        part
    }
}

/// Counts a case that has run. `failed` is the solver that failed it, if one did.
pub(crate) fn count_case<P: Cases>(
    part: &mut PuzzleReport,
    purpose: Purpose,
    measure: &Measure,
    answer: Option<&str>,
    failed: Option<&str>,
) {
    let PuzzleReport { cases, answers, wrong, stored, sizes, .. } = part;
    let (cases, answers, wrong) = match purpose {
        Purpose::Generated => (cases, answers, wrong),
        _ => (&mut stored.cases, &mut stored.answers, &mut stored.wrong),
    };
    *cases += 1;
    add_one(sizes, &measure.size_class);
    if let Some(solver) = failed {
        add_one(wrong, solver);
    }
    if let Some(answer) = answer {
        let has_room = answers.len() < P::MOST_ANSWERS || answers.contains_key(answer);
        add_one(answers, if has_room { answer } else { HuntReport::OTHER_ANSWERS });
    }
}

fn add_one(counts: &mut Counts, name: &str) {
    *counts.entry(name.into()).or_default() += 1;
}
