//! `gridproof merge`.

use crate::{
    exit::{Error, Outcome},
    input,
    saved::SaveFlags,
    show,
    strict::Strict,
    terminal,
};
use gridproof_engine::report::{self, COMPARE, FORMAT, Report};
use gridproof_formats::{printable, read_text_up_to};
use std::path::PathBuf;

/// The most bytes of one file: room for tens of thousands of reports.
const LIMIT: usize = 1 << 30;

/// Add up the JSON reports of a run's shards
#[derive(clap::Args)]
#[command(after_help = "Example:
  for i in 1 2; do gridproof check carts --cases 9k --shard $i/2 --json > $i.json; done
  gridproof merge 1.json 2.json")]
pub struct Args {
    /// The reports of all the shards, in any order; a file may hold several, up to 1 GiB (`-` for standard input)
    #[arg(value_name = "REPORT.json", required = true)]
    reports: Vec<PathBuf>,
    #[command(flatten)]
    printing: show::PrintFlags,
    #[command(flatten)]
    strict: Strict,
    #[command(flatten)]
    saving: SaveFlags,
}

pub fn run(args: &Args) -> Outcome {
    args.saving.prepare()?;
    let mut reports = Vec::new();
    for path in &args.reports {
        let name = printable(&input::name(path));
        let text = read_text_up_to(input::open(Some(path))?.0, &name, LIMIT).map_err(Error::bad)?;
        let found = read(&text, &name)
            .map_err(|cause| Error::bad(format!("{name} {}", printable(&cause))))?;
        reports.extend(found.into_iter().map(|report| (name.clone(), report)));
    }
    let whole =
        report::merge(&reports).map_err(|error| Error::bad(printable(&error.to_string())))?;
    args.saving.save(&whole);
    args.strict.judge_report(show::report(&whole, &[], &args.printing)?, &whole)
}

/// The reports in a text, each of which starts a line. Other lines, such as notes that were
/// captured with them or a code fence, are skipped with a note.
fn read(text: &str, name: &str) -> Result<Vec<Report>, String> {
    let mut reports = Vec::new();
    let mut skipped = Vec::new();
    let mut at = 0;
    let mut lines_before = 0;
    while let Some(line) = text[at..].split_inclusive(['\n', '\r']).next() {
        let length = if line.trim_start().starts_with('{') {
            // After an error it is parsed again behind empty lines, so that the message has the
            // file's own line number.
            let (report, length) = parse(&text[at..]).map_err(|cause| {
                parse(&("\n".repeat(lines_before) + &text[at..])).err().unwrap_or(cause)
            })?;
            reports.push(report);
            length
        } else {
            if !line.trim().is_empty() {
                skipped.push((lines_before + 1, line.trim()));
            }
            line.len()
        };
        lines_before += text[at..at + length].matches('\n').count();
        at += length;
    }
    if text.trim().is_empty() {
        return Err("is empty: its shard was killed before the end, so run it again".into());
    }
    if reports.is_empty() {
        return Err(format!("{NOT_A_REPORT}: no line starts a JSON object"));
    }
    for (number, line) in skipped {
        let start: String = line.chars().take(60).collect();
        terminal::note(format_args!("{name}:{number}: skipped `{}`", printable(&start)));
    }
    Ok(reports)
}

const NOT_A_REPORT: &str =
    "is not a report from `check --json`, `exhaust --json` or a `compare` test";

/// The report at the start of the text, and its length in bytes.
fn parse(text: &str) -> Result<(Report, usize), String> {
    let cause = |error: serde_json::Error| {
        if error.is_eof() {
            format!("is cut short ({error}): run its shard again")
        } else {
            format!("{NOT_A_REPORT}: {error}")
        }
    };
    let mut values = serde_json::Deserializer::from_str(text).into_iter::<serde_json::Value>();
    let json = values.next().ok_or(NOT_A_REPORT)?.map_err(cause)?;
    // A later format may differ in any field, so its number is looked at first.
    if let Some(format) = json["format"].as_u64().filter(|&format| format > FORMAT.into()) {
        return Err(format!(
            "has format {format}, and this gridproof reads up to {FORMAT}: use a newer one"
        ));
    }
    if !["check", "exhaust", COMPARE].iter().any(|&command| json["command"] == command) {
        return Err(format!("{NOT_A_REPORT}: its \"command\" is {}", json["command"]));
    }
    let length = values.byte_offset();
    Ok((serde_json::from_str(&text[..length]).map_err(cause)?, length))
}
