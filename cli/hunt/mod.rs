//! `gridproof hunt`.

mod files;
mod program;
mod replay;
mod summary;

use crate::{
    exit::{Error, Outcome, Status},
    generate::Source,
    input,
    names::{self, PuzzleName},
    show,
    strict::Strict,
    terminal, values,
};
use gridproof_formats::printable;
use gridproof_hunt::{Hunt, Progress};
use gridproof_oracle_tests::Puzzle;
use std::{num::NonZero, path::PathBuf, sync::atomic::Ordering::Relaxed, time::Duration};
use summary::Summary;

/// Find a tiny board that breaks your program, and say why
#[derive(clap::Args)]
#[command(
    override_usage = "gridproof hunt <PUZZLE> <SOURCE> [OPTIONS]
       gridproof hunt <PUZZLE> [OPTIONS] -- <COMMAND>...",
    after_help = "Examples:
  gridproof hunt marbles examples/marbles_wrong.py
  gridproof hunt marbles --cases 20 -- python3 examples/marbles_right.py

This is no sandbox: the program runs with your rights."
)]
pub struct Args {
    /// The puzzle
    #[arg(value_parser = PuzzleName)]
    puzzle: Puzzle,
    /// Search for this long; building and shrinking come on top [default: 30s, or no limit with --cases]
    #[arg(long, value_name = "TIME", value_parser = values::duration)]
    time: Option<Duration>,
    /// Stop after this many generated boards
    #[arg(long, value_name = "N", value_parser = values::count)]
    cases: Option<u64>,
    #[command(flatten)]
    boards: Source,
    /// Run this one board instead, and shrink it if it fails (`-` for standard input)
    #[arg(long, value_name = "FILE")]
    #[arg(conflicts_with_all = ["cases", "time", "seed", "generator", "size", "keep_going"])]
    board: Option<PathBuf>,
    /// Go on after a failure, for a few different ones and a failure rate
    #[arg(long)]
    keep_going: bool,
    /// Copies of the program to run at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = values::jobs)]
    jobs: Option<usize>,
    #[command(flatten)]
    files: files::Files,
    #[command(flatten)]
    strict: Strict,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    /// Neither read nor keep builds, or the inputs that broke this program before
    #[arg(long)]
    no_cache: bool,
    /// Hunt as if this planted fault were unknown; may be repeated
    #[arg(long, value_name = "FAULT")]
    hide: Vec<String>,
    #[command(flatten)]
    program: program::Args,
}

pub fn run(args: &Args) -> Outcome {
    let hunt = args.hunt()?;
    args.files.prepare()?;
    let outcome = match watch(&hunt) {
        Ok(outcome) => outcome,
        Err(gridproof_hunt::Error::Interrupted) => {
            terminal::note("interrupted during the build: no board was run");
            return Ok(Status::Interrupted);
        }
        Err(error) => return Err(Error::of_hunt(error)),
    };

    let (report, interrupted) = (outcome.report(), outcome.interrupted);
    args.files.save(&report.puzzles[0]);
    outcome.notes.iter().for_each(|note| terminal::note(printable(note)));
    let command = |file: &str| {
        let line = args.program.line_with(&format!("--board {file}"));
        format!("{} hunt {} {line}", terminal::program(), args.puzzle.name())
    };
    let (is_replay, keep_going) = (args.board.is_some(), args.keep_going);
    let summary = Summary { report, noun: "board", is_replay, keep_going, interrupted };
    terminal::print_verdict(&if args.json {
        show::json(report)?
    } else {
        summary.describe(|failure| replay::describe(failure, "board", command))
    })?;
    let status = match report.has_failures() {
        _ if interrupted => Status::Interrupted,
        true => Status::Counterexample,
        false => Status::Agreed,
    };
    args.strict.judge_report(status, report)
}

impl Args {
    fn hunt(&self) -> Result<Hunt, Error> {
        let mut hunt = Hunt::new(self.puzzle, self.program.target());
        hunt.build = self.program.options();
        hunt.seed = self.boards.seed.draw();
        names::generator(self.puzzle, &self.boards.generator, hunt.seed, self.boards.size)?;
        (hunt.generator, hunt.size) = (self.boards.generator.clone(), self.boards.size);
        hunt.board =
            self.board.as_ref().map(|path| input::board(self.puzzle, Some(path))).transpose()?;
        hunt.time =
            self.time.or(hunt.time.filter(|_| self.cases.is_none() && self.board.is_none()));
        hunt.cases = self.cases;
        hunt.keep_going = self.keep_going;
        hunt.jobs = self.jobs.and_then(NonZero::new).unwrap_or(hunt.jobs);
        hunt.cache = files::cache_folder().filter(|_| !self.no_cache);
        hunt.build.cache.clone_from(&hunt.cache);
        hunt.hidden = self.hide.clone();
        Ok(hunt)
    }
}

/// Runs the hunt under a progress bar, until it ends or Ctrl-C is pressed.
fn watch(hunt: &Hunt) -> Result<gridproof_hunt::Outcome, gridproof_hunt::Error> {
    let interrupted = terminal::catch_interrupts();
    let bar = terminal::progress(hunt.puzzle.name(), None).with_message("building");
    bar.enable_steady_tick(Duration::from_millis(100));
    let show = |progress| match progress {
        Progress::Searching { cases, failures, .. } => {
            bar.set_position(cases);
            bar.set_message(if failures > 0 {
                format!("{failures} failed")
            } else {
                String::new()
            });
        }
        Progress::Shrinking { size, .. } => bar.set_message(format!("shrinking a board: {size}")),
        _ => {}
    };
    let outcome = hunt.run(|| interrupted.load(Relaxed), show);
    bar.finish_and_clear();
    outcome
}
