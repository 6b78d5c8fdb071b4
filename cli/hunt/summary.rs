//! A whole hunt, for people to read: its findings, or else how far it looked.

use super::{
    Args,
    finding::{self, seconds},
};
use crate::{show::grouped, terminal};
use gridproof_hunt::{Hunt, Outcome, Tally};
use std::collections::BTreeSet;

pub fn describe(args: &Args, hunt: &Hunt, outcome: &Outcome) -> String {
    let findings = outcome.findings.iter().map(|it| finding::describe(args, outcome.limits, it));
    let mut blocks: Vec<String> = findings.collect();
    blocks.extend(outcome.unspecified.iter().map(finding::describe_unspecified));
    if outcome.findings.is_empty() {
        blocks.push(nothing_found(hunt, outcome));
    } else if hunt.keep_going {
        blocks.push(rates(outcome));
    } else if outcome.interrupted {
        blocks.push("Interrupted: the board may not be as small as it could be.".into());
    }
    blocks.join("\n\n") + "\n"
}

fn nothing_found(hunt: &Hunt, outcome: &Outcome) -> String {
    let tally = &outcome.tally;
    let style = |text: String| console::style(text).bold().force_styling(terminal::has_colour());
    let cases = format!("{} in {}", counted(tally.cases(), "case"), seconds(outcome.search_time));
    if let (Some(slowest), Some(_), false) = (&tally.slowest, &hunt.board, outcome.interrupted) {
        let answer = tally.fixed_answers.keys().next().copied().unwrap_or_default();
        let verdict = match outcome.unspecified {
            Some(_) => "No fault on this board.".into(),
            None => format!("Right on this board: {answer}, in {}.", seconds(slowest.time)),
        };
        return style(verdict).green().to_string();
    }
    let heading = match outcome.interrupted {
        true => style(format!("Interrupted, with nothing found: {cases}.")).yellow(),
        false => style(format!("Nothing found: {cases}.")).green(),
    };
    format!("{heading}\n{}This is no proof that the program is right.", reach(outcome))
}

fn rates(outcome: &Outcome) -> String {
    let tally = &outcome.tally;
    let share = |failed: u64, of: u64, what: &str| {
        let percent = 100.0 * failed as f64 / of.max(1) as f64;
        format!("{} of {} {what} ({percent:.1}%)", grouped(failed), grouped(of))
    };
    let failed = share(tally.fixed_failures + tally.generated_failures, tally.cases(), "cases");
    let cut = if outcome.interrupted { ", until it was interrupted" } else { "" };
    let verdicts =
        tally.verdicts.iter().map(|(verdict, &count)| format!("{verdict}: {}", grouped(count)));
    let mut text = format!("Failed {failed} in {}{cut}.\n", seconds(outcome.search_time));
    text += &row("verdicts", verdicts.collect::<Vec<_>>().join(", "));
    if tally.unscreened > 0 {
        let what = "boards taken as the generator made them";
        text += &row("unscreened", share(tally.unscreened_failures, tally.unscreened, what));
    }
    text + reach(outcome).trim_end()
}

/// A line for each way in which the search had a reach.
fn reach(outcome: &Outcome) -> String {
    let tally = &outcome.tally;
    let mut text = String::new();
    if let Some(slowest) = &tally.slowest {
        text += &row("boards", boards(tally));
        text += &row("sizes", sizes(tally));
        text += &row(
            "answers",
            ranges(tally.fixed_answers.keys().chain(tally.generated_answers.keys())),
        );
        let (time, limit) = (seconds(slowest.time), seconds(outcome.limits.time));
        text += &row(
            "slowest",
            format!("{time} of {limit} allowed, on {} ({})", slowest.origin, slowest.size),
        );
    }
    if tally.sanitized > 0 {
        text += &row("sanitizers", counted(tally.sanitized, "run"));
    }
    if tally.cached > 0 && outcome.findings.is_empty() {
        text +=
            &row("now right", format!("{} that broke it before", counted(tally.cached, "board")));
    }
    // A case that had only just started says nothing.
    if let Some(cut) = tally.unfinished.as_ref().filter(|cut| cut.time > outcome.limits.time / 20) {
        let (origin, time) = (&cut.origin, seconds(cut.time));
        text +=
            &row("unfinished", format!("{origin} ({}) was still running after {time}", cut.size));
    }
    text
}

fn row(label: &str, value: String) -> String {
    format!("    {label:<10}  {value}\n")
}

fn counted(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(number), if number == 1 { "" } else { "s" })
}

fn boards(tally: &Tally) -> String {
    let [fixed, generated, drawn] = [tally.fixed, tally.generated, tally.drawn].map(grouped);
    match tally.generated {
        0 => format!("{fixed} prepared"),
        _ => format!("{fixed} prepared, and {generated} picked from {drawn} generated"),
    }
}

fn sizes(tally: &Tally) -> String {
    let by_cells =
        || tally.sizes.keys().map(|&(rows, cols)| (rows * cols, format!("{rows}x{cols}")));
    let (least, most) =
        (by_cells().min().unwrap_or_default().1, by_cells().max().unwrap_or_default().1);
    match tally.sizes.len() {
        1 => least,
        count => format!("{count} different, from {least} to {most}"),
    }
}

/// `-1, 1 to 10`. Past a few runs of numbers, the rest are counted.
fn ranges<'a>(numbers: impl Iterator<Item = &'a i32>) -> String {
    const MOST_RUNS: usize = 5;
    let numbers: Vec<i32> = numbers.copied().collect::<BTreeSet<_>>().into_iter().collect();
    let mut runs = numbers.chunk_by(|a, b| a + 1 == *b);
    let spell = |run: &[i32]| match run {
        [first, _, .., last] => format!("{first} to {last}"),
        _ => run.iter().map(i32::to_string).collect::<Vec<_>>().join(", "),
    };
    let mut parts: Vec<String> = runs.by_ref().take(MOST_RUNS).map(spell).collect();
    if let rest @ [.., last] = &runs.flatten().collect::<Vec<_>>()[..] {
        parts.push(format!("and {} more up to {last}", rest.len()));
    }
    parts.join(", ")
}
