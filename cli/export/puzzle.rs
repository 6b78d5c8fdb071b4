//! The test set of a built-in puzzle.

use super::{Args, Written, begin, case_name};
use crate::exit::Error;
use gridproof_oracle_tests::{Layout, Puzzle};

struct ExportedBoard {
    name: String,
    board: Layout,
    answer: i32,
}

pub(super) fn write(puzzle: Puzzle, args: &Args) -> Result<Written, Error> {
    let mut cases = Vec::new();
    for (number, (kind, board)) in (1..).zip(puzzle.test_set(&puzzle.faults(), args.cases)) {
        let answer = puzzle.rules().solve(&board);
        cases.push(ExportedBoard { name: case_name(number, kind), board, answer });
    }
    let listing = listing(puzzle, &cases);
    let mut set = begin(args)?;
    for ExportedBoard { name, board, answer } in &cases {
        set.add(name, &board.to_string(), &answer.to_string()).map_err(Error::bad)?;
    }
    Ok(Written { set, cases: cases.len(), listing })
}

/// Each case, and the planted faults that no earlier case catches.
fn listing(puzzle: Puzzle, cases: &[ExportedBoard]) -> String {
    let mut uncaught = puzzle.faults();
    let width = cases.iter().map(|case| case.name.len()).max().unwrap_or(0);
    let line = |name: &str, size: &str, answer: &str, catches: &str| {
        format!("{name:width$}  {size:>9}  {answer:>6}  {catches}").trim_end().to_owned() + "\n"
    };
    let mut text = line("case", "size", "answer", "first to catch");
    for ExportedBoard { name, board, answer } in cases {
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
