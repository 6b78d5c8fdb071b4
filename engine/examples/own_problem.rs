//! The engine on a problem that is not a grid: the greatest sum of a run of numbers.
//!
//! Run it with `cargo run --example own_problem`.

use gridproof_engine::{Campaign, Cases, Generator, Problem, Solver};

#[derive(Clone)]
struct BestRun;

impl Problem for BestRun {
    type Case = Vec<i32>;
    type Answer = i32;
    type Size = usize;

    fn name(&self) -> &str {
        "best-run"
    }

    fn print(&self, numbers: &Vec<i32>) -> String {
        format!("{numbers:?}\n")
    }

    fn size(&self, numbers: &Vec<i32>) -> usize {
        numbers.len()
    }

    /// Drop a number, or halve one. A case is never empty.
    fn simpler<'a>(&'a self, numbers: &'a Vec<i32>) -> Cases<'a, Vec<i32>> {
        let replaced = |at: usize, by: &[i32]| [&numbers[..at], by, &numbers[at + 1..]].concat();
        let dropped = (0..numbers.len()).map(move |at| replaced(at, &[]));
        let halved = (0..numbers.len()).map(move |at| replaced(at, &[numbers[at] / 2]));
        Box::new(dropped.chain(halved).filter(move |case| !case.is_empty() && case != numbers))
    }
}

fn brute_force(numbers: &[i32]) -> i32 {
    let runs = (1..=numbers.len()).flat_map(|length| numbers.windows(length));
    runs.map(|run| run.iter().sum()).max().expect("a case is never empty")
}

/// Kadane's algorithm. The planted bug: `best` starts at 0, as if an empty run were allowed.
fn kadane(numbers: &[i32]) -> i32 {
    let mut best = 0;
    let mut ending_here = 0;
    for &number in numbers {
        ending_here = number.max(ending_here + number);
        best = ending_here.max(best);
    }
    best
}

fn main() -> std::io::Result<()> {
    let lists = Generator::random(&BestRun, "lists", 1, |rng, _| {
        (0..rng.within(8..=30)).map(|_| rng.below(201) as i32 - 100).collect()
    });
    let report =
        Campaign::new(BestRun, Solver::new("brute force", |case: &Vec<i32>| brute_force(case)))
            .solvers([Solver::new("kadane", |case: &Vec<i32>| kadane(case))])
            .generate(lists, 100_000)
            .run()?;

    // A test would call `report.assert_agree()`.
    println!("{report}");
    let failure = report.failures.first().expect("the planted bug is caught");
    assert_eq!(failure.input, "[-1]\n");
    Ok(())
}
