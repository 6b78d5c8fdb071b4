//! Calling a solver that may panic or never return.
//!
//! A thread cannot be killed, so a worker publishes each call on its [`Heartbeat`], and a [`Watchdog`] on
//! another thread notices a call that lasts. The stuck thread is then left behind.

use crate::report::Kind;
use std::{
    cell::{Cell, RefCell},
    io,
    panic::{self, AssertUnwindSafe},
    sync::{
        Arc, Once,
        atomic::{
            AtomicBool, AtomicU64, AtomicUsize,
            Ordering::{Acquire, Relaxed, Release},
            fence,
        },
        mpsc::{self, RecvTimeoutError, Sender},
    },
    thread,
    time::{Duration, Instant},
};

/// Room for solvers that recurse.
pub(crate) const STACK_BYTES: usize = 32 << 20;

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
}

impl Fault {
    pub(crate) fn wrong(got: &impl ToString) -> Self {
        Self { kind: Kind::Wrong, got: got.to_string() }
    }

    pub(crate) fn hang(timeout: Duration) -> Self {
        Self { kind: Kind::Hang, got: format!("no answer within {timeout:?}") }
    }
}

/// What one thread is doing. It has cache lines to itself, since it is written for every call.
#[derive(Default)]
#[repr(align(128))]
pub(crate) struct Heartbeat {
    /// Odd during a call.
    beats: AtomicU64,
    index: AtomicU64,
    solver: AtomicUsize,
    input: AtomicUsize,
    abandoned: AtomicBool,
}

thread_local! {
    static IN_SOLVER: Cell<bool> = const { Cell::new(false) };
    static LAST_PANIC: RefCell<String> = const { RefCell::new(String::new()) };
}

/// Keeps solvers' panics off standard error, and leaves all others to the hook that was there.
fn quieten_solver_panics() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        let previous = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if !IN_SOLVER.get() {
                return previous(info);
            }
            let place = info
                .location()
                .map_or(String::new(), |at| format!(" at {}:{}", at.file(), at.line()));
            LAST_PANIC
                .set(format!("panicked{place}: {}", info.payload_as_str().unwrap_or("no message")));
        }));
    });
}

impl Heartbeat {
    /// Runs `solve`, turning a panic into a fault. Only the owning thread may call this.
    #[inline]
    pub(crate) fn guard<T>(&self, call: Call, solve: impl FnOnce() -> T) -> Result<T, Box<Fault>> {
        let beats = self.beats.load(Relaxed);
        fence(Release);
        self.index.store(call.index, Relaxed);
        self.solver.store(call.solver, Relaxed);
        self.input.store(call.input.encode(), Relaxed);
        self.beats.store(beats + 1, Release);
        IN_SOLVER.set(true);
        let result = panic::catch_unwind(AssertUnwindSafe(solve));
        IN_SOLVER.set(false);
        self.beats.store(beats + 2, Relaxed);
        result.map_err(|_| {
            let got = Some(LAST_PANIC.take()).filter(|text| !text.is_empty());
            Box::new(Fault { kind: Kind::Panic, got: got.unwrap_or_else(|| "panicked".into()) })
        })
    }

    /// Whether the watchdog has given this thread up, so that nobody wants its results.
    pub(crate) fn is_abandoned(&self) -> bool {
        self.abandoned.load(Relaxed)
    }
}

/// The watchdog's view of one thread.
pub(crate) struct Watchdog {
    heartbeat: Arc<Heartbeat>,
    beats: u64,
    lasted: Duration,
    looked: Instant,
}

impl Watchdog {
    pub(crate) fn new() -> Self {
        quieten_solver_panics();
        Self { heartbeat: Arc::default(), beats: 0, lasted: Duration::ZERO, looked: Instant::now() }
    }

    /// How often to look.
    pub(crate) fn period(timeout: Duration) -> Duration {
        (timeout / 4).clamp(Duration::from_micros(100), Duration::from_millis(50))
    }

    pub(crate) fn heartbeat(&self) -> Arc<Heartbeat> {
        Arc::clone(&self.heartbeat)
    }

    pub(crate) fn abandon(&self) {
        self.heartbeat.abandoned.store(true, Relaxed);
    }

    /// The call that has passed `timeout`, once. The thread is abandoned.
    pub(crate) fn hung(&mut self, timeout: Duration) -> Option<Call> {
        // A long gap means that the whole process was stopped, which is not the solver's doing.
        let gap = self.looked.elapsed().min(4 * Self::period(timeout));
        self.looked = Instant::now();
        let heartbeat = &self.heartbeat;
        let beats = heartbeat.beats.load(Acquire);
        let call = Call {
            index: heartbeat.index.load(Relaxed),
            solver: heartbeat.solver.load(Relaxed),
            input: Input::decode(heartbeat.input.load(Relaxed)),
        };
        fence(Acquire);
        let same_call =
            beats % 2 == 1 && beats == self.beats && beats == heartbeat.beats.load(Relaxed);
        self.beats = beats;
        self.lasted = if same_call { self.lasted + gap } else { Duration::ZERO };
        (same_call && self.lasted >= timeout && !heartbeat.abandoned.swap(true, Relaxed))
            .then_some(call)
    }
}

/// Runs `work` on a thread of its own, until it ends or hangs or the run is `interrupted`, and
/// returns the last thing that it sent.
pub(crate) fn watched<T: Send + 'static>(
    timeout: Duration,
    interrupted: &mut dyn FnMut() -> bool,
    work: impl FnOnce(&Heartbeat, Sender<T>) + Send + 'static,
) -> io::Result<Option<T>> {
    let mut watchdog = Watchdog::new();
    let (sender, receiver) = mpsc::channel();
    let heartbeat = watchdog.heartbeat();
    let thread =
        thread::Builder::new().stack_size(STACK_BYTES).spawn(move || work(&heartbeat, sender))?;
    let mut last = None;
    while watchdog.hung(timeout).is_none() && !interrupted() {
        match receiver.recv_timeout(Watchdog::period(timeout)) {
            Ok(value) => last = Some(value),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => {
                thread.join().unwrap_or_else(|crash| panic::resume_unwind(crash));
                break;
            }
        }
    }
    watchdog.abandon();
    Ok(last)
}
