//! Reads a problem's statement, and writes its input spec and samples. This crate starts no process
//! and reads no file.
//!
//! ```
//! let statement = "Constraints\n1 ≤ N ≤ 100\n0 ≤ A_i ≤ 9\nA_1 is a prime.\n\
//!                  Input\nN\nA_1 ... A_N\nSample Input 1\n2\n3 4\nSample Output 1\n7\n";
//! let problem = gridproof_statement::read(statement, &Default::default())?;
//! assert!(problem.spec.contains("N\nA[N]\nwhere\n  1 <= N <= 100\n  0 <= A <= 9\n"));
//! assert_eq!(problem.todos, ["A[1] is a prime"]);
//! # Ok::<(), gridproof_statement::TooLarge>(())
//! ```
//!
//! The modules, in the order in which `writing` calls them:
//!
//! - `page` cuts a statement into sections and samples.
//! - `sentences` picks the sentences that limit the input.
//! - `shape` finds the lines of the input, and the values in them.
//! - `rules` turns each sentence into rules of the spec.
//! - `draft` keeps only the rules that the samples obey, and prints the spec.

/// A regular expression that is compiled once.
macro_rules! regex {
    ($pattern:expr) => {{
        static REGEX: std::sync::LazyLock<regex_lite::Regex> =
            std::sync::LazyLock::new(|| $crate::compile($pattern));
        &*REGEX
    }};
}

mod alphabet;
mod draft;
mod judging;
pub mod lists;
mod page;
mod rules;
mod sentences;
mod shape;
mod writing;

use std::fmt;

pub use judging::JudgeSettings;

use page::Page;
use shape::examples::Examples;

/// The most bytes of a statement. A saved page, with its scripts, has a tenth of that.
pub const MAX_STATEMENT: usize = 4 << 20;
/// The most bytes of a statement's text, once the markup is gone. The longest statements have a
/// tenth of that.
pub const MAX_TEXT: usize = 256 << 10;
/// The most samples of a statement. Each is read again for every rule, and few statements have ten.
pub const MAX_SAMPLES: usize = 100;

/// An input from a statement, with its answer if that is known.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sample {
    /// The input, with a line end after each line.
    pub input: String,
    /// The answer, in the same form.
    pub output: Option<String>,
}

/// What the problem's folder holds already.
#[derive(Clone, Debug, Default)]
pub struct FolderContents {
    /// The inputs of its samples, which the spec must accept too.
    pub inputs: Vec<String>,
    /// The text of its programs, which may hold the name of the function to call.
    pub code: String,
}

/// All that was read from a statement: the contents of the files that `init` writes.
#[derive(Clone, Debug)]
pub struct Extracted {
    /// The text of `input.spec`. It always parses.
    pub spec: String,
    /// What was not understood, or was guessed. Each also stands in the spec as a `# TODO` line.
    pub todos: Vec<String>,
    /// The statement's samples.
    pub samples: Vec<Sample>,
    /// The limits, and how answers are judged.
    pub judging: JudgeSettings,
}

/// The statement is over [`MAX_STATEMENT`], [`MAX_TEXT`] or [`MAX_SAMPLES`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TooLarge;

impl fmt::Display for TooLarge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let whole = MAX_STATEMENT >> 20;
        let text = MAX_TEXT >> 10;
        write!(
            f,
            "a statement has at most {whole} MiB, {text} KiB without its markup, and \
             {MAX_SAMPLES} samples"
        )
    }
}

impl std::error::Error for TooLarge {}

/// Reads a statement in Markdown, in HTML or as copied text. With an empty one, the spec is the
/// shape of the known inputs.
///
/// # Errors
/// If the statement is too large. Any other text gives a spec, if only one to edit.
pub fn read(statement: &str, known: &FolderContents) -> Result<Extracted, TooLarge> {
    if statement.len() > MAX_STATEMENT {
        return Err(TooLarge);
    }
    let page = Page::read(statement)?;
    let examples = Examples::read(&page.text);
    let samples = examples.as_ref().map_or_else(|| page.samples.clone(), Examples::samples);
    if samples.len() > MAX_SAMPLES {
        return Err(TooLarge);
    }
    let inputs = samples.iter().map(|it| &it.input).chain(&known.inputs);
    let inputs: Vec<&str> = inputs.map(String::as_str).collect();
    let (text, mut todos) = writing::write(&page, examples.as_ref(), &inputs, &known.code);
    for todo in &mut todos {
        *todo = todo.replace(char::is_control, " ");
    }
    let todos = fitting(&todos, &text);
    Ok(Extracted {
        spec: with_todos(&todos, &text),
        todos,
        samples,
        judging: JudgeSettings::read(&page, examples.is_some()),
    })
}

fn with_todos(todos: &[String], spec: &str) -> String {
    let comments: String = todos.iter().map(|todo| format!("# TODO: {todo}\n")).collect();
    comments + spec
}

/// As many TODO lines as fit within the limit on a spec's size, and then one that counts the rest.
fn fitting(todos: &[String], spec: &str) -> Vec<String> {
    let mut lines = todos.to_vec();
    let mut kept = todos.len();
    while kept > 0 && gridproof_spec::Spec::parse(&with_todos(&lines, spec)).is_err() {
        kept /= 2;
        lines.truncate(kept);
        lines.push(format!("{} more sentences, for which a spec has no room", todos.len() - kept));
    }
    lines
}

/// Compiles a pattern that this crate wrote. Any name put into it must be a plain word, or escaped.
fn compile(pattern: &str) -> regex_lite::Regex {
    regex_lite::Regex::new(pattern).unwrap_or_else(|error| panic!("{pattern}: {error}"))
}
