//! How soon a hunt meets a mistake that it was not told of.
//!
//! Each planted fault in turn is hidden from the hunt and stands in for the program. The table
//! counts the cases up to the first on which it is wrong, over several seeds, beside the count for
//! the `plain` generator alone. It fails unless nine hunts in ten take 2,000 cases or fewer.
//!
//!     cargo run --release -p gridproof-hunt --example hidden_faults [PUZZLE...]

use std::{env, process::ExitCode};

use gridproof_engine::Solver;
use gridproof_hunt::{Error, PuzzleProblem};
use gridproof_oracle_tests::{Layout, Puzzle};

const SEEDS: u64 = 5;
const TARGET: usize = 2000;
const GIVE_UP: usize = 20_000;

fn main() -> Result<ExitCode, Error> {
    let named: Vec<String> = env::args().skip(1).collect();
    let wanted =
        |puzzle: &Puzzle| named.is_empty() || named.iter().any(|name| name == puzzle.name());
    let mut hunts = 0;
    let mut met = 0;
    println!("puzzle\thidden fault\tmedian\tworst\tplain, median");
    for puzzle in Puzzle::all().filter(wanted) {
        for fault in puzzle.faults().into_iter().filter(|fault| !fault.is_batched()) {
            let mut hunted = Vec::new();
            let mut plain = Vec::new();
            for seed in 0..SEEDS {
                let hidden = vec![fault.name().into()];
                let problem = PuzzleProblem { hidden, ..PuzzleProblem::new(puzzle) };
                hunted.push(cases_to_catch(&fault, problem.boards(seed)?));
                let generator = puzzle.generator("plain", seed, None).expect("every puzzle has it");
                plain.push(cases_to_catch(&fault, (0..).map(|index| generator.case(index))));
            }
            hunts += hunted.len();
            met += hunted.iter().filter(|&&cases| cases <= TARGET).count();
            hunted.sort_unstable();
            plain.sort_unstable();
            let middle = hunted.len() / 2;
            let [median, worst, plain] =
                [hunted[middle], hunted[hunted.len() - 1], plain[middle]].map(show);
            println!("{}\t{}\t{median}\t{worst}\t{plain}", puzzle.name(), fault.name());
        }
    }
    eprintln!("{met} of {hunts} hunts met their fault within {TARGET} cases.");
    Ok(if 10 * met >= 9 * hunts { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// How many boards it takes to catch the fault, or one more than [`GIVE_UP`] if it takes longer.
fn cases_to_catch(fault: &Solver<Puzzle>, boards: impl Iterator<Item = Layout>) -> usize {
    let catches = |board: &Layout| {
        !board.is_unspecified() && fault.solve(board) != board.puzzle().fast().solve(board)
    };
    boards.take(GIVE_UP).take_while(|board| !catches(board)).count() + 1
}

fn show(cases: usize) -> String {
    if cases > GIVE_UP { format!("over {GIVE_UP}") } else { cases.to_string() }
}
