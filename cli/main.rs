//! The `gridproof` command: arguments and messages. The work is done in the libraries.

mod bisect;
mod cache;
mod campaigns;
mod cases;
mod check;
mod commit;
mod exhaust;
mod exit;
mod explain;
mod export;
mod folders;
mod generate;
mod github;
mod hunt;
mod init;
mod input;
mod interrupt;
mod list;
mod merge;
mod names;
mod overrides;
mod problem;
mod regressions;
mod saved;
mod shell;
mod show;
mod solve;
mod strict;
mod terminal;
mod validate;
mod values;
mod watch;

use clap::{
    CommandFactory, Parser, Subcommand,
    error::{ContextKind, ContextValue},
};
use exit::{Error, Outcome, Status};
use gridproof_fast::Backend;
use gridproof_formats::printable;
use std::{process::ExitCode, sync::LazyLock};

/// The back ends have a line of their own, so that the first line stays a name and a number.
static VERSION: LazyLock<String> = LazyLock::new(|| {
    let names: Vec<_> = Backend::all().map(Backend::name).collect();
    format!("{}\nback ends on this processor: {}", env!("CARGO_PKG_VERSION"), names.join(", "))
});

const AFTER_HELP: &str = "\
Examples:
  gridproof check                   compare the built-in solvers on millions of boards
  gridproof hunt marbles mine.py    find a board that breaks your solution to a built-in puzzle
  gridproof hunt mine.cpp --reference brute.py --spec input.spec
                                    find an input that breaks your solution to any problem

Exit codes:
  0 all agreed, 1 a counterexample, 2 bad arguments or input,
  3 a program did not build or start, 130 interrupted";

/// Compares a solver with a naive reference, and finds a tiny input on which they differ
#[derive(Parser)]
#[command(name = "gridproof", version = VERSION.as_str(), after_help = AFTER_HELP, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Check(check::Args),
    Hunt(hunt::Args),
    Init(init::Args),
    Explain(explain::Args),
    Solve(solve::Args),
    Gen(generate::Args),
    Validate(validate::Args),
    Exhaust(exhaust::Args),
    Merge(merge::Args),
    Bisect(bisect::Args),
    Export(export::Args),
    List(list::Args),
    /// Print a shell's completion script
    #[command(after_help = "Example:\n  source <(gridproof completions bash)")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

fn completions(shell: clap_complete::Shell) -> Outcome {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "gridproof", &mut script);
    terminal::print(&String::from_utf8_lossy(&script))?;
    Ok(Status::Success)
}

fn exit_code(outcome: Outcome) -> ExitCode {
    let (code, message) = match outcome {
        Ok(status) => return ExitCode::from(status as u8),
        Err(Error::PipeClosed) => return ExitCode::SUCCESS,
        Err(Error::Bad(message)) => (2, message),
        Err(Error::NotStarted(message)) => (3, message),
    };
    terminal::tell(format_args!("error: {message}"));
    ExitCode::from(code)
}

/// As `Cli::parse`, but a word that an error quotes reaches the terminal as text.
fn parse() -> Cli {
    Cli::try_parse().unwrap_or_else(|mut error| {
        let words = error.context().filter_map(|(kind, value)| match value {
            ContextValue::String(word) if printable(word) != *word => Some((kind, printable(word))),
            _ => None,
        });
        for (kind, word) in words.collect::<Vec<_>>() {
            error.insert(kind, ContextValue::String(word));
            // A tip quotes the word too.
            error.remove(ContextKind::Suggested);
        }
        error.exit()
    })
}

fn main() -> ExitCode {
    exit_code(match parse().command {
        Command::Check(args) => check::run(&args),
        Command::Hunt(args) => hunt::run(&args),
        Command::Init(args) => init::run(&args),
        Command::Explain(args) => explain::run(&args),
        Command::Solve(args) => solve::run(&args),
        Command::Gen(args) => generate::run(&args),
        Command::Validate(args) => validate::run(&args),
        Command::Exhaust(args) => exhaust::run(&args),
        Command::Merge(args) => merge::run(&args),
        Command::Bisect(args) => bisect::run(&args),
        Command::Export(args) => export::run(&args),
        Command::List(args) => list::run(&args),
        Command::Completions { shell } => completions(shell),
    })
}
