//! One finding, for people to read: the board, both answers, the right moves and the likely cause.

use super::Args;
use crate::{
    names,
    show::grouped,
    terminal::{self, quoted},
};
use gridproof_formats::printable;
use gridproof_hunt::{Finding, Limits, Origin, Verdict};
use std::{env, path::Path, time::Duration};

/// A longer board is not printed.
const LONGEST_INPUT: usize = 2000;
const LONGEST_LINE: usize = 200;

pub fn describe(args: &Args, limits: Limits, finding: &Finding) -> String {
    let heading = match (finding.verdict, &finding.detail) {
        (Verdict::TimeLimit, None) => format!("{} ({})", finding.verdict, seconds(limits.time)),
        (Verdict::MemoryLimit, None) => format!("{} ({} MB)", finding.verdict, limits.memory >> 20),
        (verdict, Some(detail)) => format!("{verdict}: {}", shortened(detail)),
        (verdict, None) => verdict.to_string(),
    };
    let heading = heading[..1].to_uppercase() + &heading[1..];
    let heading = console::style(heading).red().bold().force_styling(terminal::has_colour());

    let mut blocks =
        vec![format!("{heading}\n{}", provenance(finding)), board_and_answers(finding)];
    blocks.extend(quotation("It printed:", long_output(finding).unwrap_or_default()));
    blocks.extend(quotation("Its standard error:", &finding.stderr));
    blocks.extend(quotation(
        "A sanitizer reports:",
        finding.sanitizer.as_deref().unwrap_or_default(),
    ));
    if finding.verdict == Verdict::Wrong {
        let picture =
            names::format(args.puzzle).explain(&finding.board.to_string(), &terminal::style());
        blocks.extend(picture.map(|picture| picture.trim_end().to_owned()));
    }
    blocks.extend(finding.mistake.iter().map(|mistake| {
        format!(
            "Likely mistake: it answers like {}.\nIt matches `{}` on all {} test boards, {} of them answered wrongly.",
            mistake.about, mistake.name, mistake.boards, mistake.wrong
        )
    }));
    blocks.push(replay(args, finding));
    blocks.join("\n\n")
}

/// A difference that is no fault.
pub fn describe_unspecified(finding: &Finding) -> String {
    format!(
        "Note: the statement is silent here, so this is no fault. The exit is a wall, and\n\
         gridproof takes it to cost the wand.\n\n{}",
        board_and_answers(finding)
    )
}

fn provenance(finding: &Finding) -> String {
    let found = match &finding.origin {
        Origin::Given => "On the given board".into(),
        origin => format!("Found on case {}, {origin}", grouped(finding.case)),
    };
    let (from, to) = (finding.found_size, finding.board.size());
    match (from == to, finding.locally_minimal) {
        (true, _) => format!("{found} ({to})."),
        (false, true) => format!("{found}, and shrunk from {from} to {to}."),
        (false, false) => format!("{found}, and shrunk part of the way, from {from} to {to}."),
    }
}

fn board_and_answers(finding: &Finding) -> String {
    let board = match finding.board.to_string() {
        text if text.len() > LONGEST_INPUT => "(too large to show: --out FILE saves it)".into(),
        text => text,
    };
    let theirs = match (finding.got.as_str(), long_output(finding)) {
        ("", _) => "(none)".into(),
        (_, Some(_)) => "(below)".into(),
        (got, None) => printable(got),
    };
    let answers = [
        String::new(),
        format!("right answer  {}", finding.expected),
        format!("your answer   {theirs}"),
    ];
    indented(board.lines().map(String::from).chain(answers))
}

fn long_output(finding: &Finding) -> Option<&str> {
    Some(finding.got.as_str()).filter(|got| got.contains('\n') || got.len() > 40)
}

fn quotation(title: &str, text: &str) -> Option<String> {
    (!text.is_empty()).then(|| format!("{title}\n{}", indented(excerpt(text, 14))))
}

fn indented(lines: impl IntoIterator<Item = String>) -> String {
    let indent = |line: String| if line.is_empty() { line } else { format!("    {line}") };
    lines.into_iter().map(indent).collect::<Vec<_>>().join("\n")
}

/// A program's own text made safe to print: about `most` lines, from both of its ends.
pub fn excerpt(text: &str, most: usize) -> Vec<String> {
    let mut lines: Vec<String> = text.lines().map(shortened).collect();
    if lines.len() > most + 1 {
        lines.splice(most * 2 / 3..lines.len() - most / 3, ["[...]".into()]);
    }
    lines
}

fn shortened(line: &str) -> String {
    let mut letters: Vec<char> = line.replace('\t', "    ").chars().collect();
    if letters.len() > LONGEST_LINE {
        letters.splice(LONGEST_LINE / 2..letters.len() - LONGEST_LINE / 2, "[...]".chars());
    }
    printable(&String::from_iter(letters))
}

pub fn seconds(time: Duration) -> String {
    match time.as_millis() {
        0..1000 => format!("{} ms", time.as_millis().max(1)),
        millis => format!("{} s", (millis / 100) as f64 / 10.0),
    }
}

fn replay(args: &Args, finding: &Finding) -> String {
    let command = |board: &str| {
        let line = args.program.line_with(&format!("--board {board}"));
        format!("{} hunt {} {line}", terminal::program(), args.puzzle.name())
    };
    let text = finding.board.to_string();
    let (title, line) = match &finding.saved {
        Some(path) => {
            ("The next hunt tries this board first. To run it alone:", command(&short_path(path)))
        }
        None if text.len() > LONGEST_INPUT => {
            ("To run it again, save it with --out FILE, then:", command("FILE"))
        }
        None => ("To run it again:", format!("{} | {}", terminal::printf(&text), command("-"))),
    };
    format!("{title}\n    {line}")
}

/// A path for a shell, from `~` if it is in the home folder.
fn short_path(path: &Path) -> String {
    match env::home_dir().and_then(|home| path.strip_prefix(home).ok()) {
        Some(rest) => format!("~/{}", quoted(&rest.to_string_lossy())),
        None => quoted(&path.to_string_lossy()),
    }
}
