//! The report of `check` on problems' folders, for people to read.

use super::{
    Sections, counted, excerpt, finding, grouped, replay,
    table::{Row, time_cell},
};
use crate::{exit::Status, shell};
use gridproof_engine::report::{Failure, FolderReport, PuzzleReport, Report, Shard};
use gridproof_formats::printable;
use std::path::Path;

const HEADING: [&str; 7] =
    ["problem", "result", "fixed", "generated", "correct", "rejected", "time"];
const MESSAGE_LINES: usize = 40;

/// What came of one folder, from the best to the worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Grade {
    Passed,
    Incomplete,
    Failed,
    Broken,
    NotBuilt,
}

/// The report on one folder.
struct CheckedFolder<'a> {
    part: &'a PuzzleReport,
    folder: &'a FolderReport,
}

pub(super) fn sections(report: &Report) -> Sections {
    let mut folders = Vec::new();
    for part in &report.puzzles {
        if let Some(folder) = &part.folder
            && !folder.elsewhere
        {
            folders.push(CheckedFolder { part, folder });
        }
    }
    let worst = folders.iter().map(CheckedFolder::grade).max().unwrap_or(Grade::Passed);
    let rows = folders.iter().map(|it| it.row(report));
    Sections {
        reached: folders
            .iter()
            .map(CheckedFolder::remarks)
            .filter(|text| !text.is_empty())
            .collect(),
        rows: [HEADING.map(String::from).to_vec()].into_iter().chain(rows).collect(),
        failures: folders.iter().flat_map(|it| it.faults(report)).collect(),
        verdict: verdict(report, &folders, worst),
        is_complete: worst != Grade::Incomplete,
        status: match worst {
            Grade::Passed | Grade::Incomplete => Status::Success,
            Grade::Failed => Status::Counterexample,
            Grade::Broken => Status::Broken,
            Grade::NotBuilt => Status::NotBuilt,
        },
    }
}

fn verdict(report: &Report, folders: &[CheckedFolder], worst: Grade) -> String {
    let mut run = format!("seed {}", report.seed);
    if report.shard != Shard::WHOLE {
        run += &format!(", shard {}", report.shard);
    }
    let all = counted(folders.len() as u64, "problem");
    if folders.is_empty() {
        return format!("Nothing ran: every problem fell to another shard ({run}).");
    } else if worst == Grade::Passed {
        return format!("Passed: {all}, {run}.");
    }
    let mut counts = Vec::new();
    for (grades, word) in [
        (&[Grade::Broken, Grade::NotBuilt][..], "broken"),
        (&[Grade::Failed], "failed"),
        (&[Grade::Incomplete], "incomplete"),
        (&[Grade::Passed], "passed"),
    ] {
        let count = folders.iter().filter(|it| grades.contains(&it.grade())).count();
        if count > 0 {
            counts.push(format!("{count} {word}"));
        }
    }
    let counts = counts.join(", ");
    let word = if worst == Grade::Incomplete { "INCOMPLETE" } else { "FAILED" };
    format!("{word}: {counts}, of {all}, {run}.")
}

impl CheckedFolder<'_> {
    fn grade(&self) -> Grade {
        if self.folder.build_failed {
            Grade::NotBuilt
        } else if self.folder.broken.is_some() {
            Grade::Broken
        } else if !self.part.failures.is_empty() || self.folder.uncaught().next().is_some() {
            Grade::Failed
        } else if !self.part.complete {
            Grade::Incomplete
        } else {
            Grade::Passed
        }
    }

    fn name(&self) -> String {
        printable(&self.folder.path)
    }

    fn row(&self, report: &Report) -> Row {
        let part = self.part;
        let rejected = self.folder.rejected.len();
        let share = |missed: usize, of: usize| match of {
            0 => "-".into(),
            _ if self.folder.broken.is_some() => "-".into(),
            _ => format!("{} of {of}", of.saturating_sub(missed)),
        };
        let result = match self.grade() {
            Grade::Passed => "passed",
            Grade::Incomplete => "incomplete",
            Grade::Failed => "FAILED",
            Grade::Broken | Grade::NotBuilt => "BROKEN",
        };
        let time = report.timing.get(&self.folder.path);
        vec![
            self.name(),
            result.into(),
            grouped(part.stored.cases),
            grouped(part.cases),
            share(part.all_wrong().len(), part.solvers.len()),
            share(self.folder.uncaught().count(), rejected),
            time.copied().map(time_cell).unwrap_or_default(),
        ]
    }

    /// What caught each `rejected*`, and what did not run.
    fn remarks(&self) -> String {
        let folder = self.folder;
        let mut lines = Vec::new();
        for (name, failure) in &folder.rejected {
            if let Some(Failure { kind, program: Some(program), .. }) = failure {
                lines.push(format!("{name} is caught: {kind} on {}", program.found_on));
            }
        }
        if folder.uncompared > 0 {
            lines.push(format!(
                "the reference could not finish {}",
                counted(folder.uncompared, "input")
            ));
        }
        for name in &folder.skipped {
            lines.push(format!("{name} did not run: gridproof does not build its language"));
        }
        lines.extend(folder.notes.iter().map(|note| format!("note: {note}")));
        if lines.is_empty() {
            return String::new();
        }
        let lines = lines.iter().map(|line| format!("    {}\n", printable(line)));
        format!("{}\n{}", self.name(), lines.collect::<String>())
    }

    fn faults(&self, report: &Report) -> Vec<String> {
        let part = self.part;
        let name = self.name();
        let mut faults = Vec::new();
        if let Some(cause) = &self.folder.broken {
            faults
                .push(format!("{name} is broken: {}\n", excerpt(cause, MESSAGE_LINES).join("\n")));
        }
        for failure in &part.failures {
            let command = |file: &str| format!("{} --input {file}", self.hunt(&failure.solver));
            let finding =
                finding(report, part, failure, &replay::of_input(failure, "input", command), false);
            let solver = printable(&failure.solver);
            let reference = printable(&part.arbiter);
            let fault = if solver == reference {
                "is the reference, and fails by itself".to_owned()
            } else {
                format!("disagrees with {reference}")
            };
            faults.push(format!("{name}: {solver} {fault}.\n{finding}"));
        }
        for uncaught in self.folder.uncaught() {
            faults.push(format!(
                "{name}: {} is not caught: it passed every case.\n\
                 Add a case that breaks it. To search for longer:\n    {}\n",
                printable(uncaught),
                self.hunt(uncaught)
            ));
        }
        faults
    }

    /// The command that hunts in one of the folder's programs.
    fn hunt(&self, program: &str) -> String {
        let dir = Path::new(&self.folder.path);
        let folder = shell::argument(dir);
        let file = shell::argument(&dir.join(program));
        format!("{} hunt {folder} {file}", shell::program())
    }
}
