//! The flags that give a problem's parts, or replace those in its folder.

use crate::shell::{argument, quoted_path};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use gridproof_hunt::{Compare, Order, Overrides};
use std::path::PathBuf;

const HEADING: &str = "A problem of your own (with a folder, these replace its parts)";

#[derive(clap::Args)]
#[group(skip)]
pub struct OverrideFlags {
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

impl OverrideFlags {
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
    words.extend(parts.narrowing.as_ref().map(|rules| format!("--where {}", quoted_path(rules))));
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
