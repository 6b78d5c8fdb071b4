//! `gridproof gen`.

use crate::{
    exit::{Outcome, Status},
    names::{self, PuzzleName},
    terminal,
    values::{self, Seed},
};
use gridproof_oracle_tests::{Puzzle, Size};

/// Print the very boards that `check` counts, in the judge's format
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gridproof gen marbles --generator climb --size 6x7
  gridproof gen coins --seed 7 --index 20417")]
pub struct Args {
    /// The puzzle
    #[arg(value_parser = PuzzleName)]
    puzzle: Puzzle,
    /// How many boards
    #[arg(long, value_name = "N", default_value = "1", value_parser = values::count)]
    cases: u64,
    /// The index of the first
    #[arg(long, value_name = "I", default_value = "0", value_parser = values::count)]
    index: u64,
    #[command(flatten)]
    source: Source,
}

/// The flags that say which boards are generated.
#[derive(clap::Args)]
pub struct Source {
    /// A number, or `random` to draw one and print it
    #[arg(long, value_name = "N", default_value = "1", value_parser = values::seed)]
    pub seed: Seed,
    /// What kind of boards (see `gridproof list`)
    #[arg(long, value_name = "NAME", default_value = Puzzle::DEFAULT_GENERATOR)]
    pub generator: String,
    /// Only boards of this many rows and columns
    #[arg(long, value_name = "RxC")]
    pub size: Option<Size>,
}

pub fn run(Args { puzzle, cases, index, source }: &Args) -> Outcome {
    let generator = names::generator(*puzzle, &source.generator, source.seed.draw(), source.size)?;
    let mut text = String::new();
    for (index, _) in (*index..=u64::MAX).zip(0..*cases) {
        text += &generator.case(index).to_string();
        if text.len() >= 1 << 15 {
            terminal::print(&text)?;
            text.clear();
        }
    }
    terminal::print(&text)?;
    Ok(Status::Agreed)
}
