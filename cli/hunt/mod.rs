//! `gridproof hunt`.

mod files;
mod program;
mod subject;
mod summary;

use crate::{
    cache,
    exit::{Error, Outcome, Status},
    generate::Source,
    input, names,
    problem::Parts,
    show,
    strict::Strict,
    terminal, values,
    watch::{OnProgress, is_interrupted, watch},
};
use gridproof_formats::{printable, read_text_up_to};
use gridproof_hunt::{BuildOptions, Folder, FolderHunt, Hunt, Overrides, Target};
use gridproof_oracle_tests::Puzzle;
use std::{
    num::NonZero,
    path::{Path, PathBuf},
    time::Duration,
};
use subject::{Against, Subject};
use summary::HuntText;

const DEFAULT_TIME: Duration = Duration::from_secs(30);

/// Find a tiny input that breaks your program, and say why
#[derive(clap::Args)]
#[command(
    override_usage = "gridproof hunt <PROBLEM> <SOURCE> [OPTIONS]
       gridproof hunt <PROBLEM> [OPTIONS] -- <COMMAND>...
       gridproof hunt <SOURCE> --reference <FILE> (--gen <FILE> | --spec <FILE>) [OPTIONS]",
    after_help = "Examples:
  gridproof hunt marbles examples/marbles_wrong.py
  gridproof hunt marbles --cases 20 -- python3 examples/marbles_right.py
  gridproof hunt examples/problems/2206 examples/problems/2206/rejected_one_visit.py

This is no sandbox: the program, and a folder's programs, run with your rights."
)]
pub struct Args {
    #[command(flatten)]
    subject: subject::Args,
    /// Search for this long; building and shrinking come on top [default: 30s, or no limit with --cases]
    #[arg(long, value_name = "TIME", value_parser = values::duration)]
    time: Option<Duration>,
    /// Stop after this many generated inputs
    #[arg(long, value_name = "N", value_parser = values::count)]
    cases: Option<u64>,
    #[command(flatten)]
    boards: Source,
    /// Run this one input instead, and shrink it if it fails (`-` for standard input)
    #[arg(long, visible_alias = "input", value_name = "FILE")]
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
    /// Hunt as if this planted fault of a built-in puzzle were unknown; may be repeated
    #[arg(long, value_name = "FAULT")]
    hide: Vec<String>,
    #[command(flatten)]
    parts: Parts,
    #[command(flatten)]
    program: program::Args,
}

pub fn run(args: &Args) -> Outcome {
    let overrides = args.parts.overrides();
    let subject = args.subject.resolve(&overrides)?;
    args.files.prepare()?;
    let target = subject.target.clone();
    let (hunted, noun, flag) = match &subject.against {
        Against::Puzzle(puzzle) => {
            let hunt = args.in_puzzle(*puzzle, target, &overrides)?;
            let run = |show: OnProgress| Ok(hunt.run(is_interrupted, show)?.report().clone());
            (watch(puzzle.name(), run), "board", "--board")
        }
        Against::Folder(dir) => {
            let hunt = args.in_folder(dir.as_deref(), target, &overrides)?;
            (watch(hunt.folder.name(), |show| hunt.run(is_interrupted, show)), "input", "--input")
        }
    };
    let report = match hunted {
        Ok(report) => report,
        Err(gridproof_hunt::Error::Interrupted) => {
            terminal::note(format_args!("interrupted during the build: no {noun} was run"));
            return Ok(Status::Interrupted);
        }
        Err(error) => return Err(Error::of_hunt(error)),
    };

    let (part, interrupted) = (&report.puzzles[0], is_interrupted());
    args.files.save(part);
    for note in part.hunt.iter().flat_map(|hunt| &hunt.notes) {
        terminal::note(printable(note));
    }
    let command = |file: &str| args.command(&subject, &overrides, &format!("{flag} {file}"));
    let (is_replay, keep_going) = (args.board.is_some(), args.keep_going);
    let summary = HuntText { report: &report, noun, is_replay, keep_going, interrupted };
    terminal::print_verdict(&if args.json {
        show::json(&report)?
    } else {
        summary.describe(|failure| show::replay::of_input(failure, noun, command))
    })?;
    let status = if interrupted {
        Status::Interrupted
    } else if report.has_failures() {
        Status::Counterexample
    } else {
        Status::Agreed
    };
    args.strict.judge_report(status, &report)
}

impl Args {
    fn in_puzzle(&self, puzzle: Puzzle, target: Target, parts: &Overrides) -> Result<Hunt, Error> {
        let mut hunt = Hunt::new(puzzle, target);
        hunt.build = self.build_options();
        hunt.build.include.clone_from(&parts.include);
        hunt.seed = self.boards.seed.draw();
        names::generator(puzzle, &self.boards.generator, hunt.seed, self.boards.size)?;
        (hunt.generator, hunt.size) = (self.boards.generator.clone(), self.boards.size);
        hunt.board =
            self.board.as_ref().map(|path| input::board(puzzle, Some(path))).transpose()?;
        (hunt.time, hunt.cases, hunt.keep_going) = (self.time(), self.cases, self.keep_going);
        hunt.jobs = self.jobs.and_then(NonZero::new).unwrap_or(hunt.jobs);
        hunt.cache.clone_from(&hunt.build.cache);
        hunt.hidden.clone_from(&self.hide);
        Ok(hunt)
    }

    fn in_folder(
        &self,
        dir: Option<&Path>,
        target: Target,
        parts: &Overrides,
    ) -> Result<FolderHunt, Error> {
        names::only_for_puzzles(&[
            ("--generator", self.boards.generator != Puzzle::DEFAULT_GENERATOR),
            ("--size", self.boards.size.is_some()),
            ("--hide", !self.hide.is_empty()),
            ("--html", self.files.html.is_some()),
        ])?;
        let mut hunt = FolderHunt::new(Folder::read(dir, parts).map_err(Error::of_hunt)?, target);
        hunt.build = self.build_options();
        hunt.seed = self.boards.seed.draw();
        if let Some(path) = &self.board {
            let (file, name) = input::open(Some(path))?;
            hunt.input = Some(read_text_up_to(file, &name, Folder::MAX_INPUT).map_err(Error::bad)?);
        }
        (hunt.time, hunt.cases, hunt.keep_going) = (self.time(), self.cases, self.keep_going);
        hunt.jobs = self.jobs.and_then(NonZero::new).unwrap_or(hunt.jobs);
        hunt.cache.clone_from(&hunt.build.cache);
        Ok(hunt)
    }

    fn build_options(&self) -> BuildOptions {
        let mut options = self.program.options();
        if !self.no_cache {
            options.cache = cache::folder();
        }
        options
    }

    fn time(&self) -> Option<Duration> {
        match (self.time, self.cases, &self.board) {
            (None, None, None) => Some(DEFAULT_TIME),
            _ => self.time,
        }
    }

    /// A hunt in the same program against the same problem, for a shell, with `flags` added.
    fn command(&self, subject: &Subject, parts: &Overrides, flags: &str) -> String {
        let mut words = vec![terminal::program(), "hunt".into()];
        words.extend(subject.leading_words(parts));
        words.push(flags.into());
        words.extend(self.program.words());
        words.extend(subject.closing_words());
        words.join(" ")
    }
}
