//! Calling a solver that may panic, crash or never return.
//!
//! A worker publishes each call on its [`Heartbeat`], which costs a few stores. Then:
//!
//! - A panic is caught.
//! - A call that lasts is noticed by a [`Watchdog`]. A thread cannot be killed, so it is left behind.
//! - A crash starts the program again, with a note of the call (`restart`).
//!
//! A call that hung or crashed is a [`Stop`]. Whoever comes to it again gets its fault without making
//! it. To shrink such a case, each call is first tried in a child process (`probe`).

mod panics;
#[cfg(unix)]
mod probe;
#[cfg(unix)]
mod restart;
mod scope;
mod watchdog;

pub use scope::random_seed;
pub(crate) use scope::{Part, Scope};
pub(crate) use watchdog::Watchdog;

use crate::report::Kind;
use std::{
    backtrace::Backtrace,
    io,
    panic::{self, AssertUnwindSafe},
    sync::{
        Arc,
        atomic::{
            AtomicBool, AtomicU64, AtomicUsize,
            Ordering::{Acquire, Relaxed, Release},
            fence,
        },
    },
    thread::{self, JoinHandle},
    time::Duration,
};

/// The stack of a worker thread, which leaves room for solvers that recurse.
const STACK_BYTES: usize = 32 << 20;

/// Whether a call can be tried in a child process on this system.
pub(crate) const CAN_PROBE: bool = cfg!(unix);

/// One call into a solver.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Call {
    /// The case, or for a batch its first case.
    pub index: u64,
    pub solver: usize,
    pub input: Input,
}

/// What a call is given: the case, its whole block, or the case's image with that number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Input {
    Case,
    Batch,
    Image(usize),
}

impl Input {
    fn encode(self) -> usize {
        match self {
            Self::Case => 0,
            Self::Batch => 1,
            Self::Image(number) => number + 2,
        }
    }

    fn decode(code: usize) -> Self {
        match code {
            0 => Self::Case,
            1 => Self::Batch,
            _ => Self::Image(code - 2),
        }
    }
}

/// Why a call is a failure, and what stands in the report in place of the right answer.
#[derive(Clone, Debug)]
pub(crate) struct Fault {
    pub kind: Kind,
    pub got: String,
    /// A panic's, if `RUST_BACKTRACE` asks for one.
    pub backtrace: Option<Arc<Backtrace>>,
}

impl Fault {
    pub(crate) fn new(kind: Kind, got: String) -> Self {
        Self { kind, got, backtrace: None }
    }

    pub(crate) fn wrong(got: &impl ToString) -> Self {
        Self::new(Kind::Wrong, got.to_string())
    }

    pub(crate) fn hang(timeout: Duration) -> Self {
        Self::new(Kind::Hang, format!("no answer within {timeout:?}"))
    }

    /// Whether the call takes its thread or its process with it.
    pub(crate) fn is_fatal(&self) -> bool {
        matches!(self.kind, Kind::Hang | Kind::Crash)
    }
}

/// A call that is known to hang or to crash.
#[derive(Clone, Debug)]
pub(crate) struct Stop {
    pub call: Call,
    pub fault: Fault,
}

/// A solver whose calls are first tried in a child process, where they may take that long.
#[derive(Clone, Copy)]
pub(crate) struct Suspect {
    pub solver: usize,
    pub limit: Duration,
}

/// What a thread knows beforehand of the calls that it will make.
#[derive(Clone, Default)]
pub(crate) struct Precautions {
    pub stops: Vec<Stop>,
    pub suspects: Vec<Suspect>,
}

/// What one thread is doing. It has cache lines to itself, since it is written for every call.
#[repr(align(128))]
pub(crate) struct Heartbeat {
    /// Goes up by one before each call and after it, so it is odd during a call.
    beats: AtomicU64,
    index: AtomicU64,
    solver: AtomicUsize,
    input: AtomicUsize,
    abandoned: AtomicBool,
    /// Whether `precautions` is looked at before each call.
    is_careful: AtomicBool,
    precautions: Precautions,
    #[cfg_attr(not(unix), expect(dead_code))]
    part: Part,
}

impl Heartbeat {
    /// Starts a thread that does `work`, and returns its watchdog. A crash is noted under `part`.
    pub(crate) fn spawn(
        part: Part,
        precautions: Precautions,
        work: impl FnOnce(&Self) + Send + 'static,
    ) -> io::Result<(Watchdog, JoinHandle<()>)> {
        panics::install_hook();
        let has_precautions = !precautions.stops.is_empty() || !precautions.suspects.is_empty();
        let heartbeat = Arc::new(Self {
            beats: 0.into(),
            index: 0.into(),
            solver: 0.into(),
            input: 0.into(),
            abandoned: false.into(),
            is_careful: has_precautions.into(),
            precautions,
            part,
        });
        let watchdog = Watchdog::new(Arc::clone(&heartbeat));
        let thread = thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
            #[cfg(unix)]
            let _watch = restart::Watch::new(&heartbeat);
            work(&heartbeat);
        });
        #[cfg(unix)]
        if thread.is_err() {
            restart::wait_for_restart();
        }
        Ok((watchdog, thread?))
    }

    /// Runs `solve`, or says what goes wrong with it. Only the owning thread may call this.
    #[inline]
    pub(crate) fn guard<T>(&self, call: Call, solve: impl FnOnce() -> T) -> Result<T, Box<Fault>> {
        let mut is_probe = false;
        if self.is_careful.load(Relaxed) {
            is_probe = self.take_precautions(call)?;
        }
        let beats = self.beats.load(Relaxed);
        fence(Release);
        self.index.store(call.index, Relaxed);
        self.solver.store(call.solver, Relaxed);
        self.input.store(call.input.encode(), Relaxed);
        self.beats.store(beats + 1, Release);
        let result = panics::quietly(|| panic::catch_unwind(AssertUnwindSafe(solve)));
        self.beats.store(beats + 2, Relaxed);
        if is_probe {
            #[cfg(unix)]
            probe::survive();
        }
        result.map_err(|_| Box::new(panics::take_last()))
    }

    /// The call's fault, if it is known or a probe finds one. Like `fork`, this may return twice:
    /// with `true` in the probe, which is to make the call, and with `false` once that has survived.
    #[cold]
    fn take_precautions(&self, call: Call) -> Result<bool, Box<Fault>> {
        let Precautions { stops, suspects } = &self.precautions;
        if let Some(stop) = stops.iter().find(|stop| stop.call == call) {
            return Err(Box::new(stop.fault.clone()));
        }
        match suspects.iter().find(|suspect| suspect.solver == call.solver) {
            #[cfg(unix)]
            Some(suspect) => probe::start(suspect.limit).map_err(Box::new),
            _ => Ok(false),
        }
    }

    /// From now on every call is simply made.
    pub(crate) fn drop_precautions(&self) {
        self.is_careful.store(false, Relaxed);
    }

    pub(crate) fn stops(&self) -> &[Stop] {
        &self.precautions.stops
    }

    /// Whether the watchdog has given this thread up, so that nobody wants its results.
    pub(crate) fn is_abandoned(&self) -> bool {
        self.abandoned.load(Relaxed)
    }

    /// The call that the thread is in, if any, and a number that is new for each call.
    fn current_call(&self) -> Option<(Call, u64)> {
        let beats = self.beats.load(Acquire);
        let call = Call {
            index: self.index.load(Relaxed),
            solver: self.solver.load(Relaxed),
            input: Input::decode(self.input.load(Relaxed)),
        };
        fence(Acquire);
        (beats % 2 == 1 && beats == self.beats.load(Relaxed)).then_some((call, beats))
    }
}
