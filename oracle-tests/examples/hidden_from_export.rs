//! Whether an exported test set catches a mistake that it was not told of.
//!
//! Each planted fault in turn is hidden while the set is chosen. The table has the first case that
//! catches it, and how many do. It fails unless 19 faults in 20 are caught.
//!
//!     cargo run --release -p gridproof-oracle-tests --example hidden_from_export

use gridproof_oracle_tests::Puzzle;
use std::process::ExitCode;

const CASES: usize = 100;

fn main() -> ExitCode {
    let mut hidden = 0;
    let mut caught = 0;
    println!("puzzle\thidden fault\tfirst case\tcases");
    for puzzle in Puzzle::all() {
        for fault in puzzle.faults().iter().filter(|fault| !fault.is_batched()) {
            let mut known = puzzle.faults();
            known.retain(|other| other.name() != fault.name());
            let mut catching = Vec::new();
            for (number, (kind, board)) in (1..).zip(puzzle.test_set(&known, CASES)) {
                if fault.solve(&board) != puzzle.fast().solve(&board) {
                    catching.push(format!("{number}-{kind}"));
                }
            }
            let first = catching.first().map_or("none", String::as_str);
            println!("{}\t{}\t{first}\t{}", puzzle.name(), fault.name(), catching.len());
            hidden += 1;
            caught += usize::from(!catching.is_empty());
        }
    }
    println!("{caught} of {hidden} hidden faults were caught.");
    if 20 * caught >= 19 * hidden { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
