//! The command that replays a counterexample.

use crate::shell::{self, quoted, quoted_path};
use gridproof_engine::report::{Failure, Kind, PuzzleReport, Report, STORED};
use gridproof_oracle_tests::Puzzle;
use std::{env, path::Path};

/// A longer input is not drawn, and is replayed from where it came from if that can be done.
pub(super) const LONGEST_INPUT: usize = 2000;
/// A longer input is not put on a command line.
const LONGEST_ARGUMENTS: usize = 50 * LONGEST_INPUT;

/// The shell command that replays a counterexample of `check` or `exhaust`.
pub fn command(report: &Report, part: &PuzzleReport, failure: &Failure) -> String {
    let program = shell::program();
    let puzzle = quoted(&part.puzzle);
    let check = format!("{program} check {puzzle}");
    let flags = flags(part, failure);
    let file = failure.origin.as_deref().map(Path::new).filter(|path| path.is_file());
    if is_disputed(part, failure) {
        let folder = file
            .and_then(Path::parent)
            .map(|folder| format!(" --regressions {}", quoted(&folder.to_string_lossy())));
        return format!("{check} --cases 0{} {flags}", folder.unwrap_or_default());
    }
    if is_inconsistent(part, failure) {
        // The reference solves an image only after `fast` gave it another answer, so every solver
        // runs.
        return format!("{check} {}", rerun(report, part, failure));
    }

    let many = if failure.batch.is_some() { " --many" } else { "" };
    let piped = |source: String| format!("{source} | {check} --board - {flags}{many}");
    let is_long = failure.input.len() > LONGEST_INPUT;
    let is_huge = failure.input.len() > LONGEST_ARGUMENTS;
    let is_generated = report.command == "check" && failure.generator != STORED;
    let gen_prints_it = is_generated && !failure.image && failure.generator != Puzzle::EXTREMES;
    if let Some(file) = file.filter(|_| is_long && failure.batch.is_none()) {
        format!("{check} --board {} {flags}", quoted(&file.to_string_lossy()))
    } else if gen_prints_it && (is_long || failure.batch.is_some()) {
        let [first, last] = failure.batch.unwrap_or([failure.index; 2]);
        let source = source(report, part, failure);
        let cases = last.saturating_sub(first).saturating_add(1);
        piped(format!("{program} gen {puzzle} {source} --index {first} --cases {cases}"))
    } else if is_huge && is_generated {
        format!("{check} {} {flags}", rerun(report, part, failure))
    } else if is_huge {
        format!("{check} --board FILE {flags}{many}  # the FILE that --out FILE writes")
    } else {
        piped(shell::printf(&failure.input))
    }
}

/// The flags that choose the failure's solver. `fast` is named by its back end, so that another
/// processor replays the same code.
fn flags(part: &PuzzleReport, failure: &Failure) -> String {
    let solver = match part.backends.get(&failure.solver) {
        Some(backend) => format!("fast-{backend}"),
        None => failure.solver.clone(),
    };
    let mut flags = format!("--solver {}", quoted(&solver));
    if failure.kind == Kind::Hang {
        flags += &format!(" --case-timeout {}", part.case_timeout);
    }
    if part.arbiter != "rules" {
        flags += " --no-reference";
    }
    flags
}

/// The flags that choose the failure's generator.
fn source(report: &Report, part: &PuzzleReport, failure: &Failure) -> String {
    let size = part.only_sizes.first().map(|size| format!(" --size {}", quoted(size)));
    format!(
        "--seed {} --generator {}{}",
        report.seed,
        quoted(&failure.generator),
        size.unwrap_or_default()
    )
}

/// The flags of a `check` that runs as far as the failure's case.
fn rerun(report: &Report, part: &PuzzleReport, failure: &Failure) -> String {
    if failure.generator == Puzzle::EXTREMES {
        return "--cases 1".into();
    }
    format!("{} --cases {}", source(report, part, failure), failure.index.saturating_add(1))
}

/// How to run a program on a finding's input again: a title and a command line. `command` builds
/// that line from the name of the file that holds the input.
pub fn of_input(failure: &Failure, noun: &str, command: impl Fn(&str) -> String) -> String {
    let text = &failure.input;
    let is_lines = text.ends_with('\n') && !text.contains('\r');
    match failure.program.as_ref().and_then(|program| program.saved.as_ref()) {
        Some(path) => format!(
            "The next hunt tries this {noun} first. To run it alone:\n    {}",
            command(&short_path(path))
        ),
        None if text.len() > LONGEST_INPUT || !is_lines => {
            format!("To run it again, save it with --out FILE, then:\n    {}", command("FILE"))
        }
        None => format!("To run it again:\n    {} | {}", shell::printf(text), command("-")),
    }
}

/// A path for a shell, from `~` if it is in the home folder.
fn short_path(path: &Path) -> String {
    match env::home_dir().and_then(|home| path.strip_prefix(home).ok()) {
        Some(rest) => format!("~/{}", quoted_path(rest)),
        None => quoted_path(path),
    }
}

/// Whether the reference gave an image (a turned or moved copy of a board) another answer than the
/// board itself. Replaying the image alone would not fail.
pub(super) fn is_inconsistent(part: &PuzzleReport, failure: &Failure) -> bool {
    failure.image && failure.solver == part.arbiter && failure.kind == Kind::Wrong
}

/// Whether the reference disputes a stored answer. Then the board by itself would not fail.
pub fn is_disputed(part: &PuzzleReport, failure: &Failure) -> bool {
    let Some(reference) = failure.answers.get(&part.arbiter) else { return false };
    failure.generator == STORED
        && failure.expected.as_ref().is_some_and(|stored| stored != reference)
}
