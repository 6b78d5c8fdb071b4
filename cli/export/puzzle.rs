//! The test set of a built-in puzzle.

use super::case_name;
use gridproof_oracle_tests::{Layout, Puzzle};

pub struct Case {
    pub name: String,
    pub board: Layout,
    pub answer: i32,
}

pub fn cases(puzzle: Puzzle, most: usize) -> Vec<Case> {
    let mut cases = Vec::new();
    for (number, (kind, board)) in (1..).zip(puzzle.test_set(&puzzle.faults(), most)) {
        let answer = puzzle.rules().solve(&board);
        cases.push(Case { name: case_name(number, kind), board, answer });
    }
    cases
}

/// Each case, and the planted faults that no earlier case catches.
pub fn listing(puzzle: Puzzle, cases: &[Case]) -> String {
    let mut uncaught = puzzle.faults();
    let width = cases.iter().map(|case| case.name.len()).max().unwrap_or(0);
    let line = |name: &str, size: &str, answer: &str, catches: &str| {
        format!("{name:width$}  {size:>9}  {answer:>6}  {catches}").trim_end().to_owned() + "\n"
    };
    let mut text = line("case", "size", "answer", "first to catch");
    for Case { name, board, answer } in cases {
        let caught = uncaught.extract_if(.., |fault| fault.solve(board) != *answer);
        let caught: Vec<String> = caught.map(|fault| fault.name().into()).collect();
        text += &line(name, &board.size().to_string(), &answer.to_string(), &caught.join(", "));
    }
    if !uncaught.is_empty() {
        let names: Vec<&str> = uncaught.iter().map(|fault| fault.name()).collect();
        text += &format!("No single case catches: {}\n", names.join(", "));
    }
    text
}
