//! `compare` beside `proptest!`, on the same strategies and functions.
//!
//! `cargo bench -p gridproof-engine --bench compare`

use gridproof_engine::compare;
use proptest::{collection::vec, prelude::*};
use std::{fmt::Debug, hint::black_box, thread, time::Instant};

/// The two take turns this many times, and each is given its best.
const ROUNDS: usize = 5;

fn row<S, A>(
    name: &str,
    cases: u32,
    strategy: fn() -> S,
    reference: fn(&S::Value) -> A,
    fast: fn(&S::Value) -> A,
) where
    S: Strategy + Send + Sync + 'static,
    A: PartialEq + Debug + 'static,
{
    let (reference, fast) = black_box((reference, fast));
    let ours = || compare(strategy(), reference, fast).cases(cases.into()).keep_nothing();
    let runs: [&dyn Fn(); 3] = [
        &|| {
            let config = ProptestConfig { cases, failure_persistence: None, ..Default::default() };
            proptest!(config, |(case in strategy())| prop_assert_eq!(reference(&case), fast(&case)));
        },
        &|| ours().threads(1).run().unwrap().assert_agree(),
        &|| ours().run().unwrap().assert_agree(),
    ];
    let mut rates = [0.0_f64; 3];
    for _ in 0..ROUNDS {
        for (run, rate) in runs.iter().zip(&mut rates) {
            let start = Instant::now();
            run();
            *rate = rate.max(f64::from(cases) / start.elapsed().as_secs_f64());
        }
    }
    let [theirs, alone, all] = rates;
    println!("| {name} | {theirs:.0} | {:.2} | {:.2} |", alone / theirs, all / theirs);
}

fn best_run_naively(numbers: &[i32]) -> Option<i32> {
    let runs = (1..=numbers.len()).flat_map(|length| numbers.windows(length));
    runs.map(|run| run.iter().sum()).max()
}

fn kadane(numbers: &[i32]) -> Option<i32> {
    let ending_here = numbers.iter().scan(0, |sum, &number| {
        *sum = number.max(*sum + number);
        Some(*sum)
    });
    ending_here.max()
}

fn main() {
    for name in ["GRIDPROOF_CASES", "GRIDPROOF_REPLAY", "PROPTEST_CASES"] {
        assert!(std::env::var_os(name).is_none(), "unset {name}, which changes the counts");
    }
    let cores = thread::available_parallelism().map_or(1, usize::from);
    println!("| case | `proptest!`, cases a second | `compare`, 1 thread | {cores} threads |");
    println!("|---|--:|--:|--:|");
    row(
        "bits set in a `u64`",
        1_000_000,
        any::<u64>,
        |&n| (0..64).filter(|bit| n >> bit & 1 == 1).count() as u32,
        |n| n.count_ones(),
    );
    row(
        "greatest sum of a run, in up to 100 numbers",
        50_000,
        || vec(-100..100_i32, 0..=100),
        |numbers| best_run_naively(numbers),
        |numbers| kadane(numbers),
    );
    row(
        "characters in a string from a regex",
        100_000,
        || proptest::string::string_regex("\\PC{0,40}").unwrap(),
        |text| text.chars().count(),
        |text| text.bytes().filter(|byte| byte & 0xc0 != 0x80).count(),
    );
}
