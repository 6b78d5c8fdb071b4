//! Which file of a problem's folder plays which *part*: the reference, a generator, the validator,
//! a sample and so on. Nothing here starts a process.

mod files;
mod metadata;
mod neighbours;
mod overrides;
mod programs;
mod read;
mod samples;
#[cfg(test)]
mod tests;

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use crate::{Compare, Error, Limits, Order, run::shell_word};
use files::Listing;
pub(crate) use files::{read_case, shown_name, shown_path};
pub use overrides::Overrides;
pub(crate) use programs::Invocation;
use programs::{REFERENCE, programs};
pub(super) use read::name_of;
pub(crate) use samples::FixedCase;

/// How far below a folder problems are looked for. testcase.ac has `koi/2019/1/elem/1`.
const DEEPEST_PROBLEM: usize = 5;

/// A problem of the user's own: the files that play each part, and its rules.
#[derive(Clone, Debug)]
pub struct Folder {
    pub(crate) name: String,
    /// `None` for a problem that is made of flags alone.
    pub(crate) dir: Option<PathBuf>,
    /// The `correct*` programs, then `brute` and `naive`. Each kind is in order of name.
    pub(crate) references: Vec<PathBuf>,
    pub(crate) spec: Option<PathBuf>,
    /// The rules of `--where`, which generated inputs must meet on top of the spec's.
    pub(crate) narrowing: Option<String>,
    /// The program that turns what the spec made into the real input.
    pub(crate) map: Option<PathBuf>,
    pub(crate) generators: Vec<Invocation>,
    /// The programs that each print one fixed input, and take no seed.
    pub(crate) singlegens: Vec<FixedCase>,
    pub(crate) validator: Option<PathBuf>,
    pub(crate) checker: Option<PathBuf>,
    pub(crate) interactor: Option<PathBuf>,
    /// The solutions that are wrong on purpose, and that `check` must catch.
    pub(crate) rejected: Vec<PathBuf>,
    /// The stored inputs, with the samples first, and `2` before `10`.
    pub(crate) fixed: Vec<FixedCase>,
    /// Where else the compiler looks for headers.
    pub(crate) include: Vec<PathBuf>,
    pub(crate) limits: Limits,
    /// Whether slower languages get more time, as they do on Baekjoon.
    pub(crate) extra_time: bool,
    /// The files that the problem demands in place of the standard streams.
    pub(crate) input_file: Option<String>,
    pub(crate) output_file: Option<String>,
    /// The tolerance that a flag or the metadata gives. Zero turns off the default one of
    /// functions.
    pub(crate) given_tolerance: Option<f64>,
    pub(crate) ignore_case: bool,
    pub(crate) order: Order,
    /// The problem has no input, so its one case is empty.
    pub(crate) output_only: bool,
    /// The dialect that `metadata.yaml` names for a file, such as `cpp14` or `pypy3`.
    pub(crate) languages: BTreeMap<String, String>,
    /// Notes for the user on the files that were not used.
    pub(crate) notes: Vec<String>,
    compare: Option<Compare>,
    /// Whether blanks look significant in any stored answer, as in a picture. `None` if no answer
    /// is stored.
    answers_have_layout: Option<bool>,
    is_special_judge: bool,
    is_interactive: bool,
}

impl Folder {
    /// The most bytes that an input may have.
    pub const MAX_INPUT: usize = gridproof_spec::MAX_INPUT_BYTES;

    /// The folder's own name, or without a folder that of the spec or the reference.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// By how much real numbers in an output of text may differ, if they may.
    pub(crate) fn tolerance(&self) -> Option<f64> {
        self.given_tolerance.filter(|&tolerance| tolerance > 0.0)
    }

    /// How much blanks count, or `None` if that must be inferred from each answer of the reference.
    /// With a tolerance they only separate tokens, since such a judge parses numbers.
    pub(crate) fn layout(&self) -> Option<Compare> {
        if self.compare.is_some() {
            return self.compare;
        }
        if self.tolerance().is_some() {
            return Some(Compare::Tokens);
        }
        self.answers_have_layout
            .map(|has_layout| if has_layout { Compare::Lines } else { Compare::Tokens })
    }

    /// Refuses a problem that cannot judge a program. `has_input` is whether `--input` was given.
    pub(crate) fn check_usable(&self, has_input: bool) -> Result<(), Error> {
        let Some(cause) = self.refusal(has_input) else { return Ok(()) };
        Err(self.refuse_with_notes(cause))
    }

    /// Refuses a problem with no reference, for a command that needs answers.
    pub(crate) fn require_reference(&self) -> Result<(), Error> {
        if self.interactor.is_some() {
            return Err(self.refuse("is an interactive problem, so its inputs have no answers"));
        }
        if self.references.is_empty() {
            let cause = "has no reference to compare with. Add correct.EXT or --reference FILE";
            return Err(self.refuse_with_notes(cause));
        }
        Ok(())
    }

    /// An error of the form "PROBLEM `predicate`", with the problem as the user named it.
    pub(crate) fn refuse(&self, predicate: &str) -> Error {
        let name = match self.dir.as_deref() {
            Some(dir) if dir == "." => "this folder".into(),
            Some(dir) => shown_path(dir),
            None => "the problem".into(),
        };
        Error::Request(format!("{name} {predicate}"))
    }

    /// What follows `gridproof hunt` in a command that a message suggests.
    pub(crate) fn argument(&self) -> String {
        self.dir.as_deref().map_or_else(|| "...".into(), shell_word)
    }

    /// As [`Self::refuse`], with hints on where the missing part may be: among the files that were
    /// not used, or in a folder below.
    fn refuse_with_notes(&self, cause: &str) -> Error {
        let dir = self.dir.as_deref().filter(|_| self.references.is_empty());
        if let Some(depth) = dir.and_then(depth_of_problems) {
            return self.refuse(&format!(
                "is no problem, but holds some. Name one of them, or check them all:\n    \
                 gridproof check {}{}",
                self.argument().trim_end_matches('/'),
                "/*".repeat(depth)
            ));
        }
        self.refuse(&self.notes.iter().fold(cause.into(), |text, note| format!("{text}\n{note}")))
    }

    /// Why the problem cannot judge a program, if it cannot, as a predicate for [`Self::refuse`].
    fn refusal(&self, has_input: bool) -> Option<&'static str> {
        let has_cases = has_input
            || self.output_only
            || self.spec.is_some()
            || self.generators.len() + self.singlegens.len() + self.fixed.len() > 0;
        let takes_other_outputs = self.checker.is_some()
            || self.interactor.is_some()
            || self.tolerance().is_some()
            || self.compare.is_some()
            || self.ignore_case
            || self.order != Order::Fixed;
        if self.is_interactive && self.interactor.is_none() {
            Some(
                "is an interactive problem with no interactor. Add interactor.EXT or \
                 --interactor FILE",
            )
        } else if self.is_special_judge && !takes_other_outputs {
            Some(
                "is a special judge with no checker: it has more than one right output. Add \
                 checker.EXT or --checker FILE; for real numbers, --tolerance 1e-6 will do",
            )
        } else if self.map.is_some() && self.spec.is_none() {
            Some("has a map, and no spec to make what the map reads. Add input.spec or --spec FILE")
        } else if self.narrowing.is_some() && self.spec.is_none() {
            Some("has no spec for --where to narrow. Add input.spec or --spec FILE")
        } else if !has_cases && self.dir.is_none() {
            Some("has no inputs to run on. Add --spec FILE, --gen FILE or --samples DIR")
        } else if !has_cases {
            Some(
                "has no inputs. Add input.spec, generator.EXT or NAME.in, or else --spec FILE, \
                 --gen FILE or --samples DIR",
            )
        } else {
            None
        }
    }
}

/// How many levels below `dir` the nearest folder with a reference lies.
fn depth_of_problems(dir: &Path) -> Option<usize> {
    // The folder may be a home folder, which is too large to search whole.
    const WIDEST: usize = 200;
    let mut level = Listing::of(dir).ok()?.folders;
    for depth in 1..=DEEPEST_PROBLEM {
        let listings = level.iter().take(WIDEST).filter_map(|dir| Listing::of(dir).ok());
        let listings = Vec::from_iter(listings);
        if listings.iter().any(|listing| !programs(&listing.files, REFERENCE).is_empty()) {
            return Some(depth);
        }
        level = listings.into_iter().flat_map(|listing| listing.folders).collect();
    }
    None
}
