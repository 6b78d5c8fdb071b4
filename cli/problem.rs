//! A PROBLEM argument, and the flags that replace a folder's parts.

use crate::{
    exit::Error,
    names, show,
    terminal::{argument, quoted_path},
};
use clap::{
    builder::{PossibleValue, PossibleValuesParser, TypedValueParser},
    error::ErrorKind,
};
use gridproof_hunt::{Compare, Order, Overrides};
use gridproof_oracle_tests::Puzzle;
use std::{
    ffi::OsStr,
    path::{Path, PathBuf},
};

#[derive(Clone)]
pub enum ProblemArg {
    Puzzle(Puzzle),
    /// A folder, or a file that the command may take in its place.
    Path(PathBuf),
}

impl ProblemArg {
    /// A built-in puzzle takes precedence over a folder of the same name, which must be written
    /// `./NAME`.
    pub fn named(name: &OsStr) -> Result<Self, String> {
        let text = name.to_string_lossy();
        let path = Path::new(name);
        match Puzzle::named(&text) {
            Some(puzzle) => Ok(Self::Puzzle(puzzle)),
            None if path.exists() => Ok(Self::Path(path.into())),
            None => Err(format!(
                "{}\n  No folder has that name either. For a problem of your own, give its folder, \
                 or run:\n    gridproof hunt mine.cpp --reference brute.py --gen gen.py",
                names::no_puzzle(&text)
            )),
        }
    }
}

impl Error {
    /// A bad request or a broken problem is bad input. Any other error of a hunt is a program that
    /// did not build or start.
    pub fn from_hunt(error: gridproof_hunt::Error) -> Self {
        use gridproof_hunt::Error::{Broken, Request};
        let message = show::excerpt(&error.to_string(), 40).join("\n");
        match error {
            Request(_) | Broken(_) => Self::Bad(message),
            _ => Self::NotStarted(message),
        }
    }
}

/// The parser of a PROBLEM argument.
#[derive(Clone)]
pub struct ProblemParser;

impl TypedValueParser for ProblemParser {
    type Value = ProblemArg;

    fn parse_ref(
        &self,
        command: &clap::Command,
        _: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<ProblemArg, clap::Error> {
        ProblemArg::named(value).map_err(|cause| {
            clap::Error::raw(ErrorKind::InvalidValue, cause + "\n").with_cmd(command)
        })
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(names::puzzle_values())
    }
}

const HEADING: &str = "A problem of your own (with a folder, these replace its parts)";

#[derive(clap::Args)]
#[group(skip)]
pub struct PartFlags {
    /// A program that is right, however slow
    #[arg(long, value_name = "FILE", help_heading = HEADING)]
    reference: Option<PathBuf>,
    /// The input's format and limits, from which inputs are made and shrunk
    #[arg(long, value_name = "FILE", help_heading = HEADING)]
    spec: Option<PathBuf>,
    /// More rules on top of the spec's, such as 'N <= 8, a <= 5'
    #[arg(long = "where", value_name = "RULES", allow_hyphen_values = true, help_heading = HEADING)]
    narrowing: Option<String>,
    /// A program that reads what the spec made, and prints the real input
    #[arg(long, value_name = "FILE", help_heading = HEADING)]
    map: Option<PathBuf>,
    /// A program that is given a seed and prints one input; 'gen.py 5' adds an argument before the seed; may be repeated
    #[arg(long = "gen", value_name = "FILE", help_heading = HEADING)]
    generators: Vec<PathBuf>,
    /// A program that reads an input and exits with 0 if it is legal
    #[arg(long, value_name = "FILE", help_heading = HEADING)]
    validator: Option<PathBuf>,
    /// A program that judges an output, run as: checker INPUT OUTPUT ANSWER RESULT_FILE
    #[arg(long, value_name = "FILE", help_heading = HEADING)]
    checker: Option<PathBuf>,
    /// A program that talks with yours and judges it, run as: interactor INPUT OUTPUT
    #[arg(long, value_name = "FILE", help_heading = HEADING)]
    interactor: Option<PathBuf>,
    /// How much blanks and line breaks count [default: tokens, or lines if the answers have a layout]
    #[arg(long, value_name = "HOW", value_parser = compare(), conflicts_with = "checker", help_heading = HEADING)]
    compare: Option<Compare>,
    /// Let YES pass for Yes
    #[arg(long, conflicts_with = "checker", help_heading = HEADING)]
    ignore_case: bool,
    /// Let the lines, or the items of a list, come in any order; with =deep, the items within each too
    #[arg(long, value_name = "DEPTH", value_parser = order(), conflicts_with = "checker", help_heading = HEADING)]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "outer", hide_possible_values = true)]
    any_order: Option<Order>,
    /// By how much real numbers may differ, absolutely or relatively, such as 1e-6
    #[arg(long, value_name = "ERROR", conflicts_with = "checker", help_heading = HEADING)]
    tolerance: Option<f64>,
    /// A folder of fixed cases: NAME.in, and NAME.out or NAME.ans
    #[arg(long, value_name = "DIR", help_heading = HEADING)]
    samples: Option<PathBuf>,
    /// A folder of headers, such as the one with testlib.h; may be repeated
    #[arg(long, value_name = "DIR", help_heading = HEADING)]
    include: Vec<PathBuf>,
}

fn compare() -> impl TypedValueParser<Value = Compare> {
    PossibleValuesParser::new(["tokens", "lines", "exact"]).try_map(|name| name.parse::<Compare>())
}

fn order() -> impl TypedValueParser<Value = Order> {
    let order = |name: String| if name == "deep" { Order::Deep } else { Order::Any };
    PossibleValuesParser::new(["outer", "deep"]).map(order)
}

impl PartFlags {
    pub fn overrides(&self) -> Overrides {
        let mut parts = Overrides::default();
        parts.reference.clone_from(&self.reference);
        parts.spec.clone_from(&self.spec);
        parts.narrowing.clone_from(&self.narrowing);
        parts.map.clone_from(&self.map);
        parts.generators.clone_from(&self.generators);
        parts.validator.clone_from(&self.validator);
        parts.checker.clone_from(&self.checker);
        parts.interactor.clone_from(&self.interactor);
        parts.samples.clone_from(&self.samples);
        parts.include.clone_from(&self.include);
        parts.tolerance = self.tolerance;
        parts.compare = self.compare;
        parts.ignore_case = self.ignore_case;
        parts.order = self.any_order;
        parts
    }
}

/// The flags that give these parts in a replay command, quoted for a shell.
pub fn flags_of(parts: &Overrides) -> Vec<String> {
    let mut words = Vec::new();
    for (flag, paths) in [
        ("--reference", parts.reference.as_slice()),
        ("--spec", parts.spec.as_slice()),
        ("--map", parts.map.as_slice()),
        ("--gen", &parts.generators),
        ("--validator", parts.validator.as_slice()),
        ("--checker", parts.checker.as_slice()),
        ("--interactor", parts.interactor.as_slice()),
        ("--samples", parts.samples.as_slice()),
        ("--include", &parts.include),
    ] {
        words.extend(paths.iter().map(|path| format!("{flag} {}", argument(path))));
    }
    words.extend(parts.narrowing.iter().map(|rules| format!("--where {}", quoted_path(rules))));
    words.extend(parts.tolerance.map(|tolerance| format!("--tolerance {tolerance:e}")));
    words.extend(parts.compare.map(|compare| format!("--compare {compare}")));
    if parts.ignore_case {
        words.push("--ignore-case".into());
    }
    match parts.order {
        Some(Order::Any) => words.push("--any-order".into()),
        Some(Order::Deep) => words.push("--any-order=deep".into()),
        Some(Order::Fixed) | None => {}
    }
    words
}
