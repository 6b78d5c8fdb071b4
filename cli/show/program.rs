//! The parts of a counterexample that only a program has: its verdict, its output and its messages.

use super::{counted, grouped, seconds};
use gridproof_engine::report::{Failure, Kind, ProgramFailure};
use gridproof_formats::printable;

const LONGEST_LINE: usize = 200;
const QUOTED_LINES: usize = 14;

/// The verdict, as a headline.
pub(super) fn verdict(failure: &Failure, program: &ProgramFailure) -> String {
    let limit = program.limit.as_ref().map(|limit| format!(" ({limit})")).unwrap_or_default();
    let detail = program.detail.as_ref().map(|it| format!(": {}", shortened(it)));
    let line = format!("{}{limit}{}", failure.kind, detail.unwrap_or_default());
    printable(&(line[..1].to_uppercase() + &line[1..]))
}

/// Where the input came from, and what the shrinker made of it.
pub(super) fn provenance(failure: &Failure, program: &ProgramFailure) -> String {
    let found = match program.found_on.as_str() {
        given if given.starts_with("the given ") => format!("On {given}"),
        origin => format!("Found on case {}, {origin}", grouped(program.case)),
    };
    let to = &program.size;
    let change = match &failure.found_size {
        Some(from) if amount(from) > amount(to) && failure.shrunk => {
            format!(", and shrunk from {from} to {to}")
        }
        Some(from) if amount(from) > amount(to) => {
            format!(", and shrunk part of the way, from {from} to {to}")
        }
        Some(from) if from != to => format!(", and simplified ({to})"),
        _ => format!(" ({to})"),
    };
    let effort = match program.shrinking_runs {
        0 => String::new(),
        runs => {
            format!(" Shrinking took {} and {}.", counted(runs, "run"), seconds(program.shrinking))
        }
    };
    printable(&format!("{found}{change}.{effort}"))
}

/// A size as a number to compare: 120 for `120 bytes`, and 20 for `4x5`.
fn amount(size: &str) -> u64 {
    size.split([' ', 'x']).filter_map(|word| word.parse().ok()).fold(1, u64::saturating_mul)
}

/// The right answer and the program's: a line each if both are short, or else a block each.
pub(super) fn answers(failure: &Failure) -> String {
    if let Some(dialogue) = failure.program.as_ref().and_then(|it| it.dialogue.as_ref()) {
        return quotation("The dialogue:", dialogue).unwrap_or("Neither side said a word.".into());
    }
    let is_short = |text: &str| !text.contains('\n') && text.len() <= 60;
    let expected = failure.expected.as_deref();
    let rows = [
        ("right answer", "The right answer:", expected),
        (
            if failure.solver == "program" { "your answer " } else { "its answer  " },
            "It printed:",
            Some(failure.got.as_str()),
        ),
    ];
    let mut lines = Vec::new();
    let mut blocks = Vec::new();
    for (label, title, text) in rows {
        match text {
            None => {}
            Some("") => lines.push(format!("    {label}  (none)")),
            Some(text) if is_short(text) => lines.push(format!("    {label}  {}", printable(text))),
            Some(text) => blocks.extend(quotation(title, text)),
        }
    }
    if !lines.is_empty() {
        blocks.insert(0, lines.join("\n"));
    }
    blocks.join("\n\n")
}

/// What the checker, the program and a sanitizer had to say.
pub(super) fn messages(program: &ProgramFailure) -> impl Iterator<Item = String> {
    let judge = if program.dialogue.is_some() { "The judge says:" } else { "The checker says:" };
    let messages = [
        (judge, program.checker.as_deref()),
        ("Its standard output, which is not judged:", Some(&program.printed)),
        ("Its standard error:", Some(&program.stderr)),
        ("A sanitizer reports:", program.sanitizer.as_deref()),
    ];
    messages.into_iter().filter_map(|(title, text)| quotation(title, text?))
}

pub(super) fn hints(program: &ProgramFailure) -> impl Iterator<Item = String> {
    program.hints.iter().map(|hint| hint.lines().map(printable).collect::<Vec<_>>().join("\n"))
}

/// Whether a picture of the right moves helps. It does not for a program's crash or limit.
pub(super) fn is_about_moves(failure: &Failure) -> bool {
    failure.program.is_none() || failure.kind == Kind::Wrong
}

/// An excerpt of the text, indented under a title, or `None` if the text is empty.
pub(super) fn quotation(title: &str, text: &str) -> Option<String> {
    let indent = |line: String| if line.is_empty() { line } else { format!("    {line}") };
    let lines: Vec<String> = excerpt(text, QUOTED_LINES).into_iter().map(indent).collect();
    (!lines.is_empty()).then(|| format!("{title}\n{}", lines.join("\n")))
}

/// A program's own text made safe to print: about `most` lines, from both of its ends.
pub fn excerpt(text: &str, most: usize) -> Vec<String> {
    let mut lines: Vec<&str> = text.lines().collect();
    if lines.len() > most + 1 {
        lines.splice(most * 2 / 3..lines.len() - most / 3, ["[...]"]);
    }
    lines.into_iter().map(shortened).collect()
}

fn shortened(line: &str) -> String {
    let mut letters: Vec<char> = line.replace('\t', "    ").chars().collect();
    if letters.len() > LONGEST_LINE {
        letters.splice(LONGEST_LINE / 2..letters.len() - LONGEST_LINE / 2, "[...]".chars());
    }
    printable(&String::from_iter(letters))
}
