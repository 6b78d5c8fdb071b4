//! The items of `gridproof_hunt`.

use super::AutoTraits;
use gridproof_hunt::{
    BuildOptions, Error, Finding, Hunt, Limits, Mistake, Origin, Outcome, Progress, Tally, Target,
    Timed, Verdict,
};
use gridproof_oracle_tests::{Layout, Puzzle, Size};
use std::{
    collections::BTreeMap,
    error,
    ffi::OsString,
    fmt::{Debug, Display},
    hash::Hash,
    io,
    num::NonZero,
    path::PathBuf,
    time::Duration,
};

fn error() {
    fn variants(it: Error) -> Error {
        match it {
            Error::Request(a) => {
                let _: &String = &a;
                Error::Request(a)
            }
            Error::Build(a) => {
                let _: &String = &a;
                Error::Build(a)
            }
            Error::Interrupted => Error::Interrupted,
            Error::Io(a) => {
                let _: &io::Error = &a;
                Error::Io(a)
            }
            other => other,
        }
    }
    implements!(Error: Send + Sync + Unpin + Debug + Display + error::Error + From<io::Error>);
}

fn hunt() {
    fn fields(it: &mut Hunt) {
        let _: &mut Puzzle = &mut it.puzzle;
        let _: &mut Target = &mut it.target;
        let _: &mut BuildOptions = &mut it.build;
        let _: &mut Option<Duration> = &mut it.time;
        let _: &mut Option<u64> = &mut it.cases;
        let _: &mut u64 = &mut it.seed;
        let _: &mut String = &mut it.generator;
        let _: &mut Option<Size> = &mut it.size;
        let _: &mut Option<Layout> = &mut it.board;
        let _: &mut bool = &mut it.keep_going;
        let _: &mut NonZero<usize> = &mut it.jobs;
        let _: &mut Option<PathBuf> = &mut it.cache;
        let _: &mut Vec<String> = &mut it.hidden;
    }
    let _: fn(Puzzle, Target) -> Hunt = Hunt::new;
    fn boards(it: &Hunt) -> Result<impl Iterator<Item = Layout> + use<>, Error> {
        Hunt::boards(it)
    }
    fn run(
        it: &Hunt,
        interrupt: impl Fn() -> bool + Send + Sync + 'static,
        progress: impl Fn(Progress) + Sync,
    ) -> Result<Outcome, Error> {
        Hunt::run(it, interrupt, progress)
    }
    implements!(Hunt: AutoTraits + Clone + Debug);
}

fn progress() {
    fn variants(it: Progress) -> Progress {
        match it {
            Progress::Searching { cases, failures, .. } => {
                let _: &u64 = &cases;
                let _: &u64 = &failures;
                it
            }
            Progress::Shrinking { size, .. } => {
                let _: &Size = &size;
                it
            }
            other => other,
        }
    }
    implements!(Progress: AutoTraits + Clone + Copy + Debug);
}

fn limits() {
    fn fields(it: &mut Limits) {
        let _: &mut Duration = &mut it.time;
        let _: &mut u64 = &mut it.memory;
    }
    implements!(Limits: AutoTraits + Clone + Copy + Debug + PartialEq + Eq);
}

fn finding() {
    fn fields(it: &mut Finding) {
        let _: &mut Verdict = &mut it.verdict;
        let _: &mut Option<String> = &mut it.detail;
        let _: &mut Layout = &mut it.board;
        let _: &mut i32 = &mut it.expected;
        let _: &mut String = &mut it.got;
        let _: &mut Option<String> = &mut it.other;
        let _: &mut String = &mut it.stderr;
        let _: &mut Option<String> = &mut it.sanitizer;
        let _: &mut Origin = &mut it.origin;
        let _: &mut Size = &mut it.found_size;
        let _: &mut u64 = &mut it.case;
        let _: &mut bool = &mut it.locally_minimal;
        let _: &mut Option<Mistake> = &mut it.mistake;
        let _: &mut Option<PathBuf> = &mut it.saved;
    }
    implements!(Finding: AutoTraits + Clone + Debug);
}

fn mistake() {
    fn fields(it: &mut Mistake) {
        let _: &mut String = &mut it.name;
        let _: &mut String = &mut it.about;
        let _: &mut usize = &mut it.boards;
        let _: &mut usize = &mut it.wrong;
    }
    implements!(Mistake: AutoTraits + Clone + Debug + PartialEq + Eq);
}

fn origin() {
    fn variants(it: Origin) -> Origin {
        match it {
            Origin::Given => Origin::Given,
            Origin::Cached => Origin::Cached,
            Origin::Stored(a) => {
                let _: &String = &a;
                Origin::Stored(a)
            }
            Origin::Cover => Origin::Cover,
            Origin::Extreme(a) => {
                let _: &&'static str = &a;
                Origin::Extreme(a)
            }
            Origin::Screened(a) => {
                let _: &u64 = &a;
                Origin::Screened(a)
            }
            Origin::Unscreened(a) => {
                let _: &u64 = &a;
                Origin::Unscreened(a)
            }
            other => other,
        }
    }
    let _: fn(&Origin) -> Option<u64> = Origin::index;
    implements!(Origin: AutoTraits + Clone + Debug + PartialEq + Eq + Display);
}

fn outcome() {
    fn fields(it: &mut Outcome) {
        let _: &mut Vec<Finding> = &mut it.findings;
        let _: &mut Option<Finding> = &mut it.unspecified;
        let _: &mut Tally = &mut it.tally;
        let _: &mut Option<&'static str> = &mut it.language;
        let _: &mut Limits = &mut it.limits;
        let _: &mut Vec<String> = &mut it.notes;
        let _: &mut bool = &mut it.interrupted;
        let _: &mut Duration = &mut it.search_time;
    }
    let _: fn(&Outcome, &Hunt) -> String = Outcome::to_json;
    implements!(Outcome: AutoTraits + Clone + Debug);
}

fn tally() {
    fn fields(it: &mut Tally) {
        let _: &mut u64 = &mut it.fixed;
        let _: &mut u64 = &mut it.cached;
        let _: &mut u64 = &mut it.generated;
        let _: &mut u64 = &mut it.unscreened;
        let _: &mut u64 = &mut it.drawn;
        let _: &mut u64 = &mut it.sanitized;
        let _: &mut u64 = &mut it.fixed_failures;
        let _: &mut u64 = &mut it.generated_failures;
        let _: &mut u64 = &mut it.unscreened_failures;
        let _: &mut BTreeMap<Verdict, u64> = &mut it.verdicts;
        let _: &mut BTreeMap<i32, u64> = &mut it.fixed_answers;
        let _: &mut BTreeMap<i32, u64> = &mut it.generated_answers;
        let _: &mut BTreeMap<(usize, usize), u64> = &mut it.sizes;
        let _: &mut Option<Timed> = &mut it.slowest;
        let _: &mut Option<Timed> = &mut it.unfinished;
    }
    let _: fn(&Tally) -> u64 = Tally::cases;
    implements!(Tally: AutoTraits + Clone + Debug + Default);
}

fn timed() {
    fn fields(it: &mut Timed) {
        let _: &mut Duration = &mut it.time;
        let _: &mut Size = &mut it.size;
        let _: &mut Origin = &mut it.origin;
    }
    implements!(Timed: AutoTraits + Clone + Debug);
}

fn build_options() {
    fn fields(it: &mut BuildOptions) {
        let _: &mut Option<OsString> = &mut it.compiler;
        let _: &mut Vec<OsString> = &mut it.flags;
        let _: &mut bool = &mut it.no_sanitizers;
        let _: &mut bool = &mut it.no_worker;
        let _: &mut Option<Duration> = &mut it.time_limit;
        let _: &mut Option<u64> = &mut it.memory_limit;
    }
    implements!(BuildOptions: AutoTraits + Clone + Debug + Default);
}

fn target() {
    fn variants(it: Target) -> Target {
        match it {
            Target::Source(a) => {
                let _: &PathBuf = &a;
                Target::Source(a)
            }
            Target::Command(a) => {
                let _: &Vec<OsString> = &a;
                Target::Command(a)
            }
            other => other,
        }
    }
    implements!(Target: AutoTraits + Clone + Debug);
}

fn verdict() {
    fn variants(it: Verdict) -> Verdict {
        match it {
            Verdict::Wrong => Verdict::Wrong,
            Verdict::Format => Verdict::Format,
            Verdict::Crash => Verdict::Crash,
            Verdict::TimeLimit => Verdict::TimeLimit,
            Verdict::MemoryLimit => Verdict::MemoryLimit,
            Verdict::OutputLimit => Verdict::OutputLimit,
            Verdict::Sanitizer => Verdict::Sanitizer,
            Verdict::Unstable => Verdict::Unstable,
            other => other,
        }
    }
    let _: fn(Verdict) -> &'static str = Verdict::name;
    implements!(Verdict: AutoTraits + Clone + Copy + Debug + PartialEq + Eq + PartialOrd + Ord + Hash + Display);
}
