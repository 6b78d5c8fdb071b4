//! `gridproof gen`.

use crate::{
    cases::{self, IncludeFlag},
    exit::{Error, Outcome, Status},
    interrupt::catch_interrupts,
    names,
    problem::{ProblemArg, ProblemParser},
    terminal,
    values::{self, Seed},
};
use gridproof_oracle_tests::{Puzzle, Size};
use std::{
    mem,
    ops::ControlFlow::{Break, Continue},
};

/// Print generated inputs: the same ones that `check` runs for this seed
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gridproof gen marbles --generator climb --size 6x7
  gridproof gen coins --seed 7 --index 20417
  gridproof gen examples/problems/2206 --cases 3")]
pub struct Args {
    /// A problem's folder, a FILE.spec, or a built-in puzzle
    #[arg(value_parser = ProblemParser)]
    problem: ProblemArg,
    /// How many inputs
    #[arg(long, value_name = "N", default_value = "1", value_parser = values::count)]
    cases: u64,
    /// Start at this input of the seed's sequence, counted from 0
    #[arg(long, value_name = "I", default_value = "0", value_parser = values::count)]
    index: u64,
    #[command(flatten)]
    source: BoardFlags,
    #[command(flatten)]
    include: IncludeFlag,
}

/// The flags that say which boards are generated.
#[derive(clap::Args)]
pub struct BoardFlags {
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

pub fn run(args: &Args) -> Outcome {
    let BoardFlags { seed, generator, size } = &args.source;
    let indices = (0..args.cases).map_while(|offset| args.index.checked_add(offset));
    let mut out = OutputBuffer::default();
    match &args.problem {
        ProblemArg::Puzzle(puzzle) => {
            let generator = names::generator(*puzzle, generator, seed.draw(), *size)?;
            for index in indices {
                out.print(&generator.case(index).to_string())?;
            }
        }
        ProblemArg::Path(path) => {
            names::only_for_puzzles(&[
                ("--generator", generator != Puzzle::DEFAULT_GENERATOR),
                ("--size", size.is_some()),
            ])?;
            let cases = cases::open(path, args.include.overrides(), seed.draw())?;
            let mut printed = Ok(());
            let mut left_out = 0;
            catch_interrupts();
            let generated = cases.generate(indices, |input| {
                match input {
                    Some(input) => printed = out.print(input),
                    None => left_out += 1,
                }
                if printed.is_ok() { Continue(()) } else { Break(()) }
            });
            printed?;
            if left_out > 0 {
                terminal::note(format_args!("inputs that were left out as illegal: {left_out}"));
            }
            if let Err(error) = generated {
                out.flush()?;
                return cases::outcome_of(error);
            }
        }
    }
    out.flush()?;
    Ok(Status::Success)
}

/// Gathers small inputs, so that each is not a write of its own.
#[derive(Default)]
struct OutputBuffer(String);

impl OutputBuffer {
    fn print(&mut self, text: &str) -> Result<(), Error> {
        self.0 += text;
        if self.0.len() >= 1 << 15 { self.flush() } else { Ok(()) }
    }

    fn flush(&mut self) -> Result<(), Error> {
        terminal::print(&mem::take(&mut self.0))
    }
}
