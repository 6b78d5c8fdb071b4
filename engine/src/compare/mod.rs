//! Two functions and a proptest strategy, compared in one line. See `docs/library.md`.

mod codec;
mod environment;
mod kept;
mod report;
mod search;
mod subject;

pub(crate) use codec::Codec;
pub use report::{ComparisonFailure, ComparisonReport};

use crate::{guard, report::Kind};
use environment::{Overrides, Test};
use kept::Entry;
use proptest::strategy::Strategy;
use search::{Found, Plan};
use std::{
    fmt::Debug,
    io::{self, Write},
    panic::Location,
    path::{Path, PathBuf},
    sync::Arc,
    thread,
    time::Duration,
};
use subject::{CaseId, Functions, Mismatch, Party, Said, Shrinking, Subject};

/// Compares a fast function with a naive one, the *reference*, on the cases of a proptest strategy
/// and on all cores.
///
/// ```
/// use gridproof_engine::{compare, proptest::prelude::*};
///
/// let reference = |&n: &u64| (0..64).filter(|bit| n >> bit & 1 == 1).count() as u32;
/// compare(any::<u64>(), reference, |n| n.count_ones()).cases(100_000).assert_agree();
/// ```
///
/// A failure is a case on which the answers differ, or on which a function panics or hangs. The one
/// with the lowest index is reported, so it is the same on any number of threads.
///
/// The strategy and the functions are `'static` because a thread that hangs is left behind with
/// them. Give them what they need with `move`.
#[track_caller]
pub fn compare<S, A>(
    strategy: S,
    reference: impl Fn(&S::Value) -> A + Send + Sync + 'static,
    fast: impl Fn(&S::Value) -> A + Send + Sync + 'static,
) -> Comparison
where
    S: Strategy + Send + Sync + 'static,
    A: PartialEq + Debug,
{
    compare_by(strategy, reference, fast, |_, reference, fast| reference == fast)
}

/// As [`compare`], with `agree` in place of `==`. It gets the case, the reference's answer and the other.
///
/// ```
/// use gridproof_engine::{compare_by, proptest::prelude::*};
///
/// compare_by(
///     prop::collection::vec(0.0..1.0, 0..100),
///     |numbers| numbers.iter().sum::<f64>(),
///     |numbers| numbers.iter().rev().sum::<f64>(),
///     |_, reference, fast| (reference - fast).abs() < 1e-9,
/// )
/// .assert_agree();
/// ```
#[track_caller]
pub fn compare_by<S, A: Debug, B: Debug>(
    strategy: S,
    reference: impl Fn(&S::Value) -> A + Send + Sync + 'static,
    fast: impl Fn(&S::Value) -> B + Send + Sync + 'static,
    agree: impl Fn(&S::Value, &A, &B) -> bool + Send + Sync + 'static,
) -> Comparison
where
    S: Strategy + Send + Sync + 'static,
{
    let test = Test::running(Location::caller());
    Comparison {
        subject: Arc::new(Functions::new(strategy, reference, fast, agree)),
        names: ["reference".into(), "fast".into()],
        cases: 10_000,
        seed: 1,
        threads: thread::available_parallelism().map_or(1, usize::from),
        timeout: Duration::from_secs(30),
        shrink_steps: 100_000,
        kept: Some(test.kept_file()),
        test,
    }
}

/// What [`compare`] is to run.
#[derive(Clone)]
#[must_use = "nothing is compared until `assert_agree` or `run` is called"]
pub struct Comparison {
    subject: Arc<dyn Subject>,
    names: [String; 2],
    cases: u64,
    seed: u64,
    threads: usize,
    timeout: Duration,
    shrink_steps: u32,
    kept: Option<PathBuf>,
    test: Test,
}

impl Comparison {
    /// How many cases to generate. The default is 10,000, and `GRIDPROOF_CASES` overrides this.
    pub fn cases(self, cases: u64) -> Self {
        Self { cases, ..self }
    }

    /// The seed of the cases. The default is 1, and `GRIDPROOF_SEED` overrides this.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// The number of threads. The default is one for each core.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// A call that takes longer is a hang. Its thread cannot be stopped, and runs on until the
    /// process exits. The default is 30 seconds.
    pub fn case_timeout(self, timeout: Duration) -> Self {
        Self { timeout, ..self }
    }

    /// How many simpler cases to try after a failure. The default is 100,000.
    pub fn shrink_steps(self, shrink_steps: u32) -> Self {
        Self { shrink_steps, ..self }
    }

    /// What the report calls the two functions.
    pub fn names(self, reference: &str, fast: &str) -> Self {
        Self { names: [reference.into(), fast.into()], ..self }
    }

    /// The file in which failures are kept, to go first next time. The default is
    /// `gridproof-regressions/TEST.txt` in the package's folder.
    pub fn keep_in(self, file: impl Into<PathBuf>) -> Self {
        Self { kept: Some(file.into()), ..self }
    }

    /// Neither reads nor writes kept failures.
    pub fn keep_nothing(self) -> Self {
        Self { kept: None, ..self }
    }

    /// Runs, and prints the report.
    ///
    /// # Panics
    /// On a failure, if nothing was compared, or on an error of [`Self::run`].
    #[track_caller]
    pub fn assert_agree(&self) {
        match self.run() {
            Ok(report) => {
                report.assert_agree();
                println!("{report}");
            }
            Err(error) => panic!("{error}"),
        }
    }

    /// Runs the kept cases and then the generated ones, up to the first failure, and shrinks that.
    ///
    /// # Errors
    /// A variable of the environment or the kept file cannot be read, or no thread can be started.
    /// A failure is no error: it is in the report.
    pub fn run(&self) -> io::Result<ComparisonReport> {
        let Overrides { seed, cases, replay } = Overrides::read()?;
        let (seed, cases) = (seed.unwrap_or(self.seed), cases.unwrap_or(self.cases));
        let file = self.kept.as_deref().filter(|_| replay.is_none());
        let entries = file.map_or(Ok(Vec::new()), kept::read)?;
        let changed = self.changed(&entries)?;
        if let Some(name) = file.map(Path::display) {
            for Entry { id, .. } in &changed {
                warn(&format!(
                    "{name}: the strategy has changed, and {id} is no longer the case that failed. \
                     Give that case a test of its own, and delete its line"
                ));
            }
        }
        let plan = match replay {
            Some(id) => {
                warn(&format!("GRIDPROOF_REPLAY is set, so only case {id} runs"));
                Plan { first: vec![id], seed, cases: 0 }
            }
            None => Plan { first: entries.iter().map(|entry| entry.id).collect(), seed, cases },
        };

        let (mut ran, mut failure) = (plan.len(), None);
        if let Some((place, found)) = search::run(&self.subject, &plan, self.threads, self.timeout)?
        {
            let id = plan.id(place);
            let is_new = !entries.iter().any(|entry| entry.id == id && !changed.contains(entry));
            let checksum = match found {
                Found::Hang(Party::Strategy) => None,
                _ if is_new && file.is_some() => self.checksum(id)?,
                _ => None,
            };
            // Before shrinking, which the user may not wait for.
            let keeping = file.map(|file| kept::keep(file, Entry { id, checksum }, is_new));
            let (finding, shrinking) = self.review(id, found)?;
            let replay = self.test.replay(id);
            let found = ComparisonFailure::new(id, finding, shrinking, keeping, replay);
            if is_new && let (Some(file), Some(case)) = (file, &found.case) {
                // The report already says if the file cannot be written.
                kept::describe(file, id, case).ok();
            }
            failure = Some(found);
            ran = place + 1;
        }
        let kept = ran.min(plan.first.len() as u64);
        let (names, is_replay) = (self.names.clone(), replay.is_some());
        let changed = changed.len() as u64;
        Ok(ComparisonReport { seed, cases: ran - kept, kept, failure, changed, names, is_replay })
    }

    /// The kept cases that the strategy now makes otherwise. They still run, as cases like any other.
    fn changed(&self, entries: &[Entry]) -> io::Result<Vec<Entry>> {
        let mut changed = Vec::new();
        for &entry in entries {
            if let Some(then) = entry.checksum
                && self.checksum(entry.id)?.is_some_and(|now| now != then)
            {
                changed.push(entry);
            }
        }
        Ok(changed)
    }

    /// Of the case before any shrinking, if the strategy makes one.
    fn checksum(&self, id: CaseId) -> io::Result<Option<u32>> {
        let [case, ..] = self.recall(id, Party::Reference)?;
        Ok(case.as_deref().map(kept::checksum))
    }

    /// What the parties `before` that one say of a case. It is empty if one of them hangs.
    fn recall(&self, id: CaseId, before: Party) -> io::Result<Said> {
        let subject = Arc::clone(&self.subject);
        let said = guard::watched(self.timeout, &mut || false, move |heartbeat, to| {
            to.send(subject.recall(id, before, heartbeat)).ok();
        })?;
        Ok(said.unwrap_or_default())
    }

    /// Makes a failure small. A hang stays as it is, since every try would cost a thread.
    fn review(&self, id: CaseId, found: Found) -> io::Result<(Mismatch, Shrinking)> {
        let (subject, steps) = (Arc::clone(&self.subject), self.shrink_steps);
        match found {
            Found::Hang(party) => {
                let mut said = self.recall(id, party)?;
                said[party as usize] = Some(guard::Fault::hang(self.timeout).got);
                Ok((Mismatch { culprit: party, kind: Kind::Hang, said }, Shrinking::NotTried))
            }
            Found::Failure(finding) if steps == 0 => Ok((finding, Shrinking::NotTried)),
            Found::Failure(finding) => {
                let first = finding.clone();
                let last = guard::watched(self.timeout, &mut || false, move |heartbeat, to| {
                    subject.shrink(id, first, steps, heartbeat, &to);
                })?;
                Ok(last.unwrap_or((finding, Shrinking::NotRepeated)))
            }
        }
    }
}

/// Not `eprintln`, which a test that passes hides.
fn warn(sentence: &str) {
    writeln!(io::stderr(), "{sentence}").ok();
}
