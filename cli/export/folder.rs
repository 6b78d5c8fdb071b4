//! The test set of a problem's folder.

use super::{Args, Written, begin, case_name};
use crate::{cases, exit::Error, terminal, values::Seed};
use gridproof_formats::printable;
use std::path::Path;

/// Writes the folder's test set, or returns `None` if the user interrupted.
pub(super) fn write(path: &Path, args: &Args) -> Result<Option<Written>, Error> {
    let seed = args.seed.map_or(1, Seed::draw);
    let problem = cases::open(path, args.parts.overrides(), seed)?;
    let line = |name: &str, bytes: &str, origin: &str| format!("{name:14}  {bytes:>9}  {origin}\n");
    let mut set = begin(args)?;
    let mut cases = 0;
    let mut listing = line("case", "bytes", "from");

    let bar = terminal::progress("export", Some(args.cases as u64));
    let notes = problem.test_set(args.cases, |case| {
        cases += 1;
        let name = case_name(cases, case.kind);
        listing += &line(&name, &case.input.len().to_string(), case.origin);
        bar.inc(1);
        set.add_exactly(&name, case.input.as_bytes(), case.answer)
    });
    bar.finish_and_clear();
    match notes {
        Ok(notes) => notes.iter().for_each(|note| terminal::note(printable(note))),
        Err(gridproof_hunt::Error::Interrupted) => return Ok(None),
        Err(error) => return Err(Error::from_hunt(error)),
    }
    Ok(Some(Written { set, cases, listing }))
}
