//! Building and running programs, under a judge's limits. Nothing here knows a problem.
//!
//! A [`Program`] is built once. Any thread can then give it a [`Job`], and gets a [`Run`] that says
//! what it did. To judge that is the caller's part.
//!
//! ```
//! use std::{sync::Arc, time::Duration};
//! use gridproof_runner::{BuildOptions, Ending, Job, Judge, Limits, Mode, Program, Stop, Target};
//!
//! let judge = Judge::new(Limits { time: Duration::from_secs(2), memory: 256 << 20 });
//! let never: Stop = Arc::new(|| false);
//! let target = Target::Command(vec!["sort".into()]);
//! let program = Program::build(&target, &judge, &BuildOptions::default(), &never)?;
//!
//! let run = program.run(Mode::Quick, &Job::new(b"b\na\n"), &never)?;
//! assert_eq!((run.ending, &*run.output), (Ending::Exit(0), &b"a\nb\n"[..]));
//! # Ok::<(), gridproof_runner::Error>(())
//! ```
//!
//! | module | its job |
//! |---|---|
//! | `language` | The table of languages. |
//! | `build` | From a source to the ways of starting it, with the cache of builds. |
//! | `program` | Chooses among those ways, and audits the quick ones. |
//! | `process` | Owns every child process. |

mod background;
mod build;
mod code;
mod dialogue;
mod error;
mod judge;
mod language;
pub mod limits;
mod output;
mod process;
mod program;
mod run;
mod source;
mod transcript;

pub use dialogue::dialogue;
pub use error::Error;
pub use judge::{BuildOptions, Judge, Role};
pub use language::{is_c_built_as_cpp, language_of};
pub use limits::Limits;
pub use output::Output;
pub use process::find_executable;
pub use program::{Program, Sanitizers, Target, is_program};
pub use run::{Cut, Ending, Job, Mode, Run, Stop};
pub use source::{read_source, shell_word};
pub use transcript::{Dialogue, Side, Turn};
