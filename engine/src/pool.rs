//! Running cases on many threads, with a result that does not depend on how many.
//!
//! Workers claim chunks of consecutive cases, and the ledger adds the chunks' tallies in order of
//! index, up to the first that ends the run. When time runs out or the run is interrupted, every
//! chunk in hand is counted as far as it got, so that no answer goes uncompared. The calling thread is
//! the watchdog: it replaces a worker that hangs with one that redoes the chunk up to that call.

use crate::guard::{Fault, Heartbeat, Part, Precautions, Stop, Suspect, Watchdog};
use std::{
    any::Any,
    collections::BTreeMap,
    io, mem,
    ops::{ControlFlow, Range},
    panic::{self, AssertUnwindSafe},
    sync::{
        Arc, Condvar, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    },
    thread,
    time::{Duration, Instant},
};

/// The usual number of cases in a chunk.
pub(crate) const CHUNK: u64 = 256;
/// How many chunks may wait for a slow one. It bounds the memory.
const MOST_WAITING: usize = 1024;
/// How long an interrupted run waits for the solvers that are at work.
const GRACE: Duration = Duration::from_millis(300);

/// What is counted of consecutive cases.
pub(crate) trait Sum: Send + 'static {
    /// Appends the cases that come straight after these.
    fn extend(&mut self, later: Self);
    fn cases(&self) -> u64;
    /// Whether nothing after these cases may be counted.
    fn is_last(&self) -> bool;
}

/// Which cases to run, and how.
pub(crate) struct Pool {
    pub part: Part,
    pub cases: Range<u64>,
    /// Chunks begin at the multiples of this.
    pub chunk_length: u64,
    pub threads: usize,
    pub timeout: Duration,
    pub deadline: Option<Instant>,
    pub suspects: Vec<Suspect>,
}

struct Ledger<T> {
    /// Taken when the run is over.
    total: Option<T>,
    next: u64,
    waiting: BTreeMap<u64, T>,
    /// A panic outside every solver, as of a generator or a `Drop`, to be raised on the calling thread.
    panic: Option<Box<dyn Any + Send>>,
}

type Work<T> = dyn Fn(&mut Chunks<T>) + Send + Sync;

struct Shared<T> {
    pool: Pool,
    work: Box<Work<T>>,
    unclaimed: AtomicU64,
    /// The first chunk that nobody wants, because an earlier one ends the run.
    unwanted: AtomicU64,
    is_stopping: AtomicBool,
    ledger: Mutex<Ledger<T>>,
    closed: Condvar,
}

/// One worker's share of the cases.
pub(crate) struct Chunks<'a, T> {
    shared: &'a Shared<T>,
    pub heartbeat: &'a Heartbeat,
    /// The chunk in hand.
    chunk: u64,
    /// This worker only redoes the chunk in which another hung.
    is_redoing: bool,
}

impl<T: Sum> Chunks<'_, T> {
    /// Has `run` count each chunk that this worker can claim. It gets the whole chunk, which may reach
    /// past the pool's cases at either end.
    pub(crate) fn each(&mut self, mut run: impl FnMut(Range<u64>, &Self) -> T) {
        let shared = self.shared;
        while !self.heartbeat.is_abandoned() {
            if !self.is_redoing {
                self.chunk = shared.unclaimed.fetch_add(1, Relaxed);
            }
            if !shared.wants(self.chunk) {
                return;
            }
            let start = self.chunk * shared.pool.chunk_length;
            let tally = run(start..start.saturating_add(shared.pool.chunk_length), self);
            shared.hand_in(self.chunk, tally, self.heartbeat);
            if self.is_redoing {
                return;
            }
            while shared.ledger().waiting.len() > MOST_WAITING && shared.wants(self.chunk) {
                thread::sleep(Duration::from_millis(1));
            }
        }
    }

    /// Whether to leave the rest of the chunk. A worker that redoes a hang sees it through, or the end
    /// of the time would hide it.
    #[inline]
    pub(crate) fn must_stop(&self) -> bool {
        let is_stopping = self.shared.is_stopping.load(Relaxed) && !self.is_redoing;
        is_stopping || !self.shared.wants(self.chunk) || self.heartbeat.is_abandoned()
    }
}

impl<T: Sum> Ledger<T> {
    fn is_full(&self) -> bool {
        self.total.as_ref().is_none_or(T::is_last)
    }

    fn add(&mut self, tally: T) {
        if let Some(total) = self.total.as_mut().filter(|total| !total.is_last()) {
            total.extend(tally);
        }
    }
}

impl<T: Sum> Shared<T> {
    fn ledger(&self) -> MutexGuard<'_, Ledger<T>> {
        self.ledger.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn is_closed(&self, ledger: &Ledger<T>) -> bool {
        ledger.is_full() || !self.wants(ledger.next) || ledger.panic.is_some()
    }

    fn wants(&self, chunk: u64) -> bool {
        chunk < self.unwanted.load(Relaxed)
    }

    /// Drops the chunks after the one with that case.
    fn end_at(&self, index: u64) {
        self.unwanted.fetch_min(index / self.pool.chunk_length + 1, Relaxed);
    }

    fn hand_in(&self, chunk: u64, tally: T, heartbeat: &Heartbeat) {
        let ledger = &mut *self.ledger();
        if heartbeat.is_abandoned() || !self.wants(chunk) {
            return;
        }
        if tally.is_last() {
            self.unwanted.fetch_min(chunk + 1, Relaxed);
        }
        ledger.waiting.insert(chunk, tally);
        while let Some(tally) = ledger.waiting.remove(&ledger.next) {
            ledger.add(tally);
            ledger.next += 1;
        }
        if self.is_closed(ledger) {
            self.closed.notify_all();
        }
    }

    /// Starts a worker. With `hang`, it only redoes the chunk of that call.
    fn spawn(self: &Arc<Self>, hang: Option<Stop>) -> io::Result<Watchdog> {
        let redone = hang.as_ref().map(|hang| hang.call.index / self.pool.chunk_length);
        let mut stops = self.pool.part.crashes();
        stops.extend(hang);
        let precautions = Precautions { stops, suspects: self.pool.suspects.clone() };
        let shared = Arc::clone(self);
        let (watchdog, _) = Heartbeat::spawn(self.pool.part, precautions, move |heartbeat| {
            let chunk = redone.unwrap_or(0);
            let mut chunks =
                Chunks { shared: &shared, heartbeat, chunk, is_redoing: redone.is_some() };
            if let Err(panic) = panic::catch_unwind(AssertUnwindSafe(|| (shared.work)(&mut chunks)))
            {
                shared.ledger().panic = Some(panic);
                shared.closed.notify_all();
            }
        })?;
        Ok(watchdog)
    }

    fn supervise(
        self: &Arc<Self>,
        threads: u64,
        observe: &mut dyn FnMut(u64) -> ControlFlow<()>,
    ) -> io::Result<()> {
        let Pool { timeout, mut deadline, .. } = self.pool;
        for crash in self.pool.part.crashes() {
            // The run goes as far as the crash, however long that takes this time, and no further.
            self.end_at(crash.call.index);
            deadline = None;
        }
        let mut watchdogs =
            (0..threads).map(|_| self.spawn(None)).collect::<io::Result<Vec<_>>>()?;
        let mut interrupted: Option<Instant> = None;
        loop {
            let is_open = |ledger: &mut Ledger<T>| !self.is_closed(ledger);
            let waited =
                self.closed.wait_timeout_while(self.ledger(), Watchdog::period(timeout), is_open);
            let ledger = waited.unwrap_or_else(PoisonError::into_inner).0;
            if self.is_closed(&ledger) || interrupted.is_some_and(|when| when.elapsed() > GRACE) {
                return Ok(());
            }
            // The ledger is still locked, so a worker that is given up cannot also hand in its chunk.
            for watchdog in &mut watchdogs {
                if let Some(call) = watchdog.hung(timeout) {
                    self.end_at(call.index);
                    *watchdog = self.spawn(Some(Stop { call, fault: Fault::hang(timeout) }))?;
                }
            }
            let done = ledger.total.as_ref().map_or(0, T::cases);
            drop(ledger);
            if observe(done).is_break() {
                interrupted.get_or_insert_with(Instant::now);
            }
            if interrupted.is_some() || deadline.is_some_and(|deadline| Instant::now() >= deadline)
            {
                self.is_stopping.store(true, Relaxed);
                self.unwanted.fetch_min(self.unclaimed.load(Relaxed), Relaxed);
            }
        }
    }
}

impl Pool {
    /// Runs `work` on each thread until the cases are done, the deadline passes, or `observe` breaks.
    /// It returns the chunks' tallies added to `empty`, and whether any chunk that was wanted is missing.
    pub(crate) fn run<T: Sum>(
        self,
        empty: T,
        observe: &mut dyn FnMut(u64) -> ControlFlow<()>,
        work: impl Fn(&mut Chunks<T>) + Send + Sync + 'static,
    ) -> io::Result<(T, bool)> {
        if self.cases.is_empty() {
            return Ok((empty, false));
        }
        let chunks =
            self.cases.start / self.chunk_length..self.cases.end.div_ceil(self.chunk_length);
        let threads = (self.threads as u64).clamp(1, chunks.end - chunks.start);
        let ledger = Ledger {
            total: Some(empty),
            next: chunks.start,
            waiting: BTreeMap::new(),
            panic: None,
        };
        let shared = Arc::new(Shared {
            pool: self,
            work: Box::new(work),
            unclaimed: chunks.start.into(),
            unwanted: chunks.end.into(),
            is_stopping: false.into(),
            ledger: ledger.into(),
            closed: Condvar::new(),
        });
        let supervised = shared.supervise(threads, observe);
        shared.unwanted.store(0, Relaxed);
        supervised?;

        let mut ledger = shared.ledger();
        if let Some(panic) = ledger.panic.take() {
            panic::resume_unwind(panic);
        }
        let is_cut_short = !ledger.is_full() && ledger.next < chunks.end;
        // These chunks wait behind a solver that is still at work.
        for tally in mem::take(&mut ledger.waiting).into_values() {
            ledger.add(tally);
        }
        Ok((ledger.total.take().expect("only this call takes the total"), is_cut_short))
    }
}
