//! `gridproof check`.

use crate::{
    cache,
    campaigns::{CampaignFlags, PuzzleRun},
    exit::{Error, Outcome},
    folders::Folders,
    generate::BoardFlags,
    input, names,
    overrides::OverrideFlags,
    problem::{ProblemArg, ProblemParser},
    regressions::{self, SavedBoards},
    terminal,
    values::{self, Seed},
};
use gridproof_engine::{Generator, Shrinker, Stored};
use gridproof_hunt::{FolderCheck, Overrides};
use gridproof_oracle_tests::Puzzle;
use std::{
    num::NonZero,
    path::{Path, PathBuf},
    time::Duration,
};

const DEFAULT_CASES: u64 = 1_000_000;

/// Compare the solvers with the reference on generated boards, or check problems' folders
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gridproof check marbles --cases 20k --seed random
  gridproof check coins --solver blog-as-posted
  gridproof gen coins | gridproof check coins --board -
  gridproof check examples/problems/15644 --cases 20

What it prints for a puzzle:
  NEVER           A corner of the rules that no generated board met
  stored          The judge's samples, and old counterexamples
  aimed           Extreme boards, and those made to reach the short cuts of `fast`
  images          Boards turned, reflected or moved, which must keep their answers
  rules           The reference
  fast-drawn      `fast` with its thresholds drawn for each board, so that small ones go every way
  blog            Our rewrite of a published solution: slow, so it gets a sample")]
pub struct Args {
    /// Built-in puzzles, or problems' folders [default: all the puzzles]
    #[arg(value_name = "PROBLEM", value_parser = ProblemParser)]
    problems: Vec<ProblemArg>,
    /// Generated cases for each problem [default: 1000000 for a puzzle, 500 for a folder, or no limit with --time]
    #[arg(long, value_name = "N", value_parser = values::count)]
    cases: Option<u64>,
    /// Stop after this long, shared evenly between the problems
    #[arg(long, value_name = "TIME", value_parser = values::duration, conflicts_with = "shard")]
    time: Option<Duration>,
    #[command(flatten)]
    source: BoardFlags,
    /// Count all the failures instead of stopping a puzzle at its first
    #[arg(long)]
    keep_going: bool,
    /// Skip the sanitizer builds of a folder's C and C++ programs
    #[arg(long)]
    no_sanitizers: bool,
    /// Also run the boards that --save wrote to this folder; may be repeated
    #[arg(long, value_name = "DIR")]
    regressions: Vec<PathBuf>,
    /// Skip the built-in samples, regression boards and extreme boards
    #[arg(long)]
    no_stored: bool,
    /// Replay this one board instead (`-` for standard input)
    #[arg(long, value_name = "FILE")]
    #[arg(conflicts_with_all = ["cases", "time", "seed", "generator", "size", "shard", "regressions"])]
    board: Option<PathBuf>,
    /// The --board file holds several boards, to be run as one batch
    #[arg(long, requires = "board")]
    many: bool,
    /// Shrink the --board if it fails
    #[arg(long, requires = "board")]
    shrink: bool,
    #[command(flatten)]
    common: CampaignFlags,
    #[command(flatten)]
    parts: OverrideFlags,
}

pub fn run(args: &Args) -> Outcome {
    if args.common.shard.is_some() && args.source.seed == Seed::Random {
        return Err(Error::bad(
            "--shard refuses --seed random, since each shard would draw its own: pass them all one number",
        ));
    }
    let seed = args.source.seed.draw();
    let (named, dirs) = args.problems()?;
    let mut folder_checks = args.folders(dirs, seed, named.is_empty())?;
    let puzzles = if named.is_empty() && folder_checks.dirs.is_empty() {
        args.fitting_puzzles()
    } else {
        named.clone()
    };
    let time = args.time.map(|time| time / (puzzles.len() + folder_checks.dirs.len()) as u32);
    folder_checks.check.time = time;
    let runs = match (&args.board, &named[..]) {
        (Some(path), &[puzzle]) => vec![args.replay(puzzle, path)?],
        (Some(_), _) => {
            return Err(Error::bad(
                "--board needs exactly one puzzle, as in `check coins --board FILE`",
            ));
        }
        (None, _) => {
            let saved: Vec<_> = args
                .regressions
                .iter()
                .map(|path| SavedBoards::list(path))
                .collect::<Result<_, _>>()?;
            for folder in &saved {
                folder.note_other_puzzles(&puzzles);
            }
            puzzles
                .iter()
                .map(|&puzzle| args.puzzle_run(puzzle, seed, time, &saved, puzzles.len() == 1))
                .collect::<Result<_, _>>()?
        }
    };
    args.common.run("check", seed, &runs, &folder_checks)
}

impl Args {
    /// The puzzles and the folders that were named, once each. `problems/*` may name a file too.
    fn problems(&self) -> Result<(Vec<Puzzle>, Vec<PathBuf>), Error> {
        let mut puzzles = Vec::new();
        let mut dirs = Vec::new();
        let mut files = Vec::new();
        for problem in &self.problems {
            match problem {
                ProblemArg::Puzzle(puzzle) if !puzzles.contains(puzzle) => puzzles.push(*puzzle),
                ProblemArg::Path(file) if !file.is_dir() => files.push(terminal::shown(file)),
                ProblemArg::Path(dir) if !dirs.contains(dir) => dirs.push(dir.clone()),
                ProblemArg::Puzzle(_) | ProblemArg::Path(_) => {}
            }
        }
        for file in files {
            if dirs.is_empty() {
                return Err(Error::bad(format!("{file} is a file, and a problem is a folder")));
            }
            terminal::note(format_args!("skipped {file}: it is no folder"));
        }
        Ok((puzzles, dirs))
    }

    /// The folders with the settings for checking them. It refuses flags that do not apply to them.
    fn folders(
        &self,
        dirs: Vec<PathBuf>,
        seed: u64,
        has_no_puzzle: bool,
    ) -> Result<Folders, Error> {
        let mut check = FolderCheck::default();
        check.overrides = self.parts.overrides();
        if dirs.is_empty() && check.overrides != Overrides::default() {
            return Err(Error::bad(
                "name the folder whose parts are to be replaced: `check FOLDER`",
            ));
        }
        if !dirs.is_empty() {
            names::only_for_puzzles(&[
                ("--board", self.board.is_some()),
                ("--solver", has_no_puzzle && !self.common.solvers.is_empty()),
                (
                    "--generator",
                    has_no_puzzle && self.source.generator != Puzzle::DEFAULT_GENERATOR,
                ),
                ("--size", has_no_puzzle && self.source.size.is_some()),
                ("--regressions", has_no_puzzle && !self.regressions.is_empty()),
                ("--no-stored", has_no_puzzle && self.no_stored),
            ])?;
        }
        check.cases = if self.time.is_some() { self.cases } else { self.cases.or(check.cases) };
        check.jobs = self.common.jobs.and_then(NonZero::new).unwrap_or(check.jobs);
        check.seed = seed;
        check.cache = cache::folder();
        check.no_sanitizers = self.no_sanitizers;
        Ok(Folders { dirs, check })
    }

    /// The puzzles that have the solvers and the generator that were named.
    fn fitting_puzzles(&self) -> Vec<Puzzle> {
        let fits = |puzzle: &Puzzle| {
            let has_solvers = self.common.solvers.iter().all(|name| puzzle.solver(name).is_some());
            has_solvers && puzzle.generator(&self.source.generator, 0, None).is_some()
        };
        let fitting: Vec<_> = Puzzle::all().filter(fits).collect();
        if fitting.is_empty() {
            return vec![names::nearest_puzzle(&self.common.solvers, &self.source.generator)];
        }
        if fitting.len() < Puzzle::all().count() {
            let names: Vec<_> = fitting.iter().map(|puzzle| puzzle.name()).collect();
            terminal::note(format_args!(
                "checking only {}: the others lack a solver or generator that was named",
                names.join(", ")
            ));
        }
        fitting
    }

    fn puzzle_run(
        &self,
        puzzle: Puzzle,
        seed: u64,
        time: Option<Duration>,
        saved: &[SavedBoards],
        is_only_puzzle: bool,
    ) -> Result<PuzzleRun, Error> {
        let mut campaign = self.common.campaign(puzzle, 1)?;
        let generator = names::generator(puzzle, &self.source.generator, seed, self.source.size)?;
        if self.keep_going {
            campaign = campaign.keep_going();
        }
        if !self.no_stored {
            campaign = campaign.stored(puzzle.samples()).stored(puzzle.regressions());
        }
        for folder in saved {
            for batch in folder.batches(puzzle, is_only_puzzle)? {
                campaign = campaign.stored(batch);
            }
        }
        let cases =
            if self.time.is_some() { self.cases } else { self.cases.or(Some(DEFAULT_CASES)) };
        campaign = match time {
            Some(time) => campaign.generate_for(generator, time, cases),
            None => campaign.generate(generator, cases.unwrap_or(DEFAULT_CASES)),
        };
        let mut counts = vec![cases];
        for (generator, cases) in self.aimed(puzzle, seed, cases) {
            campaign = campaign.aimed(generator, cases);
            counts.push(cases);
        }
        let only_sizes = self.source.size.into_iter().collect();
        Ok(PuzzleRun { puzzle, campaign, cases: counts.into_iter().collect(), only_sizes })
    }

    /// The aimed generators and the extreme boards, each with its number of cases. They run only
    /// beside the default generator, and not if the user chose a generator or a size.
    fn aimed(
        &self,
        puzzle: Puzzle,
        seed: u64,
        cases: Option<u64>,
    ) -> Vec<(Generator<Puzzle>, Option<u64>)> {
        let BoardFlags { generator, size, .. } = &self.source;
        if generator != Puzzle::DEFAULT_GENERATOR || size.is_some() || cases == Some(0) {
            return vec![];
        }
        let mut aimed = puzzle.aimed(seed, cases);
        if !self.no_stored {
            let (extremes, count) = puzzle.extreme_generator();
            aimed.push((extremes, Some(count)));
        }
        aimed
    }

    fn replay(&self, puzzle: Puzzle, path: &Path) -> Result<PuzzleRun, Error> {
        // A campaign normally survives a crash by restarting this program, which could not read
        // standard input again. So this one tries each call in a child process first.
        let campaign = self.common.campaign(puzzle, 1)?.isolated();
        let stored = if self.many {
            regressions::batch(puzzle, path)?
        } else {
            vec![Stored::new(&input::name(path), input::board(puzzle, Some(path))?, None)]
        };
        let campaign =
            campaign.stored(stored).keep_going().shrinker(self.shrink.then(Shrinker::default));
        Ok(PuzzleRun { puzzle, campaign, cases: None, only_sizes: vec![] })
    }
}
