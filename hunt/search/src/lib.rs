//! Builds and runs a program, and finds a small input that breaks it.
//!
//! A [`Hunt`] builds the program, sends it boards in the order most likely to break it, confirms
//! a failure in a fresh process, shrinks the board, and names the mistake if it is a known one.
//! That is for a built-in puzzle. A [`FolderHunt`] compares the program with the user's own
//! reference, and a [`FolderCheck`] checks such a problem's own parts.
//!
//! ```
//! use gridproof_hunt::{Hunt, Target, Verdict};
//! use gridproof_oracle_tests::Puzzle;
//!
//! let always_one = Target::Command(vec!["echo".into(), "1".into()]);
//! let hunt = Hunt::new(Puzzle::named("coins").unwrap(), always_one);
//! let outcome = hunt.run(|| false, |_| {})?;
//!
//! let finding = &outcome.findings[0];
//! assert_eq!((finding.verdict, finding.got.as_str()), (Verdict::Wrong, "1"));
//! assert!(finding.expected != 1 && finding.board.size().cells() <= 9);
//! # Ok::<(), gridproof_hunt::Error>(())
//! ```
//!
//! This is no sandbox: the program runs with the caller's rights. It needs a Unix system. On Linux
//! the calling process adopts orphans, and a hunt kills those that came from its own children. It
//! also turns off the calling process's core dumps, so that the children inherit that.

mod folder;
mod puzzles;
mod search;

pub use folder::{
    Compare, Folder, FolderCases, FolderCheck, FolderHunt, Order, Overrides, TestCase,
};
pub use gridproof_engine::report::Kind as Verdict;
use gridproof_runner::{self as run, limits};
pub use limits::Limits;
pub use puzzles::{Finding, Hunt, Mistake, Origin, Outcome, Tally, Timed};
pub use run::Error;
pub use run::{BuildOptions, Target};
pub use search::Progress;
