//! An *audit* repeats a quick run in a fresh process. Every doubtful run is audited, and so is a
//! sample of the others. If the two runs disagree, the program drops to a slower mode.

use std::{
    sync::{Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use crate::{Cut, Ending, Job, Limits, Run};

/// The processor time that sampled audits are allowed from the start. It pays for the first few.
const ADVANCE: Duration = Duration::from_millis(50);
/// After `ADVANCE`, audits may take the processor time of the quick runs divided by this.
const SHARE: u32 = 16;

/// Which quick mode one build of a program still uses, and the audits of that mode so far.
#[derive(Debug)]
pub struct Trust(Mutex<Ledger>);

#[derive(Debug)]
struct Ledger {
    /// How many of the quick modes have proved wrong, which is the index of the one in use.
    level: usize,
    runs: u64,
    /// The number of the earliest run that may be audited next.
    next: u64,
    /// The processor time that audits may take so far, and what they have taken.
    allowed: Duration,
    spent: Duration,
}

impl Ledger {
    fn at(level: usize) -> Self {
        // The first audit is of run 2, the earliest that can see state which another run left over.
        Self { level, allowed: ADVANCE, runs: 0, next: 2, spent: Duration::ZERO }
    }
}

impl Trust {
    pub fn new() -> Self {
        Self(Mutex::new(Ledger::at(0)))
    }

    pub fn level(&self) -> usize {
        self.ledger().level
    }

    /// How many quick runs there have been at this level.
    pub fn runs(&self) -> u64 {
        self.ledger().runs
    }

    /// Gives up the quick mode `level` for the next one, unless another thread already has.
    pub fn drop_from(&self, level: usize) {
        let mut ledger = self.ledger();
        if ledger.level == level {
            *ledger = Ledger::at(level + 1);
        }
    }

    /// Counts a quick run, and says whether to audit it as a sample. Samples get ever rarer.
    pub fn draws(&self, run: &Run) -> bool {
        let mut ledger = self.ledger();
        ledger.runs += 1;
        ledger.allowed += run.time / SHARE;
        if ledger.runs < ledger.next || ledger.spent + run.time > ledger.allowed {
            return false;
        }
        ledger.next = ledger.runs + 1 + ledger.runs / 4;
        true
    }

    /// Adds the processor time of an audit to what audits have taken.
    pub fn charge(&self, fresh: &Run) {
        self.ledger().spent += fresh.time;
    }

    fn ledger(&self) -> MutexGuard<'_, Ledger> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Whether a quick run came near a limit, or ended in a way that its job does not expect. Every
/// such run is repeated.
pub fn is_doubtful(run: &Run, job: &Job, limits: Limits) -> bool {
    let is_near_a_limit = run.time > limits.time / 2 || run.memory > limits.memory / 2;
    let has_ended_well = match run.ending {
        Ending::Exit(code) => code == 0 || job.expects_any_exit_code,
        Ending::Signal(_) | Ending::Cut(_) => false,
    };
    !is_out_of_slice(run, job, limits) && (!has_ended_well || is_near_a_limit)
}

/// Whether the run only met the job's own lower limit on time, which is no verdict.
pub fn is_out_of_slice(run: &Run, job: &Job, limits: Limits) -> bool {
    matches!(run.ending, Ending::Cut(Cut::Time | Cut::Idle))
        && job.time.is_some_and(|time| time < limits.time)
}

/// Whether a judge could not tell the two runs apart.
pub fn agree(quick: &Run, fresh: &Run) -> bool {
    // How much a run that fails has printed by then is no part of its verdict.
    let is_same_output = quick.output == fresh.output && quick.collected == fresh.collected;
    quick.ending == fresh.ending && (is_same_output || quick.ending != Ending::Exit(0))
}
