//! Turns a solution that is a function into a whole program.
//!
//! This is a step before the build, and it starts no process. From a source and a spec's
//! [`Interface`], [`drive`] makes the text of one file: the judge's implicit imports, the source,
//! and a `main`. That program reads the text of LeetCode's test-case box on standard input, makes
//! the calls, and prints the answer as one JSON value, which [`split_output`] separates from
//! whatever the function printed.
//!
//! ```text
//! source ──► outline ──► plan ──► write ──► text
//!                          ▲
//!                      interface
//! ```

mod code;
mod language;
mod lines;
mod outline;
mod output;
mod plan;
mod suggest;
mod value_type;
mod write;

use std::{fmt, path::Path};

use code::Code;
use gridproof_spec::Interface;
use language::Language;
pub use lines::LineMap;
use outline::Outline;
pub use output::{Output, split_output};
use plan::CallPlan;

/// A source, with a driver around it.
#[derive(Clone, Debug)]
pub struct Driven {
    /// The whole program, in the source's language.
    pub text: String,
    /// Where the source's own lines are in `text`.
    pub lines: LineMap,
    /// What the judge gives its compiler or interpreter beyond the usual flags.
    pub flags: &'static [&'static str],
}

/// Why a source cannot be called as the interface asks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    /// A sentence about the source, with no name of a file and no full stop.
    pub cause: String,
    /// The lines of a spec that would fit the source, where there are any.
    pub spec_lines: Option<String>,
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.cause)
    }
}

impl std::error::Error for Error {}

/// Puts a driver around `source`, whose language is that of `path`'s ending.
///
/// Returns `None` for a whole program that does not define what `interface` names. It reads the
/// arguments and prints the answer by itself.
pub fn drive(path: &Path, source: &str, interface: &Interface) -> Result<Option<Driven>, Error> {
    let Some(language) = Language::of(path, source) else { return Err(language::refusal(path)) };
    let code = Code::new(source, language);
    let outline = Outline::of(&code);
    if !plan::is_defined(interface, &outline) && !outline.is_only_functions(&code) {
        return Ok(None);
    }
    if !language.can_call(interface) {
        return Err(language::refusal(path));
    }
    let plan = CallPlan::new(interface, &outline, &code)?;
    plan.check_nodes(&outline, &code)?;
    Ok(Some(write::program(&code, &outline, &plan)))
}

/// Whether [`drive`] knows the language of `path`.
pub fn has_driver(path: &Path) -> bool {
    Language::of(path, "").is_some()
}

/// The lines that a spec needs for `source`, if that is a function or a class and no program.
pub fn call_to_write(path: &Path, source: &str) -> Option<String> {
    let code = Code::new(source, Language::of(path, source)?);
    let outline = Outline::of(&code);
    if outline.is_only_functions(&code) { suggest::spec_lines(&outline) } else { None }
}

fn regex(pattern: &str) -> regex_lite::Regex {
    regex_lite::Regex::new(pattern).expect("the patterns are our own")
}
