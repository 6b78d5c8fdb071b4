//! `gridproof hunt`.

mod files;
mod program;
mod reach;
mod subject;
mod summary;

use crate::{
    cache,
    exit::{Error, Outcome, Status},
    generate::BoardFlags,
    github, input,
    interrupt::is_interrupted,
    names,
    overrides::OverrideFlags,
    shell, show,
    strict::Strict,
    terminal, values,
    watch::watch,
};
use gridproof_engine::report::Failure;
use gridproof_formats::read_text_up_to;
use gridproof_hunt::{Folder, Hunt, Overrides, Problem, PuzzleProblem, Target};
use gridproof_oracle_tests::Puzzle;
use std::{
    num::NonZero,
    path::{Path, PathBuf},
    time::Duration,
};
use subject::{ProblemChoice, Subject};
use summary::HuntText;

/// How many lines of each of a hunt's notes are shown.
const NOTE_LINES: usize = 12;

/// The arguments that say how to search, and so make no sense with one given input.
const SEARCH_FLAGS: [&str; 6] = ["cases", "time", "seed", "generator", "size", "keep_going"];

/// Find a tiny input that breaks your program, and say why
#[derive(clap::Args)]
#[command(
    override_usage = "gridproof hunt <SOURCE> [OPTIONS]
       gridproof hunt <PROBLEM> <SOURCE> [OPTIONS]
       gridproof hunt <PROBLEM> [OPTIONS] -- <COMMAND>...",
    after_help = "Examples:
  gridproof hunt marbles examples/marbles_wrong.py
  gridproof hunt marbles --cases 20 -- python3 examples/marbles_right.py
  gridproof hunt examples/problems/2206/rejected_one_visit.py

This is no sandbox: the program, and a folder's programs, run with your rights."
)]
pub struct Args {
    #[command(flatten)]
    subject: subject::Args,
    /// Search for this long; building and shrinking come on top [default: 30s, or no limit with --cases]
    #[arg(long, value_name = "TIME", value_parser = values::duration)]
    time: Option<Duration>,
    /// Stop after this many different generated inputs
    #[arg(long, value_name = "N", value_parser = values::count)]
    cases: Option<u64>,
    #[command(flatten)]
    boards: BoardFlags,
    /// Run this one input instead, and shrink it if it fails (`-` for standard input)
    #[arg(long, value_name = "FILE", conflicts_with_all = SEARCH_FLAGS)]
    input: Option<PathBuf>,
    /// The same as --input
    #[arg(long, value_name = "FILE", conflicts_with_all = SEARCH_FLAGS, conflicts_with = "input")]
    board: Option<PathBuf>,
    /// Go on after a failure, for a few different ones and a failure rate
    #[arg(long)]
    keep_going: bool,
    /// Copies of the program to run at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = values::jobs)]
    jobs: Option<usize>,
    #[command(flatten)]
    files: files::OutputFlags,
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
    parts: OverrideFlags,
    #[command(flatten)]
    program: program::Args,
}

pub fn run(args: &Args) -> Outcome {
    let overrides = args.parts.overrides();
    let subject = args.subject.resolve(&overrides)?;
    args.files.prepare()?;
    let hunt = args.hunt(&subject, &overrides)?;
    let (name, noun, flag) = match &hunt.problem {
        Problem::Puzzle(problem) => (problem.puzzle.name(), "board", "--board"),
        Problem::Folder(folder) => (folder.name(), "input", "--input"),
    };
    let hunted = watch(name, |show| hunt.run(is_interrupted, show));
    let report = match hunted {
        Ok(report) => report,
        Err(gridproof_hunt::Error::Interrupted) => {
            terminal::note(format_args!("interrupted during the build: no {noun} was run"));
            return Ok(Status::Interrupted);
        }
        Err(error) => return Err(Error::from_hunt(error)),
    };

    let part = &report.puzzles[0];
    let interrupted = is_interrupted();
    args.files.save(part);
    for note in part.hunt.iter().flat_map(|hunt| &hunt.notes) {
        terminal::note(show::excerpt(note, NOTE_LINES).join("\n"));
    }
    let command = |file: &str| args.command(&subject, &overrides, &format!("{flag} {file}"));
    let replay = |failure: &Failure| match &hunt.input {
        // The failing input is the one that the user gave, so they have the replay command already.
        Some(input) if input.split_whitespace().eq(failure.input.split_whitespace()) => {
            String::new()
        }
        _ => show::replay::of_input(failure, noun, command),
    };
    for failure in &part.failures {
        github::annotate(&show::finding(&report, part, failure, &replay(failure), false));
    }
    let is_replay = hunt.input.is_some();
    let summary =
        HuntText { report: &report, noun, is_replay, keep_going: args.keep_going, interrupted };
    terminal::print_verdict(&if args.json {
        show::json(&report)?
    } else {
        summary.describe(replay)
    })?;
    let status = if interrupted {
        Status::Interrupted
    } else if report.has_failures() {
        Status::Counterexample
    } else {
        Status::Success
    };
    args.strict.judge_hunt(status, part)
}

impl Args {
    fn hunt(&self, subject: &Subject, parts: &Overrides) -> Result<Hunt, Error> {
        let seed = self.boards.seed.draw();
        let mut build = self.program.options();
        if !self.no_cache {
            build.cache = cache::folder();
        }
        let (problem, input) = match &subject.problem_choice {
            ProblemChoice::Puzzle(puzzle) => {
                build.include.clone_from(&parts.include);
                self.in_puzzle(*puzzle, seed)?
            }
            ProblemChoice::Folder(dir) => self.in_folder(dir.as_deref(), &subject.target, parts)?,
        };
        let defaults = Hunt::new(problem, subject.target.clone());
        Ok(Hunt {
            cache: build.cache.clone(),
            build,
            time: self.time(),
            cases: self.cases,
            seed,
            input,
            keep_going: self.keep_going,
            jobs: self.jobs.and_then(NonZero::new).unwrap_or(defaults.jobs),
            ..defaults
        })
    }

    /// The problem, and the one input that was given.
    fn in_puzzle(&self, puzzle: Puzzle, seed: u64) -> Result<(Problem, Option<String>), Error> {
        let BoardFlags { generator, size, .. } = &self.boards;
        names::generator(puzzle, generator, seed, *size)?;
        let board = self.input().map(|path| input::board(puzzle, Some(path))).transpose()?;
        let problem = PuzzleProblem {
            puzzle,
            generator: generator.clone(),
            size: *size,
            hidden: self.hide.clone(),
        };
        Ok((Problem::Puzzle(problem), board.map(|board| board.to_string())))
    }

    fn in_folder(
        &self,
        dir: Option<&Path>,
        target: &Target,
        parts: &Overrides,
    ) -> Result<(Problem, Option<String>), Error> {
        names::only_for_puzzles(&[
            ("--generator", self.boards.generator != Puzzle::DEFAULT_GENERATOR),
            ("--size", self.boards.size.is_some()),
            ("--hide", !self.hide.is_empty()),
            ("--html", self.files.html.is_some()),
        ])?;
        let folder = match (dir, target) {
            (None, Target::Source(source)) => Folder::beside(source, parts),
            _ => Folder::read(dir, parts),
        };
        let problem = Problem::Folder(Box::new(folder.map_err(Error::from_hunt)?));
        let Some(path) = self.input() else { return Ok((problem, None)) };
        let (file, name) = input::open(Some(path))?;
        Ok((problem, Some(read_text_up_to(file, &name, Folder::MAX_INPUT).map_err(Error::bad)?)))
    }

    fn input(&self) -> Option<&Path> {
        self.input.as_deref().or(self.board.as_deref())
    }

    /// How long to search. The default applies only if nothing else ends the search.
    fn time(&self) -> Option<Duration> {
        if self.cases.is_some() || self.input().is_some() {
            self.time
        } else {
            self.time.or(Some(Hunt::TIME))
        }
    }

    /// The shell command for a hunt in the same program against the same problem, with `flags`
    /// added.
    fn command(&self, subject: &Subject, parts: &Overrides, flags: &str) -> String {
        let mut words = vec![shell::program(), "hunt".into()];
        words.extend(subject.leading_words(parts));
        words.push(flags.into());
        words.extend(self.program.words());
        words.extend(subject.closing_words());
        words.join(" ")
    }
}
