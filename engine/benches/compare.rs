//! `compare` beside `proptest!`, on the same strategies and functions, and `auto` beside `any`.
//!
//! `cargo bench -p gridproof-engine --bench compare`

use gridproof_engine::{auto, compare};
use proptest::{collection::vec, prelude::*};
use serde::{Serialize, de::DeserializeOwned};
use std::{
    fmt::Debug,
    hint::black_box,
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
    thread,
    time::Instant,
};

/// The runs of a row take turns this many times, and the best time of each counts. Rounds are short,
/// so that some are undisturbed even on a busy machine.
const ROUNDS: usize = 50;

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
    let reference = black_box(reference);
    let fast = black_box(fast);
    let ours = || compare(strategy(), reference, fast).cases(cases.into()).keep_nothing();
    let runs: [&dyn Fn(); 3] = [
        &|| {
            let config = ProptestConfig { cases, failure_persistence: None, ..Default::default() };
            proptest!(config, |(case in strategy())| prop_assert_eq!(reference(&case), fast(&case)));
        },
        &|| ours().threads(1).run().unwrap().assert_agree(),
        &|| ours().run().unwrap().assert_agree(),
    ];
    let [theirs, alone, all] = best_times(runs).map(|seconds| f64::from(cases) / seconds);
    println!("| {name} | {theirs:.0} | {:.2} | {:.2} |", alone / theirs, all / theirs);
}

fn best_times<const N: usize>(runs: [&dyn Fn(); N]) -> [f64; N] {
    let mut best = [f64::INFINITY; N];
    for _ in 0..ROUNDS {
        for (run, best) in runs.iter().zip(&mut best) {
            let start = Instant::now();
            run();
            *best = best.min(start.elapsed().as_secs_f64());
        }
    }
    best
}

/// The two make cases of different sizes, so the rate is counted in elements.
fn auto_row<T>(name: &str, cases: u64, elements: fn(&T) -> usize)
where
    T: Arbitrary + Serialize + DeserializeOwned + 'static,
{
    static ELEMENTS: [AtomicUsize; 2] = [const { AtomicUsize::new(0) }; 2];
    let count = |side: usize| move |case: &T| _ = ELEMENTS[side].fetch_add(elements(case), Relaxed);
    let [theirs, ours] = best_times([
        &|| {
            compare(any::<T>, count(0), |_| ())
                .cases(cases)
                .threads(1)
                .run()
                .unwrap()
                .assert_agree()
        },
        &|| {
            compare(auto::<T>(), count(1), |_| ())
                .cases(cases)
                .threads(1)
                .run()
                .unwrap()
                .assert_agree()
        },
    ]);
    let [their_size, our_size] =
        [0, 1].map(|side| ELEMENTS[side].swap(0, Relaxed) as f64 / (ROUNDS as u64 * cases) as f64);
    let ratio = (our_size / ours) / (their_size / theirs);
    println!("| `{name}` | {their_size:.0} | {our_size:.0} | {ratio:.2} |");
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
    for name in [
        "GRIDPROOF_CASES",
        "GRIDPROOF_TIME",
        "GRIDPROOF_SHARD",
        "GRIDPROOF_REPLAY",
        "PROPTEST_CASES",
    ] {
        assert!(std::env::var_os(name).is_none(), "unset {name}, which changes the counts");
    }
    let cores = thread::available_parallelism().map_or(1, usize::from);
    println!("| case | `proptest!`, cases a second | `compare`, 1 thread | {cores} threads |");
    println!("|---|--:|--:|--:|");
    row(
        "bits set in a `u64`",
        100_000,
        any::<u64>,
        |&n| (0..64).filter(|bit| n >> bit & 1 == 1).count() as u32,
        |n| n.count_ones(),
    );
    row(
        "greatest sum of a run, in up to 100 numbers",
        5_000,
        || vec(-100..100_i32, 0..=100),
        |numbers| best_run_naively(numbers),
        |numbers| kadane(numbers),
    );
    row(
        "characters in a string from a regex",
        10_000,
        || proptest::string::string_regex("\\PC{0,40}").unwrap(),
        |text| text.chars().count(),
        |text| text.bytes().filter(|byte| byte & 0xc0 != 0x80).count(),
    );

    println!("\n| type | mean elements, `any` | `auto` | `auto`'s rate, at the same size |");
    println!("|---|--:|--:|--:|");
    auto_row::<u64>("u64", 20_000, |_| 1);
    auto_row::<(i128, f64)>("(i128, f64)", 20_000, |_| 2);
    auto_row::<(Vec<u8>, Vec<u8>)>("(Vec<u8>, Vec<u8>)", 2_000, |(a, b)| a.len() + b.len());
    auto_row::<Vec<(Option<u32>, bool)>>("Vec<(Option<u32>, bool)>", 1_000, Vec::len);
    auto_row::<String>("String", 2_000, |text| text.chars().count());
}
