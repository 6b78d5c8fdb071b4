//! `gridproof bisect`.
//!
//! `git bisect run` does the search, in a scratch worktree. For each commit it calls this program
//! again, with `--step` and a temporary folder of *records*. A step reads the test from that
//! folder, and writes its result there.

mod boards;
mod commit_test;
mod git;
mod process;

use crate::{
    exit::{Error, Outcome, Status},
    interrupt::catch_interrupts,
    show::counted,
    terminal, values,
};
use commit_test::{CommitTest, TestResult, Verdict, load, store};
use git::{Worktree, git};
use gridproof_formats::printable;
use process::ProcessEnd;
use std::{
    env,
    ffi::OsString,
    io,
    path::{Path, PathBuf},
    process::Stdio,
    thread,
    time::Duration,
};

/// A test has hung once it has taken this many times as long as at GOOD, plus the allowance. A
/// false alarm would name the wrong commit, so both leave room for a busy machine.
const HANG_FACTOR: u32 = 10;
const HANG_ALLOWANCE: Duration = Duration::from_secs(30);

/// The record that holds the test. Each other record is a result, and is named after its commit.
const TEST_FILE: &str = "test";

/// Find the commit that broke a test, without touching your checkout
#[derive(clap::Args)]
#[command(
    override_usage = "gridproof bisect [OPTIONS] <GOOD> [BAD] [--board <FILE> | -- <COMMAND>...]"
)]
#[command(after_help = "In any git repository:
  gridproof bisect main~50 -- cargo test popcount

In gridproof's own workspace, with a board that fails, or with none to look for one:
  gridproof bisect main~50 --board bad.in
  gridproof bisect main~50

A failure, a crash or a hang is bad. Exit code 125 skips a commit, and so does a failed cargo build.
The exit code is 1 if the commit was found, and the last line printed then starts with its hash.")]
pub struct Args {
    /// A commit that passes
    #[arg(required_unless_present = "step")]
    good: Option<String>,
    /// A commit that fails
    #[arg(default_value = "HEAD")]
    bad: String,
    /// A board of a built-in puzzle on which a solver fails at BAD
    #[arg(long, value_name = "FILE", conflicts_with = "command")]
    board: Option<PathBuf>,
    /// A test that takes longer has hung [default: 30s more than ten times what it takes at GOOD]
    #[arg(long, value_name = "TIME", value_parser = values::duration)]
    timeout: Option<Duration>,
    #[arg(long, hide = true)]
    step: Option<PathBuf>,
    /// The test. It runs in this folder of a clean checkout of each commit
    #[arg(last = true)]
    command: Vec<OsString>,
}

pub fn run(args: &Args) -> Outcome {
    catch_interrupts();
    if let Some(records) = &args.step {
        step(records);
    }
    let here = Path::new(".");
    let repository = PathBuf::from(git(here, &["rev-parse", "--show-toplevel"])?);
    let good = git::resolve(here, args.good.as_deref().unwrap_or_default())?;
    let bad = git::resolve(here, &args.bad)?;
    if git(here, &["rev-list", "--count", &bad, "--not", &good, "--"])? == "0" {
        return Err(Error::bad(
            "BAD has no commit that GOOD lacks: name the older, good one first",
        ));
    }
    // GOOD may pass only through a fix on its own branch, so the search starts at the merge base.
    let base = git(here, &["merge-base", &good, &bad])
        .map_err(|_| Error::bad("GOOD and BAD have no commit in common"))?;
    if base != good {
        let title = git::title(here, &base)?;
        terminal::tell(format_args!("GOOD is on another branch, so this stands for it: {title}"));
    }
    let records = tempfile::tempdir()
        .map_err(|error| Error::bad(format!("cannot make a scratch folder: {error}")))?;
    let worktree = Worktree::new(&repository, &bad)?;
    let bisection = Bisection { worktree, records: records.path(), good: base, bad };

    let Some(mut test) = bisection.test(args)? else { return Ok(Status::Interrupted) };
    test.limit = args.timeout;
    let Some(at_good) = bisection.check_endpoint(&test, Verdict::Good)? else {
        return Ok(Status::Interrupted);
    };
    test.limit = args.timeout.or(Some(HANG_FACTOR * at_good.time + HANG_ALLOWANCE));
    if bisection.check_endpoint(&test, Verdict::Bad)?.is_none() {
        return Ok(Status::Interrupted);
    }
    bisection.search(&test)
}

struct Bisection<'a> {
    worktree: Worktree,
    records: &'a Path,
    good: String,
    bad: String,
}

impl Bisection<'_> {
    /// The test that the arguments ask for, or `None` if the user interrupted the search for a board.
    fn test(&self, args: &Args) -> Result<Option<CommitTest>, Error> {
        if !args.command.is_empty() {
            let folder = git(Path::new("."), &["rev-parse", "--show-prefix"])?;
            return Ok(Some(CommitTest::of_command(&args.command, folder.into())));
        }
        let worktree = self.worktree.path();
        let board = self.records.join("board.in");
        boards::require_workspace(worktree)?;
        match &args.board {
            Some(path) => boards::test_of_given_board(worktree, path, &board).map(Some),
            None => boards::test_of_found_board(worktree, &board),
        }
    }

    /// Checks that GOOD passes, or that BAD fails. It returns `None` if the user interrupted.
    fn check_endpoint(
        &self,
        test: &CommitTest,
        verdict: Verdict,
    ) -> Result<Option<TestResult>, Error> {
        let (name, commit) =
            if verdict == Verdict::Good { ("GOOD", &self.good) } else { ("BAD", &self.bad) };
        self.worktree.check_out(commit)?;
        let Some(result) = test.run(self.worktree.path())? else { return Ok(None) };
        if result.verdict == verdict {
            store(&self.records.join(commit), &result)?;
            return Ok(Some(result));
        }
        terminal::tell(result.quoted());
        let only_commits = "The test sees only what is committed";
        Err(match result.verdict {
            Verdict::Good => Error::bad(format!("{name} passes. {only_commits}")),
            Verdict::Bad => Error::bad(format!("{name} fails too: try an older commit")),
            Verdict::Skipped => Error::NotStarted(format!(
                "{name} cannot be tested. {only_commits}, so give any other file by its full path"
            )),
        })
    }

    fn search(&self, test: &CommitTest) -> Outcome {
        let worktree = self.worktree.path();
        store(&self.records.join(TEST_FILE), test)?;
        git(worktree, &["bisect", "start", &self.bad, &self.good, "--"])?;
        if self.suspects()?.len() > 1 {
            let ending = self
                .bisect_run()
                .map_err(|error| Error::NotStarted(format!("cannot run git bisect: {error}")))?;
            if matches!(ending, ProcessEnd::Interrupted) {
                return Ok(Status::Interrupted);
            }
        }
        let suspects = self.suspects()?;
        let [commit] = &suspects[..] else {
            let mut message =
                "no single commit was found. The first bad one is among these:".to_owned();
            for commit in &suspects {
                message += &format!("\n  {}", git::title(worktree, commit)?);
            }
            return Err(Error::Bad(message));
        };
        let result: TestResult = load(&self.records.join(commit))?;
        let subject = printable(&git::field(worktree, commit, "%s")?);
        terminal::print_verdict(&format!(
            "{}\n{commit} is the first bad commit: {subject}\n",
            result.quoted()
        ))?;
        Ok(Status::Counterexample)
    }

    fn bisect_run(&self) -> io::Result<ProcessEnd> {
        let mut command = git::command(self.worktree.path());
        command.args(["bisect", "run"]).arg(env::current_exe()?);
        command.args(["bisect", "--step"]).arg(self.records).stdout(Stdio::piped());
        let mut git = process::start(&mut command)?;
        let mut output = git.stdout.take().expect("it is piped");
        // The steps inherit git's standard output. Reading it to its end waits for the last of
        // them, which may outlive git.
        thread::scope(|scope| {
            scope.spawn(move || io::copy(&mut output, &mut io::sink()));
            let ending = process::wait(&mut git, None);
            git.wait()?;
            ending
        })
    }

    /// The commits that may still be the first bad one.
    fn suspects(&self) -> Result<Vec<String>, Error> {
        suspects(self.worktree.path())
    }
}

fn suspects(worktree: &Path) -> Result<Vec<String>, Error> {
    let range = ["rev-list", "refs/bisect/bad", "--not", "--glob=refs/bisect/good-*", "--"];
    Ok(git(worktree, &range)?.lines().map(String::from).collect())
}

/// Tests the commit that git has checked out, and exits with the code that `git bisect run` expects.
fn step(records: &Path) -> ! {
    /// Any code above 127 makes git stop.
    const STOP: i32 = 255;
    std::process::exit(match test_and_record(records) {
        Ok(Some(Verdict::Good)) => 0,
        Ok(Some(Verdict::Bad)) => 1,
        Ok(Some(Verdict::Skipped)) => commit_test::SKIP,
        Ok(None) | Err(Error::PipeClosed) => STOP,
        Err(Error::Bad(message) | Error::NotStarted(message)) => {
            terminal::tell(format_args!("error: {message}"));
            STOP
        }
    })
}

fn test_and_record(records: &Path) -> Result<Option<Verdict>, Error> {
    let test: CommitTest = load(&records.join(TEST_FILE))?;
    let worktree = env::current_dir().map_err(Error::bad)?;
    let left = suspects(&worktree)?.len();
    let tests = counted(left.next_power_of_two().ilog2().into(), "test");
    terminal::tell(format_args!("{left} commits are left, for about {tests}"));
    let Some(result) = test.run(&worktree)? else { return Ok(None) };
    store(&records.join(git(&worktree, &["rev-parse", "HEAD"])?), &result)?;
    Ok(Some(result.verdict))
}
