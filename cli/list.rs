//! `gridproof list`.

use crate::{
    exit::{Outcome, Status},
    names::PuzzleParser,
    terminal,
};
use gridproof_engine::Solver;
use gridproof_oracle_tests::Puzzle;

/// List the puzzles with their solvers, generators and planted faults
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gridproof list coins")]
pub struct Args {
    /// The puzzles [default: all]
    #[arg(value_name = "PUZZLE", value_parser = PuzzleParser)]
    puzzles: Vec<Puzzle>,
}

pub fn run(args: &Args) -> Outcome {
    let wanted =
        Puzzle::all().filter(|puzzle| args.puzzles.is_empty() || args.puzzles.contains(puzzle));
    terminal::print(&wanted.map(describe).collect::<Vec<_>>().join("\n"))?;
    Ok(Status::Success)
}

fn describe(puzzle: Puzzle) -> String {
    let row = |name: &str, about: &str| format!("    {name:22} {about}\n");
    let rows = |solvers: Vec<Solver<Puzzle>>| -> String {
        let share = |one_in: u64| {
            if one_in == 1 { String::new() } else { format!(" (1 case in {one_in})") }
        };
        solvers
            .iter()
            .map(|solver| row(solver.name(), &(solver.about().to_owned() + &share(solver.share()))))
            .collect()
    };
    format!(
        "{}: {}\n  solvers\n{}  generators\n{}  planted faults\n{}",
        puzzle.name(),
        puzzle.about(),
        rows(
            [
                vec![puzzle.rules()],
                puzzle.backends(),
                puzzle.fast_drawn().into_iter().collect(),
                puzzle.mirrors()
            ]
            .concat()
        ),
        puzzle.generators().into_iter().map(|(name, about)| row(name, about)).collect::<String>(),
        rows(puzzle.faults()),
    )
}
