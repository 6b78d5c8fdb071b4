//! Running a job on many threads, with a result that does not depend on how many.
//!
//! Workers claim chunks of consecutive cases, and the ledger adds the chunks' tallies in order of
//! index, up to the first that ends the run. When time runs out or the run is interrupted, every
//! chunk in hand is counted as far as it got, so that no answer goes uncompared. The calling thread is
//! the watchdog: it replaces a worker that hangs with one that redoes the chunk up to that call.

use crate::{
    Problem,
    block::Worker,
    guard::{Call, Heartbeat, STACK_BYTES, Watchdog},
    job::Job,
    rng::scramble,
    tally::Tally,
};
use std::{
    any::Any,
    collections::BTreeMap,
    io,
    ops::{ControlFlow, Range},
    panic::{self, AssertUnwindSafe},
    sync::{
        Arc, Condvar, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    },
    thread,
    time::{Duration, Instant},
};

const CHUNK: u64 = 256;
/// Blocks are 1 to this many cases long, which passes every lane count and a word's 64 bits.
const LONGEST_BLOCK: u64 = 70;
/// How many chunks may wait for a slow one. It bounds the memory.
const MOST_WAITING: usize = 1024;
/// How long an interrupted run waits for the solvers that are at work.
const GRACE: Duration = Duration::from_millis(300);

struct Ledger<P: Problem> {
    total: Tally<P>,
    next: u64,
    waiting: BTreeMap<u64, Tally<P>>,
    /// A panic of the generator or of the engine, to be raised again on the calling thread.
    crash: Option<Box<dyn Any + Send>>,
}

struct Shared<P: Problem> {
    job: Job<P>,
    chunk_length: u64,
    chunks: Range<u64>,
    unclaimed: AtomicU64,
    /// The first chunk that nobody wants, because an earlier one ends the run.
    unwanted: AtomicU64,
    stop: AtomicBool,
    ledger: Mutex<Ledger<P>>,
    closed: Condvar,
}

impl<P: Problem> Shared<P> {
    fn new(job: Job<P>) -> Self {
        let chunk_length = if job.known.is_some() { job.total.max(1) } else { CHUNK };
        let first = job.range.start / chunk_length;
        let chunks =
            first..if job.range.is_empty() { first } else { job.range.end.div_ceil(chunk_length) };
        let ledger = Ledger {
            total: Tally::new(&job.solvers),
            next: first,
            waiting: BTreeMap::new(),
            crash: None,
        };
        Self {
            job,
            chunk_length,
            unclaimed: first.into(),
            unwanted: chunks.end.into(),
            chunks,
            stop: false.into(),
            ledger: ledger.into(),
            closed: Condvar::new(),
        }
    }

    fn ledger(&self) -> MutexGuard<'_, Ledger<P>> {
        self.ledger.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn is_closed(&self, ledger: &Ledger<P>) -> bool {
        ledger.total.is_last || !self.wants(ledger.next) || ledger.crash.is_some()
    }

    fn wants(&self, chunk: u64) -> bool {
        chunk < self.unwanted.load(Relaxed)
    }

    fn run_chunk(&self, worker: &mut Worker<P>, heartbeat: &Heartbeat, chunk: u64) {
        let mut tally = Tally::new(&self.job.solvers);
        let mut start = chunk * self.chunk_length;
        let end = start.saturating_add(self.chunk_length).min(self.job.total);
        while start < end.min(self.job.range.end) && !tally.is_last && !tally.cut_short {
            let block_end = match &self.job.known {
                Some(known) => {
                    known.block_ends[known.block_ends.partition_point(|&end| end <= start)]
                }
                None => start.saturating_add(1 + scramble(start) % LONGEST_BLOCK),
            };
            let block = start..end.min(block_end);
            start = block.end;
            if block.end > self.job.range.start {
                worker.run(block, &mut tally, || {
                    self.stop.load(Relaxed) || !self.wants(chunk) || heartbeat.is_abandoned()
                });
            }
        }

        let mut guard = self.ledger();
        let ledger = &mut *guard;
        if heartbeat.is_abandoned() || !self.wants(chunk) {
            return;
        }
        if tally.is_last {
            self.unwanted.fetch_min(chunk + 1, Relaxed);
        }
        ledger.waiting.insert(chunk, tally);
        while let Some(tally) =
            ledger.waiting.remove(&ledger.next).filter(|_| !ledger.total.is_last)
        {
            ledger.total.extend(tally);
            ledger.next += 1;
        }
        if self.is_closed(ledger) {
            self.closed.notify_all();
        }
    }

    /// A worker's whole life: the chunks that it can claim, or the one in which `hung` was met.
    fn work(&self, heartbeat: &Heartbeat, hung: Option<Call>) {
        let outcome = panic::catch_unwind(AssertUnwindSafe(|| {
            let mut worker = Worker::new(&self.job, heartbeat, hung);
            if let Some(call) = hung {
                return self.run_chunk(&mut worker, heartbeat, call.index / self.chunk_length);
            }
            while !heartbeat.is_abandoned() {
                let chunk = self.unclaimed.fetch_add(1, Relaxed);
                if !self.wants(chunk) {
                    return;
                }
                self.run_chunk(&mut worker, heartbeat, chunk);
                while self.ledger().waiting.len() > MOST_WAITING && self.wants(chunk) {
                    thread::sleep(Duration::from_millis(1));
                }
            }
        }));
        if let Err(crash) = outcome {
            self.ledger().crash = Some(crash);
            self.closed.notify_all();
        }
    }
}

/// Runs the job until it is done, `deadline` passes, or `observe` breaks.
pub(crate) fn run<P: Problem>(
    job: Job<P>,
    threads: usize,
    deadline: Option<Instant>,
    observe: &mut dyn FnMut(u64) -> ControlFlow<()>,
) -> io::Result<Tally<P>> {
    let shared = Arc::new(Shared::new(job));
    let chunk_count =
        usize::try_from(shared.chunks.end - shared.chunks.start).unwrap_or(usize::MAX);
    let mut watchdogs: Vec<Watchdog> =
        (0..threads.min(chunk_count).max(1)).map(|_| Watchdog::new()).collect();
    let builder =
        rayon::ThreadPoolBuilder::new().num_threads(watchdogs.len()).stack_size(STACK_BYTES);
    let pool = builder.build().map_err(io::Error::other)?;
    let (worker, heartbeats): (_, Vec<_>) =
        (Arc::clone(&shared), watchdogs.iter().map(Watchdog::heartbeat).collect());
    pool.spawn_broadcast(move |thread| worker.work(&heartbeats[thread.index()], None));

    let supervised = supervise(&shared, &mut watchdogs, deadline, observe);
    shared.unwanted.store(0, Relaxed);
    supervised?;
    let mut ledger = shared.ledger();
    if let Some(crash) = ledger.crash.take() {
        panic::resume_unwind(crash);
    }
    ledger.total.cut_short |= !ledger.total.is_last && ledger.next < shared.chunks.end;
    // The chunks that wait behind a solver which is still at work.
    for tally in std::mem::take(&mut ledger.waiting).into_values() {
        if !ledger.total.is_last {
            ledger.total.extend(tally);
        }
    }

    Ok(std::mem::replace(&mut ledger.total, Tally::new(&shared.job.solvers)))
}

fn supervise<P: Problem>(
    shared: &Arc<Shared<P>>,
    watchdogs: &mut [Watchdog],
    deadline: Option<Instant>,
    observe: &mut dyn FnMut(u64) -> ControlFlow<()>,
) -> io::Result<()> {
    let timeout = shared.job.timeout;
    let mut interrupted = None;
    loop {
        let is_open = |ledger: &mut Ledger<P>| !shared.is_closed(ledger);
        let waited =
            shared.closed.wait_timeout_while(shared.ledger(), Watchdog::period(timeout), is_open);
        let ledger = waited.unwrap_or_else(PoisonError::into_inner).0;
        if shared.is_closed(&ledger)
            || interrupted.is_some_and(|when: Instant| when.elapsed() > GRACE)
        {
            return Ok(());
        }
        // The ledger is still locked, so a worker that is given up cannot also hand in its chunk.
        for watchdog in watchdogs.iter_mut() {
            let Some(call) = watchdog.hung(timeout) else { continue };
            shared.unwanted.fetch_min(call.index / shared.chunk_length + 1, Relaxed);
            *watchdog = Watchdog::new();
            let (worker, heartbeat) = (Arc::clone(shared), watchdog.heartbeat());
            thread::Builder::new()
                .stack_size(STACK_BYTES)
                .spawn(move || worker.work(&heartbeat, Some(call)))?;
        }
        let done = ledger.total.cases;
        drop(ledger);
        if observe(done).is_break() {
            interrupted.get_or_insert_with(Instant::now);
        }
        if interrupted.is_some() || deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            shared.stop.store(true, Relaxed);
            shared.unwanted.fetch_min(shared.unclaimed.load(Relaxed), Relaxed);
        }
    }
}
