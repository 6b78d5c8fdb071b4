//! A counterexample: the board, each solver's answer, and a command that replays it.

use super::grouped;
use crate::terminal::{self, quoted};
use gridproof_formats::printable;
use gridproof_oracle_tests::report::{Failure, Kind, PuzzleReport, Report, STORED};
use std::path::Path;

/// A longer input is not drawn, and is replayed from where it came from if that can be done.
const LONGEST_INPUT: usize = 2000;

pub fn describe(report: &Report, part: &PuzzleReport, failure: &Failure) -> String {
    let verb = match failure.kind {
        Kind::Panic => "panics",
        Kind::Hang => "hangs",
        _ => "is wrong",
    };
    let case = match &failure.origin {
        Some(origin) => origin.clone(),
        None if report.command == "exhaust" => {
            format!("board {} of the enumeration", grouped(failure.index))
        }
        None => format!("case {} of the {} generator", failure.index, failure.generator),
    };
    let mut lines = vec![format!("{}: {} {verb} on {case}.", part.puzzle, failure.solver)];

    let size = failure.found_size.as_deref().unwrap_or_default();
    match failure.batch {
        Some(_) if failure.origin.is_some() => {
            lines.push("It shows only when its file's boards are solved as one batch.".into())
        }
        Some([first, last]) => lines
            .push(format!("It shows only when cases {first} to {last} are solved as one batch.")),
        None if failure.input.len() > LONGEST_INPUT => {
            lines.push("The board is too large to show: --out FILE saves it.".into())
        }
        None => {
            lines.extend(failure.shrunk.then(|| format!("Shrunk from {size}, the board is:")));
            lines.push(String::new());
            lines.extend(failure.input.lines().map(|line| format!("    {line}")));
        }
    }
    lines.push(String::new());
    lines.extend(answers(part, failure));
    lines.extend([String::new(), "Replay it:".into()]);

    let text: String = lines.iter().map(|line| format!("{}\n", printable(line))).collect();
    format!("{text}    {}\n", replay(report, part, failure))
}

fn answers(part: &PuzzleReport, failure: &Failure) -> Vec<String> {
    let mut answers = failure.answers.clone();
    answers.insert(failure.solver.clone(), failure.got.clone());
    let mut answers: Vec<_> = answers.into_iter().collect();
    answers.sort_by_key(|(name, _)| (*name != part.arbiter, *name == failure.solver));
    if let Some(expected) = &failure.expected
        && answers[0] != (part.arbiter.clone(), expected.clone())
    {
        answers.insert(0, ("expected".into(), expected.clone()));
    }
    let width = answers.iter().map(|(name, _)| name.len()).max().unwrap_or(0).min(40);
    let mark = |answer: &String| {
        if failure.expected.as_ref().is_some_and(|right| right != answer) {
            "   <- wrong"
        } else {
            ""
        }
    };
    answers
        .iter()
        .map(|(name, answer)| format!("    {name:width$}  {answer}{}", mark(answer)))
        .collect()
}

/// Whether the arbiter disputes a stored answer. Then the board by itself would not fail.
pub fn is_disputed(part: &PuzzleReport, failure: &Failure) -> bool {
    let answers = failure.answers.get(&part.arbiter).zip(failure.expected.as_ref());
    failure.generator == STORED && answers.is_some_and(|(arbiter, stored)| arbiter != stored)
}

fn replay(report: &Report, part: &PuzzleReport, failure: &Failure) -> String {
    let (program, puzzle) = (terminal::program(), quoted(&part.puzzle));
    let mut flags = format!("--solver {}", quoted(&failure.solver));
    if failure.kind == Kind::Hang {
        flags += &format!(" --case-timeout {}", part.case_timeout);
    }
    if part.arbiter != "rules" {
        flags += " --no-reference";
    }
    let file = failure.origin.as_deref().map(Path::new).filter(|path| path.is_file());

    if is_disputed(part, failure) {
        let folder = file
            .and_then(Path::parent)
            .map(|folder| format!(" --regressions {}", quoted(&folder.to_string_lossy())));
        return format!("{program} check {puzzle} --cases 0{} {flags}", folder.unwrap_or_default());
    }

    if failure.batch.is_some() {
        flags += " --many";
    }
    let is_long = failure.input.len() > LONGEST_INPUT;
    let source = match file.filter(|_| is_long && failure.batch.is_none()) {
        Some(file) => {
            return format!(
                "{program} check {puzzle} --board {} {flags}",
                quoted(&file.to_string_lossy())
            );
        }
        None if (is_long || failure.batch.is_some())
            && report.command == "check"
            && failure.generator != STORED =>
        {
            let [first, last] = failure.batch.unwrap_or([failure.index; 2]);
            let size = part
                .only_sizes
                .first()
                .map(|size| format!(" --size {}", quoted(size)))
                .unwrap_or_default();
            let (generator, cases) =
                (quoted(&failure.generator), last.saturating_sub(first).saturating_add(1));
            format!(
                "{program} gen {puzzle} --seed {} --generator {generator}{size} --index {first} --cases {cases}",
                report.seed
            )
        }
        None if failure.input.len() > 50 * LONGEST_INPUT => {
            return format!(
                "{program} check {puzzle} --board FILE {flags}  # the FILE that --out FILE writes"
            );
        }
        None => terminal::printf(&failure.input),
    };
    format!("{source} | {program} check {puzzle} --board - {flags}")
}
