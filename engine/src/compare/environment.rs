//! What a comparison learns from its surroundings: the variables that override it, and its test.

use super::subject::CaseId;
use std::{
    env,
    hash::{BuildHasher, RandomState},
    io,
    panic::Location,
    path::{Path, PathBuf},
    thread,
};

pub(super) struct Overrides {
    pub seed: Option<u64>,
    pub cases: Option<u64>,
    pub replay: Option<CaseId>,
}

impl Overrides {
    pub(super) fn read() -> io::Result<Self> {
        let seed = |text: &str| match text {
            "random" => Some(RandomState::new().hash_one(0) >> 16),
            _ => text.parse().ok(),
        };
        Ok(Self {
            seed: variable("GRIDPROOF_SEED", "a whole number below 2^64, or `random`", seed)?,
            cases: variable("GRIDPROOF_CASES", "a whole number, such as 20000, 20k or 5M", count)?,
            replay: variable("GRIDPROOF_REPLAY", "SEED:INDEX, such as 1:37", |it| it.parse().ok())?,
        })
    }
}

/// A variable that is empty counts as not set, as CI systems leave them.
fn variable<T>(name: &str, form: &str, parse: fn(&str) -> Option<T>) -> io::Result<Option<T>> {
    let value = env::var_os(name).unwrap_or_default();
    let text = value.to_string_lossy();
    if text.trim().is_empty() {
        return Ok(None);
    }
    let cause = format!("{name} is {text:?}, but must be {form}");
    parse(text.trim()).map(Some).ok_or_else(|| io::Error::new(io::ErrorKind::InvalidInput, cause))
}

fn count(text: &str) -> Option<u64> {
    let (digits, unit) = match text.strip_suffix(['k', 'K']) {
        Some(digits) => (digits, 1000),
        None => text.strip_suffix('M').map_or((text, 1), |digits| (digits, 1_000_000)),
    };
    digits.replace('_', "").parse::<u64>().ok()?.checked_mul(unit)
}

/// The test that called `compare`.
#[derive(Clone)]
pub(super) struct Test {
    /// Its path, such as `tests::popcount`, which the test harness gives to its thread as a name.
    name: Option<String>,
    source: &'static Path,
}

impl Test {
    pub(super) fn running(caller: &'static Location<'static>) -> Self {
        let thread = thread::current();
        let name = thread.name().filter(|&name| name != "main" && is_plain(name, ':'));
        Self { name: name.map(String::from), source: Path::new(caller.file()) }
    }

    pub(super) fn kept_file(&self) -> PathBuf {
        let name = match &self.name {
            Some(name) => name.replace("::", "-"),
            None => self.source.file_stem().unwrap_or_default().to_string_lossy().into(),
        };
        let package = PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default());
        package.join("gridproof-regressions").join(name + ".txt")
    }

    /// How to run that case alone, as a sentence and a command.
    pub(super) fn replay(&self, id: CaseId) -> String {
        let package = env::var("CARGO_PKG_NAME").ok().filter(|package| is_plain(package, '-'));
        let (Some(name), Some(package)) = (&self.name, package) else {
            return format!("To replay it alone, run again with GRIDPROOF_REPLAY={id}");
        };
        let profile = if cfg!(debug_assertions) { "" } else { " --release" };
        format!(
            "Replay it alone:\n    GRIDPROOF_REPLAY={id} cargo test{profile} -p {package} \
             -- --exact --include-ignored {name}"
        )
    }
}

/// Whether a shell takes the name as it is.
fn is_plain(name: &str, separator: char) -> bool {
    name.chars().all(|letter| letter.is_alphanumeric() || letter == '_' || letter == separator)
}
