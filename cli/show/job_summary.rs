//! The job summary of GitHub Actions: Markdown, appended to the file that the runner names.

use super::{
    counted,
    table::{FIRST_NUMBER, Row},
};
use crate::terminal;
use std::{
    env,
    fs::OpenOptions,
    io::{self, Write},
    path::Path,
};

/// GitHub drops the whole summary of a step if it has more bytes than this.
const LIMIT: usize = 1 << 20;
/// Room for the markup around the parts, and for the lines that say what was left out.
const RESERVE: usize = 500;

/// Does nothing outside GitHub Actions. A summary that cannot be written does not fail the run.
pub fn write(verdict: &str, rows: &[Row], failures: &[String], reached: &[String]) {
    let Some(path) = env::var_os("GITHUB_STEP_SUMMARY").filter(|path| !path.is_empty()) else {
        return;
    };
    let append = || {
        let mut file = OpenOptions::new().create(true).append(true).open(&path)?;
        let used = file.metadata()?.len() as usize + verdict.len() + RESERVE;
        let room = LIMIT.checked_sub(used).ok_or(io::ErrorKind::FileTooLarge)?;
        file.write_all(markdown(verdict, rows, failures, reached, room).as_bytes())
    };
    if let Err(error) = append() {
        let path = terminal::shown(Path::new(&path));
        terminal::note(format_args!("cannot write the job summary {path}: {error}"));
    }
}

/// The failures get up to half of the `room`, the table what they leave, and `reached` the rest.
fn markdown(
    verdict: &str,
    rows: &[Row],
    failures: &[String],
    reached: &[String],
    room: usize,
) -> String {
    let line = |cells: Vec<String>| format!("| {} |\n", cells.join(" | "));
    let mut table: Vec<String> =
        rows.iter().map(|row| line(row.iter().map(|cell| escaped(cell)).collect())).collect();
    let alignment = |column| if column < FIRST_NUMBER { ":--".into() } else { "--:".into() };
    table.insert(1, line((0..rows[0].len()).map(alignment).collect()));

    let failures: Vec<String> = failures.iter().map(|failure| fenced(failure)).collect();
    let failures = those_that_fit(&failures, room / 2, "failure");
    let table = those_that_fit(&table, room.saturating_sub(failures.len()), "row");
    let mut text = format!("### gridproof: {verdict}\n\n{table}\n{failures}");
    if !reached.is_empty() {
        let room = room.saturating_sub(failures.len() + table.len());
        let reached = those_that_fit(&[fenced(&reached.join("\n"))], room, "block");
        text += &format!(
            "<details><summary>What the cases reached</summary>\n\n{reached}</details>\n\n"
        );
    }
    text
}

/// The parts that fit into `room` bytes, and a line that counts the others.
fn those_that_fit(parts: &[String], room: usize, noun: &str) -> String {
    let mut text = String::new();
    let mut left_out = 0;
    for part in parts {
        if text.len() + part.len() <= room {
            text += part;
        } else {
            left_out += 1;
        }
    }
    if left_out > 0 {
        text += &format!("\nLeft out, to fit GitHub's limit: {}.\n\n", counted(left_out, noun));
    }
    text
}

fn escaped(cell: &str) -> String {
    let mut escaped = String::new();
    for letter in cell.chars() {
        if letter.is_ascii_punctuation() && !matches!(letter, '-' | ',' | '.') {
            escaped.push('\\');
        }
        escaped.push(letter);
    }
    escaped
}

/// A code block whose fence is longer than any run of backticks in the text.
fn fenced(text: &str) -> String {
    let longest = text.split(|letter| letter != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    format!("{fence}text\n{text}{fence}\n\n")
}
