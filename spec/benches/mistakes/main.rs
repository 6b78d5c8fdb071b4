//! Checks that each of the twenty mistakes shows on its smallest known input.

mod problems;

use problems::{Problem, Words};
use std::panic;

/// A loop of more steps than this is taken to pass the time limit.
const STEP_LIMIT: u64 = 2_000_000_000;

fn fails(problem: &Problem, input: &str) -> bool {
    if let Some(steps) = problem.steps {
        return steps(&mut Words::new(input)) > STEP_LIMIT;
    }
    let (solve, right) = (problem.solve, (problem.solve)(&mut Words::new(input), false));
    panic::catch_unwind(|| solve(&mut Words::new(input), true)).ok() != Some(right)
}

fn main() {
    for problem in problems::all() {
        assert!(fails(problem, &(problem.smallest)()), "{}", problem.name);
        println!("{}: {}\n{}\n", problem.name, problem.mistake, problem.spec);
    }
}
