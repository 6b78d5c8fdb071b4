//! The closing table: a row for each solver of each puzzle, with the cases that it really ran.

use super::grouped;
use gridproof_engine::{
    Times,
    report::{Counts, PuzzleReport, Report},
};
use gridproof_formats::printable;
use std::{cmp::Reverse, time::Duration};

pub type Row = Vec<String>;

/// The columns from this one on are numbers.
pub const FIRST_NUMBER: usize = 2;

const HEADING: [&str; 8] =
    ["puzzle", "solver", "cases", "stored", "aimed", "images", "wrong", "time"];

/// The heading, then the rows. The columns `aimed` and `images` are there only if the run had any.
pub fn rows(report: &Report, times: &[Times]) -> Vec<Row> {
    let mut rows = vec![HEADING.map(String::from).to_vec()];
    for (number, part) in report.puzzles.iter().enumerate() {
        let first = rows.len();
        let times = times.get(number);
        rows.extend(solvers(part, times));
        if let Some(times) = times.filter(|_| part.generator.is_some()) {
            rows.push(time_only("(generating)", times.generating.as_secs_f64()));
        }
        if let Some(&seconds) = report.timing.get(&part.puzzle) {
            rows.push(time_only("(wall clock)", seconds));
        }
        if let Some(row) = rows.get_mut(first) {
            row[0] = printable(&part.puzzle);
        }
    }
    let is_used = |column: usize| {
        !["aimed", "images"].contains(&HEADING[column])
            || rows[1..].iter().any(|row| !["", "0"].contains(&row[column].as_str()))
    };
    let used: Vec<_> = (0..HEADING.len()).filter(|&column| is_used(column)).collect();
    rows.iter().map(|row| used.iter().map(|&column| row[column].clone()).collect()).collect()
}

/// The reference first, and then the solvers that ran most.
fn solvers(part: &PuzzleReport, times: Option<&Times>) -> Vec<Row> {
    let wrong = part.all_wrong();
    let mut solvers: Vec<_> = part.solvers.iter().collect();
    solvers.sort_by_key(|&(name, &cases)| (*name != part.arbiter, Reverse(cases)));
    let row = |(name, &cases): (&String, &u64)| {
        let count = |counts: &Counts| counts.get(name).copied().unwrap_or(0);
        let aimed =
            part.aimed.iter().map(|aimed| count(&aimed.solvers)).fold(0, u64::saturating_add);
        let label = match part.backends.get(name) {
            Some(backend) if !name.ends_with(backend) => format!("{name} ({backend})"),
            _ => name.clone(),
        };
        let mut row = vec![String::new(), printable(&label)];
        row.extend(
            [cases, part.stored.cases, aimed, count(&part.images.solvers), count(&wrong)]
                .map(grouped),
        );
        let time = times.and_then(|times| times.solvers.get(name)).map(Duration::as_secs_f64);
        row.push(time.map(time_cell).unwrap_or_default());
        row
    };
    solvers.into_iter().map(row).collect()
}

fn time_only(label: &str, time: f64) -> Row {
    let mut row = vec![String::new(); HEADING.len()];
    row[1] = label.into();
    row[HEADING.len() - 1] = time_cell(time);
    row
}

pub fn time_cell(time: f64) -> String {
    format!("{time:.1} s")
}

pub fn aligned(rows: &[Row]) -> String {
    // Two columns have a least width, so that the table looks alike in every run and on every
    // processor.
    let least = |column: usize| match rows[0][column].as_str() {
        "solver" => "fast (portable)".len(),
        "time" => "100.0 s".len(),
        _ => 0,
    };
    let width = |column: usize| {
        rows.iter().map(|row| row[column].chars().count()).fold(least(column), usize::max)
    };
    let line = |row: &Row| {
        let cells = row.iter().enumerate().map(|(column, cell)| match width(column) {
            width if column < FIRST_NUMBER => format!("{cell:width$}"),
            width => format!("{cell:>width$}"),
        });
        cells.collect::<Vec<_>>().join("  ").trim_end().to_owned() + "\n"
    };
    rows.iter().map(line).collect()
}
