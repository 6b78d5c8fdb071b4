//! What `check` and `exhaust` share: their common flags, and running campaigns into a report.

use crate::{
    commit,
    exit::{Error, Outcome, Status},
    folders::Folders,
    interrupt::{catch_interrupts, is_interrupted},
    names, saved, show,
    strict::Strict,
    terminal, values,
};
use gridproof_engine::{
    Campaign, Solver,
    report::{Report, Shard},
};
use gridproof_oracle_tests::{Puzzle, Size};
use std::{
    collections::{BTreeSet, HashSet},
    ops::ControlFlow,
    time::{Duration, Instant},
};

#[derive(clap::Args)]
pub struct CampaignFlags {
    /// Check this solver, on every case; may be repeated [default: all that should be right]
    #[arg(long = "solver", value_name = "NAME")]
    pub solvers: Vec<String>,
    /// Leave `rules` out, and only count the answers of the one --solver
    #[arg(long, requires = "solvers")]
    no_reference: bool,
    /// A solver that takes longer on one case, or one batch, has hung
    #[arg(long, value_name = "TIME", default_value = "30s", value_parser = values::duration)]
    case_timeout: Duration,
    /// Threads [default: one for each core]
    #[arg(long, short, value_name = "N", value_parser = values::jobs)]
    pub jobs: Option<usize>,
    /// Run part I of N to its end, for `merge`
    #[arg(long, value_name = "I/N")]
    pub shard: Option<Shard>,
    #[command(flatten)]
    printing: show::PrintFlags,
    #[command(flatten)]
    strict: Strict,
    #[command(flatten)]
    saving: saved::SaveFlags,
}

/// The campaign for one puzzle, and what its progress bar and its report need to know.
pub struct PuzzleRun {
    pub puzzle: Puzzle,
    pub campaign: Campaign<Puzzle>,
    /// The number of cases of each generator, over all shards together, if that is known.
    pub cases: Option<Vec<u64>>,
    /// The sizes to which the boards are limited, or empty if any size may come.
    pub only_sizes: Vec<Size>,
}

impl CampaignFlags {
    /// A campaign with these flags and no cases yet. Unless `--solver` names them, the mirrors get
    /// their usual share of the cases divided by `share_divisor`.
    pub fn campaign(&self, puzzle: Puzzle, share_divisor: u64) -> Result<Campaign<Puzzle>, Error> {
        let mut solvers: Vec<_> = self
            .solvers
            .iter()
            .map(|name| names::solver(puzzle, name))
            .collect::<Result<_, _>>()?;
        let mut seen = HashSet::new();
        solvers.retain(|solver| seen.insert(solver.name().to_owned()));
        if solvers.is_empty() {
            let thinned =
                |mirror: Solver<Puzzle>| mirror.clone().one_in(mirror.share() * share_divisor);
            solvers = puzzle
                .backends()
                .into_iter()
                .chain(puzzle.fast_drawn())
                .chain(puzzle.mirrors().into_iter().map(thinned))
                .collect();
        }
        let reference = if !self.no_reference {
            puzzle.rules()
        } else if let [only] = &solvers[..] {
            only.clone()
        } else {
            return Err(Error::bad(
                "--no-reference counts the answers of one solver: give --solver once",
            ));
        };
        solvers.retain(|solver| solver.name() != reference.name());
        let mut campaign =
            Campaign::new(puzzle, reference).solvers(solvers).case_timeout(self.case_timeout);
        if let Some(jobs) = self.jobs {
            campaign = campaign.threads(jobs);
        }
        if let Some(shard) = self.shard {
            campaign = campaign.shard(shard);
        }
        Ok(campaign)
    }

    /// Runs each puzzle's campaign and then checks the folders, saves what was asked for, and
    /// prints the report.
    pub fn run(&self, command: &str, seed: u64, runs: &[PuzzleRun], folders: &Folders) -> Outcome {
        self.saving.prepare()?;
        catch_interrupts();
        let shard = self.shard.unwrap_or(Shard::WHOLE);
        let mut report = Report::new(command, seed, shard);
        report.commit = tested_commit(runs, folders);
        let mut times = Vec::new();
        for run in runs.iter().take_while(|_| !is_interrupted()) {
            let in_this_shard = |&cases: &u64| shard.range(cases).end - shard.range(cases).start;
            let shard_cases = run
                .cases
                .as_ref()
                .map(|cases| cases.iter().map(in_this_shard).fold(0, u64::saturating_add));
            let bar = terminal::progress(run.puzzle.name(), shard_cases);
            let started = Instant::now();
            let part = run.campaign.run_timed(|done| {
                bar.set_position(done);
                if is_interrupted() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            });
            bar.finish_and_clear();
            let (mut part, spent) = part.map_err(|error| {
                Error::bad(format!("cannot start threads (try fewer --jobs): {error}"))
            })?;
            part.only_sizes = run.only_sizes.iter().map(Size::to_string).collect();
            for solver in part.solvers.keys() {
                if let Some(backend) = run.puzzle.backend(solver) {
                    part.backends.insert(solver.clone(), backend.name().into());
                }
            }
            for failure in part.failures.iter_mut().filter(|it| it.solver == Puzzle::FAST_DRAWN) {
                if let Ok(board) = run.puzzle.parse(&failure.input) {
                    failure.thresholds = board.thresholds();
                }
            }
            times.push(spent);
            report.push(part, started.elapsed().as_secs_f64());
        }
        folders.check_into(&mut report);
        let was_interrupted = is_interrupted();
        report.complete &= !was_interrupted;

        self.saving.save(&report);
        let status = show::report(&report, &times, &self.printing)?;
        self.strict
            .judge_report(if was_interrupted { Status::Interrupted } else { status }, &report)
    }
}

/// The commit that the report names. For a puzzle it is the one that this program was built from,
/// and for a folder the one that is checked out around it. Several are joined with spaces.
fn tested_commit(runs: &[PuzzleRun], folders: &Folders) -> Option<String> {
    let mut commits: BTreeSet<String> =
        folders.dirs.iter().filter_map(|dir| commit::of_paths(dir, &["."])).collect();
    if !runs.is_empty() {
        commits.extend(option_env!("GRIDPROOF_COMMIT").map(String::from));
    }
    (!commits.is_empty()).then(|| Vec::from_iter(commits).join(" "))
}
