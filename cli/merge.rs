//! `gridproof merge`.

use crate::{
    exit::{Error, Outcome},
    input,
    saved::Saving,
    show, terminal,
};
use gridproof_formats::printable;
use gridproof_oracle_tests::report::{self, FORMAT, Report};
use std::path::{Path, PathBuf};

/// Add up the JSON reports of a run's shards
#[derive(clap::Args)]
#[command(after_help = "Example:
  for i in 1 2; do gridproof check carts --cases 9k --shard $i/2 --json > $i.json; done
  gridproof merge 1.json 2.json")]
pub struct Args {
    /// One report for each shard, in any order
    #[arg(value_name = "REPORT.json", required = true)]
    reports: Vec<PathBuf>,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    saving: Saving,
}

pub fn run(args: &Args) -> Outcome {
    args.saving.prepare()?;
    let reports: Vec<_> = args
        .reports
        .iter()
        .map(|path| Ok((terminal::shown(path), read(path)?)))
        .collect::<Result<_, _>>()?;
    let whole =
        report::merge(&reports).map_err(|error| Error::bad(printable(&error.to_string())))?;
    let status = show::report(&whole, args.json, None)?;
    args.saving.save(&whole)?;
    Ok(status)
}

fn read(path: &Path) -> Result<Report, Error> {
    let refuse =
        |cause: String| Error::bad(format!("{} {}", terminal::shown(path), printable(&cause)));
    let text = input::text(path)?;
    if text.trim().is_empty() {
        return Err(refuse(
            "is empty: its shard was killed before the end, so run it again".into(),
        ));
    }
    let not_a_report = |error: serde_json::Error| match error.is_eof() {
        true => refuse(format!("is cut short ({error}): run its shard again")),
        false => {
            refuse(format!("is not a report from `check --json` or `exhaust --json`: {error}"))
        }
    };
    // A later format may differ in any field, so its number is looked at first.
    let json: serde_json::Value = serde_json::from_str(&text).map_err(not_a_report)?;
    if let Some(format) = json["format"].as_u64().filter(|&format| format > FORMAT.into()) {
        return Err(refuse(format!(
            "has format {format}, and this gridproof reads up to {FORMAT}: use a newer one"
        )));
    }
    if json["command"] == "hunt" {
        return Err(refuse("is from `hunt`, which has no shards".into()));
    }
    serde_json::from_str(&text).map_err(not_a_report)
}
