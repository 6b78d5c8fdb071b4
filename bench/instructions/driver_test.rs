//! The driver cannot walk the registry, so this does it for it.

use gridproof_bench::corpus;
use gridproof_oracle_tests::{Backend, Puzzle};
use std::fs;
use std::process::Command;

#[test]
fn the_driver_solves_every_puzzle_in_every_back_end() {
    let file = tempfile::NamedTempFile::new().unwrap();
    for puzzle in Puzzle::all() {
        let boards: Vec<_> = puzzle.samples().into_iter().map(|sample| sample.case).collect();
        fs::write(&file, boards.iter().map(corpus::line).collect::<String>()).unwrap();
        let right = boards.iter().map(|board| puzzle.rules().solve(board).max(0).to_string());
        let right = format!("[{}]\n", right.collect::<Vec<_>>().join(", "));
        for backend in Backend::all() {
            let mut driver = Command::new(env!("CARGO_BIN_EXE_driver"));
            let run =
                driver.args([puzzle.name(), backend.name()]).arg(file.path()).output().unwrap();
            assert!(run.status.success(), "{puzzle:?} needs an arm in driver.rs: {run:?}");
            let mut found = String::from_utf8(run.stdout).unwrap();
            for (word, number) in
                [("Some(", ""), (")", ""), ("None", "0"), ("false", "0"), ("true", "1")]
            {
                found = found.replace(word, number);
            }
            assert_eq!(found, right, "{puzzle:?} in {backend:?}");
        }
    }
}
