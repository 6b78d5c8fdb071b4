//! Symbolic execution of code that branches.
//!
//! A kernel may compare two symbolic words with `==`, which has to give a `bool`. So the kernel is run
//! once for each way that its comparisons can come out, and each run collects its path condition.

use super::{Bit, all};
use std::cell::RefCell;

/// A kernel with more runs than this has a loop that depends on the board.
const MOST_RUNS: usize = 10_000;

#[derive(Default)]
struct Run {
    /// How the comparisons come out. One that lies beyond these is false, and is added.
    outcomes: Vec<bool>,
    compared: usize,
    condition: Vec<Bit>,
    has_flooded: bool,
}

thread_local! {
    static RUN: RefCell<Option<Run>> = const { RefCell::new(None) };
}

fn with_run<T>(work: impl FnOnce(&mut Run) -> T) -> T {
    RUN.with_borrow_mut(|run| work(run.as_mut().expect("a kernel that branches runs in `truth`")))
}

/// The formula for when `kernel` can return `true`.
pub fn truth(kernel: impl Fn() -> bool) -> Bit {
    let mut formula = Bit::FALSE;
    let mut outcomes = Vec::new();
    for _ in 0..MOST_RUNS {
        RUN.set(Some(Run { outcomes, ..Run::default() }));
        let answer = kernel();
        let run = RUN.take().unwrap();
        if answer {
            formula = formula | all(run.condition);
        }
        // Depth first: the next run turns the last comparison that was false.
        outcomes = run.outcomes;
        let Some(last) = outcomes.iter().rposition(|&outcome| !outcome) else { return formula };
        outcomes.truncate(last);
        outcomes.push(true);
    }
    panic!("the kernel has more than {MOST_RUNS} paths");
}

/// Whether `condition` holds in this run.
pub(super) fn decide(condition: Bit) -> bool {
    if condition == Bit::TRUE || condition == Bit::FALSE {
        return condition == Bit::TRUE;
    }
    with_run(|run| {
        if run.compared == run.outcomes.len() {
            assert!(run.compared < 1000, "the kernel has a loop that depends on the board");
            run.outcomes.push(false);
        }
        let outcome = run.outcomes[run.compared];
        run.compared += 1;
        run.condition.push(condition.iff(outcome.into()));
        outcome
    })
}

/// Notes what is true of the set on which this run's one flood ended.
pub(super) fn assume_of_flood(condition: Bit) {
    with_run(|run| {
        assert!(!run.has_flooded, "two floods would share one set of variables");
        run.has_flooded = true;
        run.condition.push(condition);
    });
}
