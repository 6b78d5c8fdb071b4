//! How fast inputs are generated in CPU time on one core, checking and printing included.

use cpu_time::ThreadTime;
use gridproof_spec::Spec;
use std::{hint::black_box, time::Duration};

/// The name and the spec of each kind of input. `LIMIT` stands for the greatest size.
const SHAPES: [(&str, &str); 6] = [
    ("array", "N\na[N]\nwhere\n1 <= N <= LIMIT\n1 <= a <= 10^9"),
    ("string", "S\nwhere\nS in [a-z]{1,LIMIT}"),
    (
        "grid",
        "N M\ngrid G N x M of \"01\"\nwhere\n1 <= N, M\nN*M <= LIMIT\nG[1][1] = '0'\nG[N][M] = '0'",
    ),
    ("tree", "N\nrepeat N-1: u v\nwhere\n1 <= N <= LIMIT\ntree (u, v) on 1..N"),
    (
        "graph",
        "N M\nrepeat M: u v w\nwhere\n1 <= N, M <= LIMIT\n1 <= w <= 10^9\ngraph (u, v) on 1..N simple connected",
    ),
    (
        "many tests",
        "T\nrepeat T:\n  n\n  a[n]\nwhere\n1 <= T <= 10^4\n1 <= n\nsum(n) <= LIMIT\n1 <= a <= 10^9",
    ),
];
const SMALL_CASES: u64 = 100_000;
const LARGE_CASES: u64 = 16;

fn spec(text: &str, limit: usize) -> Spec {
    Spec::parse(&text.replace("LIMIT", &limit.to_string())).expect("a valid spec")
}

/// How many cases with sizes of at most 24 are generated in a second. That includes the time to
/// find them by their scales.
fn small_cases_a_second(spec: &Spec) -> f64 {
    let is_small = |&index: &u64| {
        let mut scales = spec.names().iter().zip(spec.scale(1, index));
        scales.all(|(name, scale)| !name.is_size || scale <= 24)
    };
    let start = ThreadTime::now();
    for index in (0..).filter(is_small).take(SMALL_CASES as usize) {
        black_box(spec.generate(1, index).expect("a case"));
    }
    SMALL_CASES as f64 / start.elapsed().as_secs_f64()
}

/// The mean and the longest time of a case at the limits, in milliseconds.
fn large_case_times(spec: &Spec) -> (f64, f64) {
    let time = |index| {
        let start = ThreadTime::now();
        black_box(spec.generate(1, index).expect("a case"));
        start.elapsed()
    };
    // The cases with an even index have only one name at its limit.
    let indices = (0..).filter(|&index| index % 2 == 1 && spec.is_at_limits(index));
    let times: Vec<Duration> = indices.take(LARGE_CASES as usize).map(time).collect();
    let total = times.iter().sum::<Duration>();
    let longest = times.into_iter().max().unwrap_or_default();
    (total.as_secs_f64() * 1e3 / LARGE_CASES as f64, longest.as_secs_f64() * 1e3)
}

fn main() {
    println!(
        "| input | small cases a second | limit | mean | slowest | mean over that of a tenth |"
    );
    println!("|---|--:|--:|--:|--:|--:|");
    for (name, text) in SHAPES {
        let limit = if matches!(name, "tree" | "graph") { 200_000 } else { 1_000_000 };
        let rate = small_cases_a_second(&spec(text, limit));
        let (mean, longest) = large_case_times(&spec(text, limit));
        let (tenth, _) = large_case_times(&spec(text, limit / 10));
        println!(
            "| {name} | {rate:.0} | {limit} | {mean:.0} ms | {longest:.0} ms | {:.1} |",
            mean / tenth
        );
    }
}
