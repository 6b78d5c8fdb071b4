//! The driver depends on `fast` alone, and so has its own list of puzzles. This checks that list
//! against the registry.

use gridproof_bench::corpus;
use gridproof_fast::Backend;
use gridproof_oracle_tests::Puzzle;

#[test]
fn the_driver_solves_every_puzzle_in_every_back_end() {
    for puzzle in Puzzle::all() {
        let boards: Vec<_> = puzzle.samples().into_iter().map(|sample| sample.case).collect();
        let text: String = boards.iter().map(corpus::line).collect();
        let right = boards.iter().map(|board| puzzle.rules().solve(board).max(0).to_string());
        let right = format!("[{}]", right.collect::<Vec<_>>().join(", "));
        for backend in Backend::all() {
            let found = super::answers(puzzle.name(), backend.name(), &text).unwrap();
            let mut found = found.unwrap_or_else(|| panic!("{puzzle:?} needs an arm in driver.rs"));
            for (word, number) in
                [("Some(", ""), (")", ""), ("None", "0"), ("false", "0"), ("true", "1")]
            {
                found = found.replace(word, number);
            }
            assert_eq!(found, right, "{puzzle:?} in {backend:?}");
        }
    }
}
