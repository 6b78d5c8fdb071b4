//! Sends the plan's boards to the program, and keeps count.

use std::{
    collections::HashMap,
    hash::Hash,
    io,
    ops::ControlFlow,
    sync::{Arc, Mutex},
    time::{Duration, Instant},
};

use gridproof_oracle_tests::Layout;

use crate::{
    Hunt, Origin, Progress, Tally, Timed, Verdict,
    confirm::Trial,
    crew::Crew,
    plan::{Step, Steps},
    run::{Mode, Runner},
    run::{Stop, or_after},
};

/// With `keep_going`: the most failures that are kept.
const MOST_LEADS: usize = 4;
/// With `keep_going`, a kind of failure that fresh processes bore out this often is trusted.
const CONFIRMATIONS: u32 = 20;

/// Past this, a warm worker saves too little to matter.
const SLOW: Duration = Duration::from_secs(1);

/// A confirmed failure that is yet to be shrunk.
pub(crate) struct Lead {
    pub trial: Trial,
    pub origin: Origin,
    pub case: u64,
    /// The leads of its kind before it. The first of each kind is kept before the second of any.
    rank: usize,
}

#[derive(Default)]
pub(crate) struct Found {
    pub tally: Tally,
    pub leads: Vec<Lead>,
    /// The first difference that needs a board on which the statement is silent.
    pub unspecified: Option<Lead>,
}

/// What makes two failures different: the verdict, and for a wrong answer the way that it errs.
pub(crate) fn kind(trial: &Trial) -> impl Copy + Eq + Hash + Send + Sync + use<> {
    let errs = |got: i32| (got.cmp(&trial.expected), got > 0, trial.expected > 0);
    (trial.verdict(), trial.answer().map(errs))
}

pub(crate) fn search(
    hunt: &Hunt,
    steps: Steps,
    crew: &mut Crew,
    progress: &(dyn Fn(Progress) + Sync),
) -> io::Result<Found> {
    let deadline = hunt.time.and_then(|time| Instant::now().checked_add(time));
    let late = move || deadline.is_some_and(|deadline| Instant::now() >= deadline);
    let confirmed = Mutex::new(HashMap::new());
    let count = |kind, more: u32| {
        let mut confirmed = confirmed.lock().expect("no lane panics");
        *confirmed.entry(kind).and_modify(|count| *count += more).or_insert(more)
    };

    let work = |runner: &mut Runner, (index, step): (usize, Step), stop: &Stop| {
        // The first case always gets its verdict, so that no report rests on nothing.
        let in_time: Stop = Arc::new({
            let stop = stop.clone();
            move || stop() || index > 0 && late()
        });
        let mode = if step.sanitized { Mode::Sanitized } else { Mode::Quick };
        let mut trial = first_look(runner, mode, &step.board, &in_time)?;
        if trial.failure.is_some() && !trial.was_stopped() {
            if let Some(specified) = specified(&step.board) {
                let twin = first_look(runner, mode, &specified, &in_time)?;
                if twin.failure.is_none() {
                    return Ok((step, trial));
                }
                trial = twin;
            }
            let seen = kind(&trial);
            if !trial.was_stopped() && count(seen, 0) < CONFIRMATIONS {
                trial = trial.confirm(runner, 1, stop)?;
                count(seen, u32::from(kind(&trial) == seen));
            }
        }
        Ok((step, trial))
    };

    let mut found = Found::default();
    let steps = steps.enumerate().take_while(|&(index, _)| index == 0 || !late());
    crew.in_order(steps, work, |(step, trial)| {
        found.record(step, trial);
        let failures = found.tally.verdicts.values().sum();
        progress(Progress::Searching { cases: found.tally.cases(), failures });
        if failures > 0 && !hunt.keep_going {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    })?;
    Ok(found)
}

/// A case that turns out slow moves to a fresh process, whose time is the one that counts. An
/// endless loop then uses up the limit once, and not once more to be confirmed.
fn first_look(runner: &mut Runner, mode: Mode, board: &Layout, stop: &Stop) -> io::Result<Trial> {
    if runner.actual(mode) != Mode::Quick {
        return Trial::new(runner, mode, board.clone(), stop);
    }
    let trial = Trial::new(runner, mode, board.clone(), &or_after(stop, SLOW))?;
    if trial.was_stopped() && !stop() {
        Trial::new(runner, Mode::Fresh, trial.board, stop)
    } else {
        Ok(trial)
    }
}

/// For a board that the statement is silent about, its twin with no wall under any piece.
fn specified(board: &Layout) -> Option<Layout> {
    let pieces = board.is_unspecified().then(|| board.pieces())?;
    let is_wall = |row, col| board.is_wall(row, col) && !pieces.contains(&(row, col));
    Layout::new(board.puzzle(), board.size(), is_wall, &pieces)
}

impl Found {
    fn record(&mut self, step: Step, trial: Trial) {
        let excused = trial.board.is_unspecified();
        let verdict = trial.verdict().filter(|_| !excused);
        if trial.was_stopped() {
            return keep_longer(&mut self.tally.unfinished, &step, &trial);
        }
        self.tally.count(&step, &trial, verdict);
        if trial.failure.is_none() {
            return;
        }
        let rank = self.leads.iter().filter(|lead| kind(&lead.trial) == kind(&trial)).count();
        let lead = Lead { trial, origin: step.origin, case: self.tally.cases(), rank };
        if excused {
            self.unspecified.get_or_insert(lead);
        } else {
            self.leads.push(lead);
            self.leads.sort_by_key(|lead| lead.rank);
            self.leads.truncate(MOST_LEADS);
        }
    }
}

impl Tally {
    fn count(&mut self, step: &Step, trial: &Trial, verdict: Option<Verdict>) {
        verdict.into_iter().for_each(|verdict| *self.verdicts.entry(verdict).or_default() += 1);
        if step.sanitized {
            self.sanitized += 1;
            return;
        }
        let failed = u64::from(verdict.is_some());
        let (cases, failures, answers) = match step.origin.index() {
            Some(_) => {
                (&mut self.generated, &mut self.generated_failures, &mut self.generated_answers)
            }
            None => (&mut self.fixed, &mut self.fixed_failures, &mut self.fixed_answers),
        };
        *cases += 1;
        *failures += failed;
        *answers.entry(trial.expected).or_default() += 1;
        if let Origin::Unscreened(_) = step.origin {
            self.unscreened += 1;
            self.unscreened_failures += failed;
        }
        self.cached += u64::from(step.origin == Origin::Cached);
        self.drawn = self.drawn.max(step.drawn);
        let size = step.board.size();
        *self.sizes.entry((size.rows, size.cols)).or_default() += 1;
        keep_longer(&mut self.slowest, step, trial);
    }
}

fn keep_longer(longest: &mut Option<Timed>, step: &Step, trial: &Trial) {
    let time = trial.run.time;
    if longest.as_ref().is_none_or(|longest| time > longest.time) {
        *longest = Some(Timed { time, size: step.board.size(), origin: step.origin.clone() });
    }
}
