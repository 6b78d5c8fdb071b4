//! `gridproof check`.

use crate::{
    campaigns::{Common, Plan},
    exit::{Error, Outcome},
    generate::Source,
    input,
    names::{self, PuzzleName},
    regressions::{self, Folder},
    terminal,
    values::{self, Seed},
};
use gridproof_oracle_tests::{
    Puzzle,
    engine::{Generator, Shrinker, Stored},
};
use std::{
    path::{Path, PathBuf},
    time::Duration,
};

const DEFAULT_CASES: u64 = 1_000_000;

/// Compare the solvers with the rules on generated boards
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gridproof check marbles --cases 20k --seed random
  gridproof check coins --solver blog-as-posted
  gridproof gen coins | gridproof check coins --board -")]
pub struct Args {
    /// The puzzles [default: all]
    #[arg(value_name = "PUZZLE", value_parser = PuzzleName)]
    puzzles: Vec<Puzzle>,
    /// Generated cases for each puzzle [default: 1000000, or no limit with --time]
    #[arg(long, value_name = "N", value_parser = values::count)]
    cases: Option<u64>,
    /// Stop after this long, shared evenly between the puzzles
    #[arg(long, value_name = "TIME", value_parser = values::duration, conflicts_with = "shard")]
    time: Option<Duration>,
    #[command(flatten)]
    source: Source,
    /// Count all the failures instead of stopping a puzzle at its first
    #[arg(long)]
    keep_going: bool,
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
    common: Common,
}

pub fn run(args: &Args) -> Outcome {
    if args.common.shard.is_some() && args.source.seed == Seed::Random {
        return Err(Error::bad(
            "--shard refuses --seed random, since each shard would draw its own: pass them all one number",
        ));
    }
    let seed = args.source.seed.draw();
    let plans = match (&args.board, &args.puzzles[..]) {
        (Some(path), &[puzzle]) => vec![args.replay(puzzle, path)?],
        (Some(_), _) => {
            return Err(Error::bad(
                "--board needs exactly one puzzle, as in `check coins --board FILE`",
            ));
        }
        (None, _) => {
            let puzzles = args.puzzles();
            let folders: Vec<_> =
                args.regressions.iter().map(|path| Folder::list(path)).collect::<Result<_, _>>()?;
            for folder in &folders {
                folder.note_other_puzzles(&puzzles);
            }
            puzzles
                .iter()
                .map(|&puzzle| args.plan(puzzle, seed, puzzles.len() as u32, &folders))
                .collect::<Result<_, _>>()?
        }
    };
    args.common.run("check", seed, &plans)
}

impl Args {
    /// The puzzles that were named, once each. If none was, those that have the solvers and the
    /// generator that were named.
    fn puzzles(&self) -> Vec<Puzzle> {
        let mut named = self.puzzles.clone();
        let mut seen = std::collections::HashSet::new();
        named.retain(|puzzle| seen.insert(puzzle.name()));
        if !named.is_empty() {
            return named;
        }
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

    fn plan(
        &self,
        puzzle: Puzzle,
        seed: u64,
        puzzles: u32,
        folders: &[Folder],
    ) -> Result<Plan, Error> {
        let mut campaign = self.common.campaign(puzzle, 1)?;
        let generator = names::generator(puzzle, &self.source.generator, seed, self.source.size)?;
        if self.keep_going {
            campaign = campaign.keep_going();
        }
        if !self.no_stored {
            campaign = campaign.stored(puzzle.samples()).stored(puzzle.regressions());
        }
        for folder in folders {
            for batch in folder.batches(puzzle, puzzles == 1)? {
                campaign = campaign.stored(batch);
            }
        }
        let cases =
            if self.time.is_some() { self.cases } else { self.cases.or(Some(DEFAULT_CASES)) };
        campaign = match self.time {
            Some(time) => campaign.generate_for(generator, time / puzzles, cases),
            None => campaign.generate(generator, cases.unwrap_or(DEFAULT_CASES)),
        };
        let mut counts = vec![cases];
        for (generator, cases) in self.aimed(puzzle, seed, cases) {
            campaign = campaign.aimed(generator, cases);
            counts.push(cases);
        }
        let only_sizes = self.source.size.into_iter().collect();
        Ok(Plan { puzzle, campaign, cases: counts.into_iter().collect(), only_sizes })
    }

    /// What runs beside the default mix. A run that chose its own boards gets only those.
    fn aimed(
        &self,
        puzzle: Puzzle,
        seed: u64,
        cases: Option<u64>,
    ) -> Vec<(Generator<Puzzle>, Option<u64>)> {
        let Source { generator, size, .. } = &self.source;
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

    fn replay(&self, puzzle: Puzzle, path: &Path) -> Result<Plan, Error> {
        let campaign = self.common.campaign(puzzle, 1)?;
        let stored = match self.many {
            true => regressions::batch(puzzle, path)?,
            false => vec![Stored::new(&input::name(path), input::board(puzzle, Some(path))?, None)],
        };
        let campaign =
            campaign.stored(stored).keep_going().shrinker(self.shrink.then(Shrinker::default));
        Ok(Plan { puzzle, campaign, cases: None, only_sizes: vec![] })
    }
}
