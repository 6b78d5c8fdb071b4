//! Finds a small input that breaks a program.
//!
//! A [`Hunt`] builds the program, sends it inputs in the order most likely to break it, confirms a
//! failure in a fresh process, and shrinks the input. Its [`Problem`] is a built-in puzzle or a
//! [`Folder`] of the user's own. A [`FolderCheck`] checks such a folder's own parts.
//!
//! ```
//! use gridproof_hunt::{Hunt, Problem, PuzzleProblem, Target, Verdict};
//! use gridproof_oracle_tests::Puzzle;
//!
//! let coins = Problem::Puzzle(PuzzleProblem::new(Puzzle::named("coins").unwrap()));
//! let always_one = Target::Command(vec!["echo".into(), "1".into()]);
//! let report = Hunt::new(coins, always_one).run(|| false, |_| {})?;
//!
//! let failure = &report.puzzles[0].failures[0];
//! assert_eq!((failure.kind, failure.got.as_str()), (Verdict::Wrong, "1"));
//! # Ok::<(), gridproof_hunt::Error>(())
//! ```
//!
//! This is no sandbox: the program runs with the caller's rights. It needs a Unix system. On Linux
//! the calling process adopts orphans, and a hunt kills those that came from its own children. It
//! also turns off the calling process's core dumps, so that the children inherit that.

mod folder;
mod hunt;
mod program;
mod puzzles;
mod search;
mod settings;

pub use folder::{Compare, Folder, FolderCases, FolderCheck, Order, Overrides, TestCase};
pub use gridproof_engine::report::Kind as Verdict;
use gridproof_runner::{self as run, limits};
pub use limits::Limits;
pub use puzzles::PuzzleProblem;
pub use run::{BuildOptions, Error, Target};
pub use search::Progress;
pub use settings::{Hunt, Problem};
