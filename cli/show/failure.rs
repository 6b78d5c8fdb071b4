//! A counterexample: the input, the answers, the right moves, the likely cause and the replay.

use super::{
    grouped, program,
    replay::{self, LONGEST_INPUT, is_inconsistent},
};
use crate::terminal;
use gridproof_engine::report::{Failure, Kind, PuzzleReport, Report};
use gridproof_formats::{Format, Style, printable};
use gridproof_oracle_tests::{Puzzle, SizeClass};

/// A counterexample of `check` or `exhaust`. The same text goes to the job summary, so it has no colour.
pub fn describe(report: &Report, part: &PuzzleReport, failure: &Failure) -> String {
    let mut replay = format!("Replay it:\n    {}", replay::command(report, part, failure));
    if is_users_solver(part, failure) {
        replay = format!(
            "`{}` is not built in, so run it on this board yourself.",
            printable(&failure.solver)
        );
    }
    if !failure.remarks.is_empty() {
        let lines = failure.remarks.iter().flat_map(|remark| remark.lines()).map(String::from);
        replay = format!("{}\n\n{replay}", printable_lines(lines));
    }
    if !failure.thresholds.is_empty() {
        let lines = failure.thresholds.iter().map(|(name, value)| format!("    {name} = {value}"));
        let title = "This board always draws these thresholds:";
        replay = format!("{title}\n{}\n\n{replay}", printable_lines(lines));
    }
    finding(report, part, failure, &replay, false)
}

/// Whether the solver is from a user's own campaign on a built-in puzzle. A back end that only another
/// processor has is still ours.
fn is_users_solver(part: &PuzzleReport, failure: &Failure) -> bool {
    let puzzle = Puzzle::named(&part.puzzle);
    !part.backends.contains_key(&failure.solver)
        && puzzle.is_some_and(|puzzle| puzzle.solver(&failure.solver).is_none())
}

/// The text of any counterexample, of a solver or of a program. `replay` is its last paragraph.
pub fn finding(
    report: &Report,
    part: &PuzzleReport,
    failure: &Failure,
    replay: &str,
    colour: bool,
) -> String {
    let heading = match &failure.program {
        Some(program) => {
            let verdict = console::style(program::verdict(failure, program)).red().bold();
            format!("{}\n{}", verdict.force_styling(colour), program::provenance(failure, program))
        }
        None => printable_lines(heading(report, part, failure)),
    };
    let mut blocks = vec![heading, input_and_answers(part, failure)];
    if let Some(program) = &failure.program {
        blocks.extend(program::messages(program));
    }
    blocks.extend(moves(part, failure, colour).map(|picture| picture.trim_end().into()));
    if let Some(program) = &failure.program {
        blocks.extend(program::hints(program));
    }
    if !replay.is_empty() {
        blocks.push(replay.to_owned());
    }
    blocks.join("\n\n") + "\n"
}

pub fn input_and_answers(part: &PuzzleReport, failure: &Failure) -> String {
    let is_long = failure.input.len() > LONGEST_INPUT;
    let input = match &failure.program {
        Some(_) if is_long && !is_board(part) => {
            program::quotation("The input, in part (--out FILE saves it):", &failure.input)
        }
        Some(_) if is_long => Some("    (too large to show: --out FILE saves it)".into()),
        Some(_) if failure.input.is_empty() => Some("    (an empty input)".into()),
        _ if is_long || failure.batch.is_some() => None,
        _ => Some(printable_lines(
            failure.input.lines().map(|line| format!("    {}", line.replace('\t', "    "))),
        )),
    };
    let answers = match failure.program {
        Some(_) => program::answers(failure),
        None => printable_lines(answers(part, failure)),
    };
    input.into_iter().chain([answers]).collect::<Vec<_>>().join("\n\n")
}

/// Whether the input is a board. A folder may be named like a puzzle, but its reference is never
/// named like one of the puzzle's solvers.
fn is_board(part: &PuzzleReport) -> bool {
    Puzzle::named(&part.puzzle).is_some_and(|puzzle| puzzle.solver(&part.arbiter).is_some())
}

fn printable_lines(lines: impl IntoIterator<Item = String>) -> String {
    lines.into_iter().map(|line| printable(&line)).collect::<Vec<_>>().join("\n")
}

/// Which solver failed on which case, and what has become of the board since.
fn heading(report: &Report, part: &PuzzleReport, failure: &Failure) -> Vec<String> {
    let verb = match failure.kind {
        Kind::Panic => "panics",
        Kind::Hang => "hangs",
        Kind::Crash => "crashes",
        _ => "is wrong",
    };
    let case = match &failure.origin {
        Some(origin) => origin.clone(),
        None if report.command == "exhaust" => {
            format!("board {} of the enumeration", grouped(failure.index))
        }
        None if failure.generator == Puzzle::EXTREMES => format!("extreme board {}", failure.index),
        None => format!("case {} of the {} generator", failure.index, failure.generator),
    };
    let case = if failure.image { format!("an image of {case}") } else { case };
    let mut lines = vec![format!("{}: {} {verb} on {case}.", part.puzzle, failure.solver)];

    if is_inconsistent(part, failure) {
        lines.push("An image must have its case's answer, and this one got another.".into());
    }
    match failure.batch {
        Some(_) if failure.origin.is_some() => {
            lines.push("It shows only when its file's boards are solved as one batch.".into())
        }
        Some([first, last]) => lines
            .push(format!("It shows only when cases {first} to {last} are solved as one batch.")),
        None if failure.input.len() > LONGEST_INPUT => {
            lines.push("The board is too large to show: --out FILE saves it.".into())
        }
        None => lines.extend(shrinking(part, failure)),
    }
    lines
}

/// A line on what the shrinker did. It names no sizes if the shrinker only removed walls.
fn shrinking(part: &PuzzleReport, failure: &Failure) -> Option<String> {
    let found = failure.found_size.as_ref().filter(|_| failure.shrunk)?;
    let board = Puzzle::named(&part.puzzle).and_then(|puzzle| puzzle.parse(&failure.input).ok());
    if board.is_some_and(|board| SizeClass::from(board.size()).to_string() == *found) {
        return Some("As simple as the shrinker could make it, the board is:".into());
    }
    Some(format!("Shrunk from {found}, the board is:"))
}

/// The right moves, drawn. `rules` finds them, so there are none if it is `rules` that failed.
fn moves(part: &PuzzleReport, failure: &Failure, colour: bool) -> Option<String> {
    let is_drawable =
        is_board(part) && failure.batch.is_none() && failure.input.len() <= LONGEST_INPUT;
    if !is_drawable || failure.solver == "rules" || !program::is_about_moves(failure) {
        return None;
    }
    Format::named(&part.puzzle)?
        .explain(&failure.input, &Style::new(terminal::width(), colour))
        .ok()
}

/// A line for each solver's answer: the reference first, and the solver that failed last.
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
