//! A report for people to read. All its text is treated as a user's, since `merge` reads it from files.

mod failure;
mod program;
mod reach;
mod replay;
mod summary;
mod table;

pub use failure::{LONGEST_INPUT, finding, input_and_answers, is_disputed};
pub use program::excerpt;

use crate::{
    exit::{Error, Outcome, Status},
    terminal,
};
use gridproof_formats::printable;
use gridproof_oracle_tests::{
    engine::Times,
    report::{PuzzleReport, Report, Shard},
};

/// Prints the report, and says how the run ended. `times` has an entry for each puzzle, or none
/// for a report that was read from files.
pub fn report(report: &Report, times: &[Times], as_json: bool) -> Outcome {
    let reached: Vec<String> =
        report.puzzles.iter().map(|part| reach::describe(part, terminal::width())).collect();
    let failures = report
        .puzzles
        .iter()
        .flat_map(|part| part.failures.iter().map(move |failure| (part, failure)));
    let failures: Vec<String> =
        failures.map(|(part, failure)| failure::describe(report, part, failure)).collect();
    let (rows, verdict) = (table::rows(report, times), verdict(report));
    summary::write(&verdict, &rows, &failures, &reached);

    let status = if report.has_failures() { Status::Counterexample } else { Status::Agreed };
    let text = if as_json {
        json(report)?
    } else {
        let colour = match status {
            Status::Agreed if report.complete => console::Color::Green,
            Status::Agreed => console::Color::Yellow,
            _ => console::Color::Red,
        };
        let verdict =
            console::style(verdict).fg(colour).bold().force_styling(terminal::has_colour());
        let sections = reached.into_iter().chain([table::aligned(&rows)]).chain(failures);
        sections
            .filter(|section| !section.is_empty())
            .map(|section| section + "\n")
            .collect::<String>()
            + &format!("{verdict}\n")
    };
    terminal::print_verdict(&text)?;
    Ok(status)
}

pub fn json(report: &Report) -> Result<String, Error> {
    Ok(serde_json::to_string_pretty(report).map_err(Error::bad)? + "\n")
}

/// `1234567` as `1,234,567`.
pub fn grouped(number: u64) -> String {
    indicatif::HumanCount(number).to_string()
}

pub fn counted(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(number), if number == 1 { "" } else { "s" })
}

/// The closing line.
fn verdict(report: &Report) -> String {
    let sum = |count: fn(&PuzzleReport) -> u64| {
        report.puzzles.iter().map(count).fold(0, u64::saturating_add)
    };
    let (generated, stored) = (sum(|part| part.cases), sum(|part| part.stored.cases));
    let is_replay = report.puzzles.iter().all(|part| part.generator.is_none());
    let aimed = sum(|part| part.aimed.iter().map(|aimed| aimed.cases).fold(0, u64::saturating_add));
    let images = sum(|part| part.images.solvers.values().copied().max().unwrap_or(0));
    let mut parts = vec![counted(if is_replay { stored } else { generated }, "board")];
    for (count, words) in [(stored, "stored"), (aimed, "aimed"), (images, "images")] {
        if count > 0 && !is_replay {
            parts.push(format!("{} {words}", grouped(count)));
        }
    }
    let mut boards = parts.pop().unwrap_or_default();
    if !parts.is_empty() {
        boards = format!("{} and {boards}", parts.join(", "));
    }
    if report.command == "check" && !is_replay {
        boards += &format!(", seed {}", report.seed);
    }
    if report.shard != Shard::WHOLE {
        boards += &format!(", shard {}", report.shard);
    }
    let result = match sum(|part| part.failures.len() as u64) {
        0 if !report.complete => "INCOMPLETE: the run was cut short. No failure in".into(),
        0 if generated == 0 && stored == 0 && aimed == 0 => "Nothing ran:".into(),
        0 if report.puzzles.iter().all(|part| part.solvers.len() == 1) => {
            "Counted, with no second solver to compare:".into()
        }
        0 => "All agreed on".into(),
        found if report.complete => format!("FAILED: {} in", counted(found, "counterexample")),
        found => format!("FAILED and cut short: {} in", counted(found, "counterexample")),
    };
    printable(&format!("{result} {boards}.")).to_string()
}
