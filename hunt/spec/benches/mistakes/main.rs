//! What `gridproof hunt` finds from a spec and a reference alone. It needs a C compiler.
//!
//! ```sh
//! cargo bench -p gridproof-spec --bench mistakes -- twenty [NAME...] > docs/data/spec-mistakes.tsv
//! cargo bench -p gridproof-spec --bench mistakes -- coins
//! ```
//!
//! This program is also the solver of each problem, as `mistakes solve NAME right|wrong`.

mod hunt;
mod problems;

use gridproof_reference::{coins, search};
use gridproof_spec::Spec;
use hunt::{Finding, Hunt};
use problems::{Problem, Words};
use std::{
    env,
    io::{self, Write},
    panic,
};

/// A loop of more steps than this is taken to pass the time limit.
const STEP_LIMIT: u64 = 2_000_000_000;

/// How many uniform random inputs are tried within the spec's own limits.
const UNIFORM_LARGE: u64 = 200;
/// How many uniform random inputs of at most `SMALL` values are tried.
const UNIFORM_SMALL: u64 = 10_000;
const SMALL: usize = 30;

const COINS: &str = include_str!("../../tests/specs/coins.spec");
const COINS_SEEDS: u64 = 10;
const COINS_CELLS: usize = 20;

fn main() -> io::Result<()> {
    let arguments: Vec<String> = env::args().skip(1).filter(|it| it != "--bench").collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["solve", "coins", which] => solve_coins(which == "wrong"),
        ["solve", name, which] => solve(problem_named(name)?, which == "wrong"),
        ["coins"] => coins(),
        [] | ["twenty"] => twenty(problems::all().collect()),
        ["twenty", ref names @ ..] => {
            twenty(names.iter().map(|name| problem_named(name)).collect::<io::Result<_>>()?)
        }
        _ => Err(io::Error::other("expected `twenty [NAME...]` or `coins`")),
    }
}

fn problem_named(name: &str) -> io::Result<&'static Problem> {
    let problem = problems::all().find(|problem| problem.name == name);
    problem.ok_or_else(|| io::Error::other(format!("no problem is named {name}")))
}

fn solve(problem: &Problem, with_mistake: bool) -> io::Result<()> {
    let input = io::read_to_string(io::stdin())?;
    let answers = (problem.solve)(&mut Words::new(&input), with_mistake);
    let lines: String = answers.iter().map(|answer| answer.to_string() + "\n").collect();
    io::stdout().write_all(lines.as_bytes())
}

fn solve_coins(as_posted: bool) -> io::Result<()> {
    let board = io::read_to_string(io::stdin())?.parse().map_err(io::Error::other)?;
    let solve = if as_posted { coins::blog::solve_as_posted } else { search::solve };
    writeln!(io::stdout(), "{}", solve(&board))
}

fn fails(problem: &Problem, input: &str) -> bool {
    if let Some(steps) = problem.steps {
        return steps(&mut Words::new(input)) > STEP_LIMIT;
    }
    let solve = problem.solve;
    let right = (problem.solve)(&mut Words::new(input), false);
    // One of the mistakes is an index out of bounds, which is not worth a message.
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let wrong = panic::catch_unwind(|| solve(&mut Words::new(input), true));
    panic::set_hook(hook);
    wrong.ok() != Some(right)
}

/// The length of the first uniform input that fails.
fn uniform(problem: &Problem, cases: u64, most_values: usize) -> String {
    let spec = Spec::parse(problem.spec).expect("a legal spec");
    let mut inputs = (0..cases).filter_map(|index| spec.uniform(1, index, most_values).ok());
    let found = inputs.find(|input| fails(problem, input.text()));
    found.map_or("missed".into(), |input| input.text().len().to_string())
}

fn twenty(problems: Vec<&Problem>) -> io::Result<()> {
    let gridproof = &hunt::gridproof()?;
    let mut in_time = 0;
    let mut small = 0;
    let sizes = "bytes\tsmallest known\tuniform\tuniform, small";
    println!("problem\tmistake\t{}\t{sizes}", Finding::HEADER);
    for &problem in &problems {
        let Problem { name, mistake, spec, .. } = *problem;
        let smallest = (problem.smallest)();
        assert!(fails(problem, &smallest), "{name} does not fail on its smallest input");
        let hunt = Hunt { gridproof, name, spec, allowance: 10 };
        let outcome = match hunt.run(1)? {
            None => format!("{}\t", Finding::MISSED),
            Some(finding) => {
                let bytes = finding.input.len();
                in_time += u32::from(finding.is_in_time);
                small += u32::from(finding.is_in_time && bytes <= 2 * smallest.len());
                format!("{}\t{bytes}", finding.columns())
            }
        };
        let large = uniform(problem, UNIFORM_LARGE, usize::MAX);
        let few = uniform(problem, UNIFORM_SMALL, SMALL);
        println!("{name}\t{mistake}\t{outcome}\t{}\t{large}\t{few}", smallest.len());
    }
    let tried = problems.len();
    eprintln!("Found in time: {in_time} of {tried}. Within twice the smallest known: {small}.");
    Ok(())
}

fn coins() -> io::Result<()> {
    let gridproof = &hunt::gridproof()?;
    let hunt = Hunt { gridproof, name: "coins", spec: COINS, allowance: 30 };
    let mut in_time = 0;
    let mut small = 0;
    println!("seed\t{}\tcells", Finding::HEADER);
    for seed in 1..=COINS_SEEDS {
        let Some(finding) = hunt.run(seed)? else {
            println!("{seed}\t{}\t", Finding::MISSED);
            continue;
        };
        let cells: usize = finding.input.lines().skip(1).map(str::len).sum();
        in_time += u32::from(finding.is_in_time);
        small += u32::from(finding.is_in_time && cells <= COINS_CELLS);
        println!("{seed}\t{}\t{cells}", finding.columns());
    }
    eprintln!("Found in time: {in_time} of {COINS_SEEDS}. Within {COINS_CELLS} cells: {small}.");
    Ok(())
}
