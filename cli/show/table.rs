//! The closing table: a row for each solver of each puzzle, with the cases that it really ran.

use super::grouped;
use gridproof_formats::printable;
use gridproof_oracle_tests::report::Report;

pub type Row = [String; 6];

/// The columns from this one on are numbers.
pub const FIRST_NUMBER: usize = 2;

/// The heading, then the rows.
pub fn rows(report: &Report) -> Vec<Row> {
    let mut rows = vec![["puzzle", "solver", "cases", "stored", "wrong", "time"].map(String::from)];
    for part in &report.puzzles {
        let mut solvers: Vec<_> = part.solvers.iter().collect();
        solvers.sort_by_key(|&(name, &cases)| (*name != part.arbiter, std::cmp::Reverse(cases)));
        for (number, (name, &cases)) in solvers.into_iter().enumerate() {
            let wrong = [&part.wrong, &part.stored.wrong]
                .iter()
                .filter_map(|wrong| wrong.get(name))
                .copied()
                .fold(0, u64::saturating_add);
            let time = report
                .timing
                .get(&part.puzzle)
                .filter(|_| number == 0)
                .map(|seconds| format!("{seconds:.1} s"));
            let puzzle =
                if number == 0 { printable(&part.puzzle).to_string() } else { String::new() };
            rows.push([
                puzzle,
                printable(name).to_string(),
                grouped(cases),
                grouped(part.stored.cases),
                grouped(wrong),
                time.unwrap_or_default(),
            ]);
        }
    }
    rows
}

pub fn aligned(rows: &[Row]) -> String {
    // The time has a width of its own, so that two runs' tables differ in nothing but its digits.
    let width = |column: usize| {
        rows.iter()
            .map(|row| row[column].chars().count())
            .fold(if column == 5 { 7 } else { 0 }, usize::max)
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
