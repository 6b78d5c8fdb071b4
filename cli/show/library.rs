//! The reports of the library's users: `compare` tests, and campaigns on problems of their own.

use super::{Sections, counted, table};
use crate::exit::Status;
use gridproof_engine::report::{COMPARE, PuzzleReport, Report};
use gridproof_formats::printable;
use gridproof_oracle_tests::Puzzle;

/// Whether the report comes from a user's own code: a `compare` test, or a campaign on a problem
/// that is not built in.
pub fn is_from_library(report: &Report) -> bool {
    let is_unknown =
        |part: &PuzzleReport| part.folder.is_none() && Puzzle::named(&part.puzzle).is_none();
    report.command == COMPARE || report.puzzles.iter().any(is_unknown)
}

/// The sections of such a report. A comparison that failed is shown as its own test prints it.
pub fn sections(report: &Report) -> Sections {
    let describe = |part: &PuzzleReport| {
        format!("{}:\n{part}", part.puzzle).lines().map(|line| printable(line) + "\n").collect()
    };
    let failures: Vec<String> =
        report.puzzles.iter().filter(|part| !part.has_passed()).map(describe).collect();
    let comparisons = counted(report.puzzles.len() as u64, "comparison");
    let cases = report.puzzles.iter().map(|part| part.cases).fold(0, u64::saturating_add);
    let (status, verdict) = match failures.len() {
        0 => {
            (Status::Success, format!("All agreed on {} in {comparisons}.", counted(cases, "case")))
        }
        failed => (Status::Counterexample, format!("FAILED: {failed} of {comparisons}.")),
    };
    let mut rows = table::rows(report, &[]);
    rows[0][0] = "comparison".into();
    Sections { reached: Vec::new(), rows, failures, verdict, status, is_complete: report.complete }
}
