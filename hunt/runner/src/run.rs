//! What one run is given, and what it did.

use std::{ffi::OsString, sync::Arc, time::Duration};

use crate::Output;

/// A callback that returns `true` once a run is no longer wanted. It is called from another thread.
pub type Stop = Arc<dyn Fn() -> bool + Send + Sync>;

/// How a program is run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// The fastest way that the program has. Some runs are repeated in a fresh process, to audit
    /// it.
    Quick,
    /// A new process, started as a judge would. Only this can confirm a finding.
    Fresh,
    /// The sanitizer build, where there is one. It is as quick as it can be, and audited too.
    Sanitized,
}

/// What one run is given.
#[derive(Clone, Copy, Debug)]
pub struct Job<'a> {
    /// Standard input, or the content of the judge's input file.
    pub input: &'a [u8],
    /// Arguments that follow the program's own.
    pub args: &'a [OsString],
    /// A lower limit on processor time, for this run alone.
    pub time: Option<Duration>,
    /// Files that lie in the run's folder, each with its name and content.
    pub files: &'a [(&'a str, &'a [u8])],
    /// The file of the run's folder whose content becomes [`Run::collected`].
    pub collect: Option<&'a str>,
    /// Whether any exit code is an ordinary result, as that of a validator which sifts inputs is.
    /// Otherwise a fresh process repeats each quick run whose exit code is not 0.
    pub expects_any_exit_code: bool,
}

impl<'a> Job<'a> {
    /// A job with this input and nothing else.
    pub fn new(input: &'a [u8]) -> Self {
        Self {
            input,
            args: &[],
            time: None,
            files: &[],
            collect: None,
            expects_any_exit_code: false,
        }
    }
}

/// Why a program was not left to finish, or why its result does not count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cut {
    /// It used up its processor time.
    Time,
    /// It slept for longer than its time limit.
    Idle,
    /// It used more memory than its limit.
    Memory,
    /// It printed more than [`MAX_OUTPUT`](crate::limits::MAX_OUTPUT).
    Output,
    /// The caller's [`Stop`] ended it.
    Stopped,
}

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// With this exit code.
    Exit(i32),
    /// By the signal with this number.
    Signal(i32),
    /// At a limit.
    Cut(Cut),
}

/// What one run did.
#[derive(Clone, Debug)]
pub struct Run {
    /// How it ended.
    pub ending: Ending,
    /// Processor time.
    pub time: Duration,
    /// The most memory that it was seen to use, in bytes. It is 0 for a run too small to measure.
    pub memory: u64,
    /// The mode that was really used.
    pub mode: Mode,
    /// The whole standard output, or the content of the judge's output file.
    pub output: Output,
    /// Standard error: all of a short one, the two ends of a long one.
    pub stderr: String,
    /// The content of the file that [`Job::collect`] names, if the run left one.
    pub collected: Option<Vec<u8>>,
    /// False if a fresh process is known to have left its standard input unread.
    pub has_read_input: bool,
}

impl Run {
    /// Whether its standard error has what a runtime prints when an allocation is refused.
    pub fn was_refused_memory(&self) -> bool {
        self.complains_of(&[
            "MemoryError",
            "OutOfMemoryException",
            "std::bad_alloc",
            "out of memory",
            "Array buffer allocation failed",
            "memory allocation of",
            "Out of memory",
        ])
    }

    /// Whether a thread died of an exception, after which Python and Java still exit with 0.
    pub fn lost_a_thread(&self) -> bool {
        self.complains_of(&["Exception in thread "])
    }

    /// Whether it failed because of a recursion error, a stack overflow or a lack of memory.
    pub fn ran_out_of_room(&self) -> bool {
        match self.ending {
            Ending::Exit(0) if !self.lost_a_thread() => false,
            Ending::Cut(cut) => cut == Cut::Memory,
            Ending::Exit(_) | Ending::Signal(_) => {
                self.was_refused_memory() || self.overflowed_its_stack()
            }
        }
    }

    /// Whether its standard error has what a runtime prints when calls nest too deeply.
    pub(crate) fn overflowed_its_stack(&self) -> bool {
        self.complains_of(&[
            "RecursionError",
            "StackOverflow",
            "stack overflow",
            "stack-overflow",
            "Maximum call stack size exceeded",
        ])
    }

    fn complains_of(&self, signs: &[&str]) -> bool {
        signs.iter().any(|sign| self.stderr.contains(sign))
    }
}
