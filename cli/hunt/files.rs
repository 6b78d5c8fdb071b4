//! The files that a hunt writes: `--out` and `--html`.

use crate::{exit::Error, saved, terminal};
use gridproof_engine::report::{Failure, Kind, PuzzleReport};
use gridproof_formats::Format;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
#[group(skip)]
#[command(group = clap::ArgGroup::new("written").multiple(true))]
pub struct OutputFlags {
    /// Write the first failing input to this file, in the judge's format
    #[arg(long, value_name = "FILE", group = "written")]
    out: Option<PathBuf>,
    /// Write a page that plays the right moves on the first failing board, with your answer on it
    #[arg(long, value_name = "FILE", group = "written")]
    pub html: Option<PathBuf>,
    /// Let --out and --html replace a file
    #[arg(long, requires = "written")]
    force: bool,
}

impl OutputFlags {
    /// Refuses, before the hunt, a file that could not be written after it.
    pub fn prepare(&self) -> Result<(), Error> {
        if self.out.is_some() && self.out == self.html {
            return Err(Error::bad("--out and --html name the same file"));
        }
        for path in [&self.out, &self.html].into_iter().flatten() {
            saved::require_writable(path, self.force)?;
        }
        Ok(())
    }

    /// Writes every file that was asked for. One that cannot be written gets a message, and leaves
    /// the exit code as it is: there is a finding all the same.
    pub fn save(&self, part: &PuzzleReport) {
        let Some(first) = part.failures.first() else { return };
        if let Some(path) = &self.out {
            saved::print_if_failed(saved::write_out(path, &first.input, self.force));
        }
        if let (Some(path), Some(format)) = (&self.html, Format::named(&part.puzzle)) {
            saved::print_if_failed(self.write_page(path, format, first));
        }
    }

    fn write_page(&self, path: &Path, format: &Format, failure: &Failure) -> Result<(), Error> {
        let page = format.page_with_remark(&failure.input, "A counterexample", &remark(failure));
        saved::write_out(path, &page.map_err(Error::bad)?, self.force)?;
        terminal::note(format_args!("wrote {}: open it in a browser", terminal::shown(path)));
        Ok(())
    }
}

/// What the program did, for the page.
fn remark(failure: &Failure) -> String {
    let got: String = failure.got.chars().take(60).collect();
    let did = match failure.kind {
        Kind::Wrong => format!("Your program answered {got}."),
        kind if got.is_empty() => format!("Your program's verdict: {kind}."),
        kind => format!("Your program printed “{got}”. Its verdict: {kind}."),
    };
    let hint = failure.program.as_ref().and_then(|program| program.hints.first()?.lines().next());
    match hint {
        Some(hint) => format!("{did} {hint}"),
        None => did,
    }
}
