//! The job summary of GitHub Actions: Markdown, appended to the file that the runner names.

use super::table::{FIRST_NUMBER, Row};
use crate::terminal;
use std::{env, fs::OpenOptions, io::Write, path::PathBuf};

/// Does nothing outside GitHub Actions. A summary that cannot be written does not fail the run.
pub fn write(verdict: &str, rows: &[Row], failures: &[String], reached: &[String]) {
    let Some(path) =
        env::var_os("GITHUB_STEP_SUMMARY").filter(|path| !path.is_empty()).map(PathBuf::from)
    else {
        return;
    };
    let line = |cells: Vec<String>| format!("| {} |\n", cells.join(" | "));
    let mut table: Vec<String> =
        rows.iter().map(|row| line(row.iter().map(|cell| escaped(cell)).collect())).collect();
    table.insert(
        1,
        line(
            (0..rows[0].len())
                .map(|column| if column < FIRST_NUMBER { ":--" } else { "--:" }.into())
                .collect(),
        ),
    );

    let mut text = format!("### gridproof: {verdict}\n\n{}\n", table.concat());
    text.extend(failures.iter().map(|failure| fenced(failure)));
    if !reached.is_empty() {
        text += &format!(
            "<details><summary>What the cases reached</summary>\n\n{}</details>\n\n",
            fenced(&reached.join("\n"))
        );
    }
    let written = OpenOptions::new()
        .create(true)
        .append(true)
        .open(&path)
        .and_then(|mut file| file.write_all(text.as_bytes()));
    if let Err(error) = written {
        terminal::note(format_args!(
            "cannot write the job summary {}: {error}",
            terminal::shown(&path)
        ));
    }
}

fn escaped(cell: &str) -> String {
    let is_markup =
        |letter: char| letter.is_ascii_punctuation() && !matches!(letter, '-' | ',' | '.');
    cell.chars()
        .flat_map(|letter| is_markup(letter).then_some('\\').into_iter().chain([letter]))
        .collect()
}

/// A code block whose fence is longer than any run of backticks in the text.
fn fenced(text: &str) -> String {
    let longest = text.split(|letter| letter != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    format!("{fence}text\n{text}{fence}\n\n")
}
