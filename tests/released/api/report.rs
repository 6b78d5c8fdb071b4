//! The items of `gridproof_oracle_tests::report`.

use super::AutoTraits;
use gridproof_oracle_tests::{
    report,
    report::{
        Counts, FORMAT, Failure, Kind, MergeError, PuzzleReport, Report, STORED, Shard,
        StoredReport,
    },
};
use serde::{Serialize, de::DeserializeOwned};
use std::{
    collections::BTreeMap,
    error,
    fmt::{Debug, Display},
    ops::Range,
    str::FromStr,
};

fn merge_error() {
    implements!(MergeError: AutoTraits + Clone + Debug + PartialEq + Eq + Display + error::Error);
}

fn items() {
    let _: fn(&[(String, Report)]) -> Result<Report, MergeError> = report::merge;
    const _: u32 = FORMAT;
    const _: &str = STORED;
    fn counts(it: Counts) -> BTreeMap<String, u64> {
        it
    }
}

fn shard() {
    const _: Shard = Shard::WHOLE;
    let _: fn(Shard) -> u32 = Shard::number;
    let _: fn(Shard) -> u32 = Shard::count;
    let _: fn(Shard, u64) -> Range<u64> = Shard::range;
    implements!(Shard: AutoTraits + Clone + Copy + Debug + PartialEq + Eq + Serialize + DeserializeOwned + TryFrom<[u32; 2], Error = String> + FromStr<Err = String> + Display);
    implements!([u32; 2]: From<Shard>);
}

fn report() {
    fn fields(it: &mut Report) {
        let _: &mut u32 = &mut it.format;
        let _: &mut String = &mut it.command;
        let _: &mut String = &mut it.version;
        let _: &mut u64 = &mut it.seed;
        let _: &mut Shard = &mut it.shard;
        let _: &mut bool = &mut it.complete;
        let _: &mut BTreeMap<String, f64> = &mut it.timing;
        let _: &mut Vec<PuzzleReport> = &mut it.puzzles;
    }
    let _: fn(&str, u64, Shard) -> Report = Report::new;
    let _: fn(&mut Report, PuzzleReport, f64) = Report::push;
    let _: fn(&Report) -> bool = Report::has_failures;
    implements!(Report: AutoTraits + Clone + Debug + PartialEq + Serialize + DeserializeOwned);
}

fn puzzle_report() {
    fn fields(it: &mut PuzzleReport) {
        let _: &mut String = &mut it.puzzle;
        let _: &mut Option<String> = &mut it.generator;
        let _: &mut Vec<String> = &mut it.only_sizes;
        let _: &mut String = &mut it.arbiter;
        let _: &mut Option<u64> = &mut it.planned;
        let _: &mut Counts = &mut it.shares;
        let _: &mut f64 = &mut it.case_timeout;
        let _: &mut bool = &mut it.hung;
        let _: &mut bool = &mut it.complete;
        let _: &mut u64 = &mut it.cases;
        let _: &mut Counts = &mut it.answers;
        let _: &mut Counts = &mut it.solvers;
        let _: &mut Counts = &mut it.wrong;
        let _: &mut StoredReport = &mut it.stored;
        let _: &mut Counts = &mut it.events;
        let _: &mut Counts = &mut it.sizes;
        let _: &mut Vec<Failure> = &mut it.failures;
    }
    let _: fn(&str) -> PuzzleReport = PuzzleReport::new;
    implements!(PuzzleReport: AutoTraits + Clone + Debug + Default + PartialEq + Serialize + DeserializeOwned);
}

fn stored_report() {
    fn fields(it: &mut StoredReport) {
        let _: &mut u64 = &mut it.planned;
        let _: &mut u64 = &mut it.cases;
        let _: &mut Counts = &mut it.answers;
        let _: &mut Counts = &mut it.wrong;
    }
    implements!(StoredReport: AutoTraits + Clone + Debug + Default + PartialEq + Eq + Serialize);
    implements!(StoredReport: DeserializeOwned);
}

fn kind() {
    fn variants(it: Kind) -> Kind {
        match it {
            Kind::Wrong => Kind::Wrong,
            Kind::Panic => Kind::Panic,
            Kind::Hang => Kind::Hang,
            Kind::Format => Kind::Format,
            Kind::Crash => Kind::Crash,
            Kind::TimeLimit => Kind::TimeLimit,
            Kind::MemoryLimit => Kind::MemoryLimit,
            Kind::OutputLimit => Kind::OutputLimit,
            Kind::Sanitizer => Kind::Sanitizer,
            Kind::Unstable => Kind::Unstable,
            other => other,
        }
    }
    implements!(Kind: AutoTraits + Clone + Copy + Debug + Default + PartialEq + Eq + Serialize + DeserializeOwned);
}

fn failure() {
    fn fields(it: &mut Failure) {
        let _: &mut String = &mut it.solver;
        let _: &mut Kind = &mut it.kind;
        let _: &mut String = &mut it.generator;
        let _: &mut u64 = &mut it.index;
        let _: &mut Option<String> = &mut it.origin;
        let _: &mut Option<String> = &mut it.found_size;
        let _: &mut bool = &mut it.shrunk;
        let _: &mut Option<[u64; 2]> = &mut it.batch;
        let _: &mut String = &mut it.input;
        let _: &mut Option<String> = &mut it.expected;
        let _: &mut String = &mut it.got;
        let _: &mut BTreeMap<String, String> = &mut it.answers;
    }
    implements!(Failure: AutoTraits + Clone + Debug + Default + PartialEq + Eq + Serialize + DeserializeOwned);
}
