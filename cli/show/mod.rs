//! A report for people to read. All its text is escaped as untrusted, since `merge` reads reports
//! from files.

mod failure;
mod folders;
mod job_summary;
mod library;
mod program;
mod reach;
pub mod replay;
mod table;

pub use failure::{finding, input_and_answers};
pub use program::excerpt;
pub use replay::is_disputed;

use crate::{
    exit::{Error, Outcome, Status},
    github, terminal,
};
use gridproof_engine::{
    Times,
    report::{PuzzleReport, Report, Shard},
};
use gridproof_formats::{plural, printable};

/// The flags that say how a report is printed.
#[derive(clap::Args)]
pub struct PrintFlags {
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    /// Also count each puzzle's boards by answer, by size and by the events that they met
    #[arg(long, short)]
    verbose: bool,
}

/// The parts of the printed report on a run's puzzles, or on its folders.
struct Sections {
    /// Blocks of text on what the cases covered, which go above the table.
    reached: Vec<String>,
    rows: Vec<table::Row>,
    failures: Vec<String>,
    verdict: String,
    status: Status,
    is_complete: bool,
}

/// Prints the report, and says how the run ended. `times` has an entry for each puzzle, or none
/// for a report that was read from files.
pub fn report(report: &Report, times: &[Times], printing: &PrintFlags) -> Outcome {
    let mut puzzles = report.clone();
    puzzles.puzzles.retain(|part| part.folder.is_none());
    let mut all = Vec::new();
    if library::is_from_library(report) {
        all.push(library::sections(report));
    } else if puzzles.puzzles.len() == report.puzzles.len() {
        all.push(puzzle_sections(report, times, printing.verbose));
    } else {
        puzzles.complete = puzzles.puzzles.iter().all(|part| part.complete);
        if !puzzles.puzzles.is_empty() {
            all.push(puzzle_sections(&puzzles, times, printing.verbose));
        }
        all.push(folders::sections(report));
    }
    for sections in &all {
        job_summary::write(
            &sections.verdict,
            &sections.rows,
            &sections.failures,
            &sections.reached,
        );
        sections.failures.iter().for_each(|failure| github::annotate(failure));
    }
    let text = || all.iter().map(Sections::text).collect::<Vec<_>>().join("\n");
    terminal::print_verdict(&if printing.json { json(report)? } else { text() })?;
    Ok(all.iter().map(|sections| sections.status).fold(Status::Success, Status::max))
}

fn puzzle_sections(report: &Report, times: &[Times], is_verbose: bool) -> Sections {
    let failures = report
        .puzzles
        .iter()
        .flat_map(|part| part.failures.iter().map(move |failure| (part, failure)));
    Sections {
        reached: reach::describe(report, is_verbose),
        rows: table::rows(report, times),
        failures: failures
            .map(|(part, failure)| failure::describe(report, part, failure))
            .collect(),
        verdict: verdict(report),
        status: if report.has_failures() { Status::Counterexample } else { Status::Success },
        is_complete: report.complete,
    }
}

impl Sections {
    fn text(&self) -> String {
        let colour = match self.status {
            Status::Success if self.is_complete => console::Color::Green,
            Status::Success => console::Color::Yellow,
            _ => console::Color::Red,
        };
        let verdict =
            console::style(&self.verdict).fg(colour).bold().force_styling(terminal::has_colour());
        let table = table::aligned(&self.rows);
        let sections = self.reached.iter().chain([&table]).chain(&self.failures);
        let sections = sections.filter(|section| !section.is_empty());
        sections.flat_map(|section| [section, "\n"]).collect::<String>() + &format!("{verdict}\n")
    }
}

pub fn json(report: &Report) -> Result<String, Error> {
    let json = serde_json::to_string_pretty(report).map_err(Error::bad)?;
    // GitHub's runner takes `##[` for a command, even inside a string. The escape keeps the JSON
    // value the same.
    Ok(json.replace("##[", r"#\u0023[") + "\n")
}

/// `1234567` as `1,234,567`.
pub fn grouped(number: u64) -> String {
    indicatif::HumanCount(number).to_string()
}

/// `1 case`, `1,234 cases`.
pub fn counted(number: u64, noun: &str) -> String {
    format!("{} {}", grouped(number), plural(number, noun))
}

/// `250 ms`, `2.5 s`.
pub fn seconds(time: std::time::Duration) -> String {
    match time.as_millis() {
        millis @ 0..1000 => format!("{} ms", millis.max(1)),
        millis => format!("{} s", (millis / 100) as f64 / 10.0),
    }
}

/// The closing line.
fn verdict(report: &Report) -> String {
    let sum = |count: fn(&PuzzleReport) -> u64| {
        report.puzzles.iter().map(count).fold(0, u64::saturating_add)
    };
    let generated = sum(|part| part.cases);
    let stored = sum(|part| part.stored.cases);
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
    printable(&format!("{result} {boards}."))
}
