//! Functions and a proptest strategy, compared in one line. See `docs/library.md`.

mod codec;
mod environment;
mod kept;
mod run;
mod search;
mod steps;
mod strategy;
mod subject;
mod test;

pub(crate) use codec::Codec;
pub use steps::compare_steps;
pub use strategy::IntoStrategy;

use crate::report::PuzzleReport;
use environment::Overrides;
use run::{Run, Settings};
use serde::{Serialize, de::DeserializeOwned};
use std::{fmt::Debug, io, panic::Location, path::PathBuf, sync::Arc, thread, time::Duration};
use subject::{Difference, Requirement, Subject};
use test::Test;

/// Compares a fast function with a naive one, the *reference*, on all cores.
///
/// ```
/// use gridproof_engine::{auto, compare};
///
/// let reference = |&n: &u64| (0..64).filter(|bit| n >> bit & 1 == 1).count() as u32;
/// compare(auto::<u64>(), reference, |n| n.count_ones()).cases(100_000).assert_agree();
/// ```
///
/// The cases come from [`auto`](crate::auto), from any other proptest strategy, or from a function that
/// makes one. A failure is a case on which the answers differ, or on which a function panics, hangs or
/// crashes. The one with the lowest index is reported, so it is the same on any number of threads.
///
/// After a crash the test program starts again, with the same arguments, to shrink the case. A thread
/// that hangs is left behind, which is why the functions are `'static`: give them their data with `move`.
#[track_caller]
pub fn compare<T: Debug + 'static, A: PartialEq + Debug + 'static, Marker>(
    strategy: impl IntoStrategy<Marker, Value = T>,
    reference: impl Fn(&T) -> A + Send + Sync + 'static,
    fast: impl Fn(&T) -> A + Send + Sync + 'static,
) -> Comparison<T, A> {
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
pub fn compare_by<T: Debug + 'static, A: Debug + 'static, B: Debug + 'static, Marker>(
    strategy: impl IntoStrategy<Marker, Value = T>,
    reference: impl Fn(&T) -> A + Send + Sync + 'static,
    fast: impl Fn(&T) -> B + Send + Sync + 'static,
    agree: impl Fn(&T, &A, &B) -> bool + Send + Sync + 'static,
) -> Comparison<T, A, B> {
    Comparison::new(Subject::new(
        strategy,
        reference,
        move |case, _| fast(case),
        agree,
        Difference::whole,
    ))
}

/// What [`compare`] is to run, on cases of type `T`. The reference answers an `A`, and the others a `B`.
#[must_use = "nothing is compared until `assert_agree` or `run` is called"]
pub struct Comparison<T, A, B = A> {
    subject: Subject<T, A, B>,
    settings: Settings,
}

impl<T, A, B> Clone for Comparison<T, A, B> {
    fn clone(&self) -> Self {
        Self { subject: self.subject.clone(), settings: self.settings.clone() }
    }
}

impl<T: Debug + 'static, A: Debug + 'static, B: Debug + 'static> Comparison<T, A, B> {
    #[track_caller]
    fn new(subject: Subject<T, A, B>) -> Self {
        let test = Test::running(Location::caller());
        let settings = Settings {
            cases: 10_000,
            seed: 1,
            threads: thread::available_parallelism().map_or(1, usize::from),
            timeout: Duration::from_secs(30),
            shrink_steps: 100_000,
            kept_files: test.kept_files(),
            test,
        };
        Self { subject, settings }
    }

    /// How many cases to generate. The default is 10,000. `GRIDPROOF_CASES` and `GRIDPROOF_TIME` override this.
    pub fn cases(mut self, cases: u64) -> Self {
        self.settings.cases = cases;
        self
    }

    /// The seed of the cases. The default is 1, and `GRIDPROOF_SEED` overrides this.
    pub fn seed(mut self, seed: u64) -> Self {
        self.settings.seed = seed;
        self
    }

    /// The number of threads. The default is one for each core.
    pub fn threads(mut self, threads: usize) -> Self {
        self.settings.threads = threads;
        self
    }

    /// A call that takes longer is a hang. Its thread cannot be stopped, and runs on until the
    /// process exits. The default is 30 seconds.
    pub fn case_timeout(mut self, timeout: Duration) -> Self {
        self.settings.timeout = timeout;
        self
    }

    /// How many simpler cases to try after a failure. The default is 100,000.
    pub fn shrink_steps(mut self, shrink_steps: u32) -> Self {
        self.settings.shrink_steps = shrink_steps;
        self
    }

    /// What the report calls the first two functions.
    pub fn names(mut self, reference: &str, fast: &str) -> Self {
        self.subject.reference_name = reference.into();
        self.subject.solvers[0].0 = fast.into();
        self
    }

    /// Holds one more function to the reference.
    pub fn solver(mut self, name: &str, solve: impl Fn(&T) -> B + Send + Sync + 'static) -> Self {
        self.subject.solvers.push((name.into(), Arc::new(move |case, _| solve(case))));
        self
    }

    /// Adds cases of your own, which run before the generated ones.
    pub fn examples(mut self, cases: impl IntoIterator<Item = T>) -> Self
    where
        T: Clone + Send + Sync,
    {
        for case in cases {
            self.subject.examples.push(Arc::new(move || case.clone()));
        }
        self
    }

    /// Fails unless at least that share of the generated cases, from 0 to 1, is of that kind. Two
    /// parsers agree on any amount of nonsense, and this shows that they were given more.
    /// `is_of_kind` gets the case and the reference's answer.
    ///
    /// ```
    /// # use gridproof_engine::{auto, compare};
    /// compare(auto::<String>(), |text| text.parse::<u8>().ok(), |text| u8::from_str_radix(text, 10).ok())
    ///     .require("a number", 0.001, |_, answer| answer.is_some())
    ///     .assert_agree();
    /// ```
    ///
    /// # Panics
    /// If the share is not from 0 to 1.
    #[track_caller]
    pub fn require(
        mut self,
        kind: &str,
        share: f64,
        is_of_kind: impl Fn(&T, &A) -> bool + Send + Sync + 'static,
    ) -> Self {
        assert!(
            (0.0..=1.0).contains(&share),
            "the share of `{kind}` is {share}, but must be from 0 to 1"
        );
        self.subject.requirements.push(Requirement {
            kind: kind.into(),
            share,
            holds: Arc::new(is_of_kind),
        });
        self
    }

    /// The file in which failures are kept, to go first next time. The default is one for each
    /// comparison, under `gridproof-regressions` in the package's folder.
    pub fn keep_in(mut self, file: impl Into<PathBuf>) -> Self {
        self.settings.kept_files = vec![file.into()];
        self
    }

    /// Neither reads nor writes kept failures.
    pub fn keep_nothing(mut self) -> Self {
        self.settings.kept_files.clear();
        self
    }

    /// Keeps a failure as its value, which outlives any change of the strategy, and not as its seed.
    /// With [`auto`](crate::auto) itself as the strategy, that is so already.
    pub fn keep_values(mut self) -> Self
    where
        T: Serialize + DeserializeOwned,
    {
        self.subject.codec = Some(Codec::new());
        self
    }

    /// Runs, and prints the report.
    ///
    /// # Panics
    /// Unless the report [has passed](PuzzleReport::has_passed), or on an error of [`Self::run`].
    #[track_caller]
    pub fn assert_agree(&self) {
        println!("{}", passed(self.run()));
    }

    /// Runs the examples, the kept cases and the generated ones, up to the first failure, and shrinks that.
    ///
    /// # Errors
    /// A variable of the environment or a kept file cannot be read, the report cannot be written, two
    /// functions have one name, or no thread can be started. A failure is no error: it is in the report.
    pub fn run(&self) -> io::Result<PuzzleReport> {
        Run::new(&self.subject, &self.settings, Overrides::read()?).finish(None)
    }

    /// The examples and that many generated cases, each with its answer, as text for
    /// `insta::assert_snapshot!`. The environment does not change it.
    ///
    /// # Panics
    /// As [`Self::assert_agree`] does, so a disagreement can never be recorded.
    #[track_caller]
    #[must_use]
    pub fn snapshot(&self, cases: u64) -> String {
        let settings = Settings { cases, kept_files: Vec::new(), ..self.settings.clone() };
        let mut transcript = Vec::new();
        let _report = passed(
            Run::new(&self.subject, &settings, Overrides::default()).finish(Some(&mut transcript)),
        );
        transcript.join("\n")
    }
}

#[track_caller]
fn passed(outcome: io::Result<PuzzleReport>) -> PuzzleReport {
    match outcome {
        Ok(report) => {
            report.assert_agree();
            report
        }
        Err(error) => panic!("{error}"),
    }
}
