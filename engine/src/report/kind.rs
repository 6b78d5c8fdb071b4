//! The one list of verdicts, for solvers in this process and for programs.

use serde::{Deserialize, Serialize};
use std::fmt;

/// How a solver or a program failed.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Kind {
    /// It gave another answer.
    #[default]
    Wrong,
    /// The solver panicked.
    Panic,
    /// The solver gave no answer in time.
    Hang,
    /// The strategy gave up, or no longer makes a case that was kept.
    NoCase,
    /// The program printed nothing, or something that is not in the form of an answer.
    Format,
    /// The program ended by a signal or with an exit code other than 0, or the solver ended its process.
    Crash,
    /// The program used too much time.
    TimeLimit,
    /// The program used too much memory.
    MemoryLimit,
    /// The program printed without end.
    OutputLimit,
    /// A sanitizer saw undefined behaviour in the program.
    Sanitizer,
    /// The program gave two answers to one input.
    Unstable,
}

impl Kind {
    /// The name in a JSON report.
    pub fn name(self) -> &'static str {
        self.names().0
    }

    /// Whether a program ran into a limit, which a run near that limit may or may not do.
    pub fn is_limit(self) -> bool {
        matches!(self, Self::TimeLimit | Self::MemoryLimit | Self::OutputLimit)
    }

    /// What a solver in this process did.
    pub(crate) fn past_tense(self) -> &'static str {
        match self {
            Self::Panic => "panicked",
            Self::Hang => "hung",
            Self::Crash => "crashed",
            _ => "failed",
        }
    }

    /// For JSON, and for people.
    fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Wrong => ("wrong", "wrong answer"),
            Self::Panic => ("panic", "panic"),
            Self::Hang => ("hang", "hang"),
            Self::NoCase => ("no-case", "no case"),
            Self::Format => ("format", "wrong format"),
            Self::Crash => ("crash", "crash"),
            Self::TimeLimit => ("time-limit", "time limit exceeded"),
            Self::MemoryLimit => ("memory-limit", "memory limit exceeded"),
            Self::OutputLimit => ("output-limit", "output limit exceeded"),
            Self::Sanitizer => ("sanitizer", "undefined behaviour"),
            Self::Unstable => ("unstable", "two answers to one input"),
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.names().1)
    }
}
