//! The library's tests, in one binary so that they link once.

mod differential;
mod domains;
mod faults;
mod generators;
mod parts;
mod properties;
mod strict_format;

use gridproof_oracle_tests::{Puzzle, report::PuzzleReport};

fn puzzle(name: &str) -> Puzzle {
    Puzzle::named(name).unwrap()
}

/// Fails with each shrunk board on the screen.
#[track_caller]
fn assert_green(report: &PuzzleReport) {
    let failures = report.failures.iter().map(|failure| {
        let (name, solver, expected) =
            (&report.puzzle, &failure.solver, failure.expected.as_deref().unwrap_or("?"));
        format!("{name}: {solver} gives {}, not {expected}, on\n{}\n", failure.got, failure.input)
    });
    assert!(report.failures.is_empty(), "{}", failures.collect::<String>());
    assert!(report.complete);
}
