//! The variables that override a comparison's settings, and the folder that they name for its report.

use super::strategy::CaseId;
use crate::{
    parse, random_seed,
    report::{COMPARE, PuzzleReport, Report, Shard},
};
use std::{env, fs, io, path::PathBuf, time::Duration};

#[derive(Default)]
pub(super) struct Overrides {
    pub seed: Option<u64>,
    pub cases: Option<u64>,
    pub time: Option<Duration>,
    pub shard: Option<Shard>,
    pub replay: Option<CaseId>,
    reports: Option<PathBuf>,
}

impl Overrides {
    pub(super) fn read() -> io::Result<Self> {
        let shard = variable("GRIDPROOF_SHARD", str::parse)?;
        let seed = |text: &str| match text {
            "random" if shard.is_some() => {
                Err("each shard would draw its own, so give them one number".into())
            }
            "random" => Ok(random_seed()),
            _ => text.parse().map_err(|_| "expected a whole number below 2^64, or `random`".into()),
        };
        // cargo runs each test in its package's folder, but leaves `PWD` as the user's shell had it.
        let from_shell =
            |path: &str| Ok(PathBuf::from(env::var_os("PWD").unwrap_or_default()).join(path));
        Ok(Self {
            seed: variable("GRIDPROOF_SEED", seed)?,
            cases: variable("GRIDPROOF_CASES", parse::count)?,
            time: variable("GRIDPROOF_TIME", parse::duration)?,
            shard,
            replay: variable("GRIDPROOF_REPLAY", str::parse)?,
            reports: variable("GRIDPROOF_REPORTS", from_shell)?,
        })
    }

    /// Writes the report into the folder for reports, if there is one.
    pub(super) fn save(&self, part: &PuzzleReport, seed: u64, time: Duration) -> io::Result<()> {
        let Some(folder) = &self.reports else { return Ok(()) };
        let shard = self.shard.unwrap_or(Shard::WHOLE);
        let mut report = Report::new(COMPARE, seed, shard);
        report.commit = env::var("GITHUB_SHA").ok();
        report.push(part.clone(), time.as_secs_f64());

        let name = part.puzzle.replace('/', ".");
        let file = folder.join(format!("{name}.{}-of-{}.json", shard.number(), shard.count()));
        let unfinished = file.with_extension("part");
        let write = || {
            fs::create_dir_all(folder)?;
            fs::write(&unfinished, serde_json::to_string_pretty(&report)? + "\n")?;
            fs::rename(&unfinished, &file)
        };
        // The report is in the message, since a folder that cannot be written must not hide a failure.
        write().map_err(|error| {
            io::Error::new(
                error.kind(),
                format!("cannot write {}: {error}\n{part}", file.display()),
            )
        })
    }
}

/// A variable that is empty counts as not set, as CI systems leave them.
fn variable<T>(name: &str, parse: impl Fn(&str) -> Result<T, String>) -> io::Result<Option<T>> {
    let value = env::var_os(name).unwrap_or_default();
    let text = value.to_string_lossy();
    if text.trim().is_empty() {
        return Ok(None);
    }
    let refusal =
        |cause| io::Error::new(io::ErrorKind::InvalidInput, format!("{name} is {text:?}: {cause}"));
    parse(text.trim()).map(Some).map_err(refusal)
}
