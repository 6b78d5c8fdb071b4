//! Puzzles, solvers and generators by name, with a suggestion for a name that is wrong.

use crate::exit::Error;
use clap::{
    builder::{PossibleValue, TypedValueParser},
    error::ErrorKind,
};
use gridproof_engine::{Generator, Solver};
use gridproof_formats::{Format, printable};
use gridproof_oracle_tests::{Puzzle, Size};
use std::ffi::OsStr;

/// The parser of a PUZZLE argument. It gives help and completions the names too.
#[derive(Clone)]
pub struct PuzzleParser;

impl TypedValueParser for PuzzleParser {
    type Value = Puzzle;

    fn parse_ref(
        &self,
        command: &clap::Command,
        _: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<Puzzle, clap::Error> {
        let name = value.to_string_lossy();
        Puzzle::named(&name).ok_or_else(|| {
            let hint = "For a problem of your own, `hunt` and `check` take its folder.";
            let message = format!("{}\n  {hint}\n", no_puzzle(&name));
            clap::Error::raw(ErrorKind::InvalidValue, message).with_cmd(command)
        })
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(puzzle_values())
    }
}

/// The puzzles' names, for help and completions.
pub fn puzzle_values() -> Box<dyn Iterator<Item = PossibleValue>> {
    Box::new(Puzzle::all().map(|puzzle| PossibleValue::new(puzzle.name())))
}

/// The message for a name that no puzzle has.
pub fn no_puzzle(name: &str) -> String {
    unknown("there is no puzzle", name, &Puzzle::all().map(Puzzle::name).collect::<Vec<_>>())
}

/// The message for a name that is not among `names`. It starts with `what`, and suggests the
/// nearest.
fn unknown(what: &str, name: &str, names: &[&str]) -> String {
    let similarity = |known: &str| similarity(name, known);
    let nearest = names.iter().rev().max_by(|a, b| similarity(a).total_cmp(&similarity(b)));
    let hint = nearest
        .filter(|known| similarity(known) > 0.75)
        .map_or(".".into(), |known| format!(". Did you mean `{known}`?"));
    format!("{what} `{}`{hint}\n  The choices are: {}", printable(name), names.join(", "))
}

pub fn solver(puzzle: Puzzle, name: &str) -> Result<Solver<Puzzle>, Error> {
    puzzle.solver(name).ok_or_else(|| {
        let solvers = puzzle.solvers();
        let names: Vec<_> = solvers.iter().map(Solver::name).collect();
        Error::Bad(unknown(&format!("{} has no solver", puzzle.name()), name, &names))
    })
}

pub fn generator(
    puzzle: Puzzle,
    name: &str,
    seed: u64,
    size: Option<Size>,
) -> Result<Generator<Puzzle>, Error> {
    if let Some(size) = size {
        puzzle.check_size(size).map_err(Error::Bad)?;
    }
    puzzle.generator(name, seed, size).ok_or_else(|| {
        let names: Vec<_> = puzzle.generators().into_iter().map(|(name, _)| name).collect();
        Error::Bad(unknown(&format!("{} has no generator", puzzle.name()), name, &names))
    })
}

/// Refuses the first of these flags that was given, in a run on a folder.
pub fn only_for_puzzles(flags: &[(&str, bool)]) -> Result<(), Error> {
    match flags.iter().find(|(_, is_given)| *is_given) {
        Some((flag, _)) => Err(Error::bad(format!(
            "{flag} is for the built-in puzzles, not for a problem of your own"
        ))),
        None => Ok(()),
    }
}

pub fn format(puzzle: Puzzle) -> &'static Format {
    Format::named(puzzle.name()).expect("a test holds that every puzzle has a format")
}

/// The puzzle whose solvers and generators come nearest to these names, so that the error for a
/// name that no puzzle has can suggest one from any of them.
pub fn nearest_puzzle(solvers: &[String], generator: &str) -> Puzzle {
    let best = |name: &str, known: &mut dyn Iterator<Item = &str>| {
        known.map(|known| similarity(name, known)).fold(0.0, f64::max)
    };
    let nearness = |puzzle: Puzzle| {
        let solvers_of_puzzle = puzzle.solvers();
        let of_solvers: f64 = solvers
            .iter()
            .map(|name| best(name, &mut solvers_of_puzzle.iter().map(Solver::name)))
            .sum();
        of_solvers + best(generator, &mut puzzle.generators().into_iter().map(|(name, _)| name))
    };
    Puzzle::all().min_by(|&a, &b| nearness(b).total_cmp(&nearness(a))).expect("there are puzzles")
}

fn similarity(typed: &str, known: &str) -> f64 {
    strsim::jaro_winkler(&typed.to_lowercase(), known)
}
