//! Finding the first case that fails, on many threads.
//!
//! Workers claim chunks of places in rising order, and each stops at its first failure. The calling
//! thread watches for hangs. It waits for the workers that may still find an earlier failure, and for
//! no other: one that hangs on a later case would not have been reached on one thread.

use super::subject::{CaseId, Mismatch, Party, Subject};
use crate::guard::{Heartbeat, STACK_BYTES, Watchdog};
use std::{
    io,
    panic::{self, AssertUnwindSafe},
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
        mpsc,
    },
    thread,
    time::Duration,
};

/// A short run has shorter chunks than this, so that a few slow cases still use every core.
const LONGEST_CHUNK: u64 = 256;

/// The cases in the order in which they count. A case's *place* is its position in that order.
#[derive(Clone)]
pub(super) struct Plan {
    pub first: Vec<CaseId>,
    pub seed: u64,
    pub cases: u64,
}

impl Plan {
    pub(super) fn len(&self) -> u64 {
        self.cases.saturating_add(self.first.len() as u64)
    }

    pub(super) fn id(&self, place: u64) -> CaseId {
        match place.checked_sub(self.first.len() as u64) {
            Some(index) => CaseId { seed: self.seed, index },
            None => self.first[place as usize],
        }
    }
}

pub(super) enum Found {
    Failure(Mismatch),
    Hang(Party),
}

struct Shared {
    subject: Arc<dyn Subject>,
    plan: Plan,
    chunk: u64,
    unclaimed: AtomicU64,
    /// The first place that nobody wants.
    end: AtomicU64,
    /// For each worker, the start of its chunk. It will try no earlier place.
    starts: Vec<AtomicU64>,
}

impl Shared {
    fn work(&self, worker: usize, heartbeat: &Heartbeat) -> Option<(u64, Found)> {
        loop {
            let start = self.unclaimed.fetch_add(self.chunk, Relaxed);
            self.starts[worker].store(start, Relaxed);
            for place in start..start + self.chunk {
                if place >= self.end.load(Relaxed) {
                    return None;
                }
                if let Some(finding) = self.subject.check(self.plan.id(place), place, heartbeat) {
                    return Some((place, Found::Failure(*finding)));
                }
            }
        }
    }
}

/// The first place that fails, and how.
pub(super) fn run(
    subject: &Arc<dyn Subject>,
    plan: &Plan,
    threads: usize,
    timeout: Duration,
) -> io::Result<Option<(u64, Found)>> {
    let threads = (threads as u64).min(plan.len()).max(1);
    let shared = Arc::new(Shared {
        subject: Arc::clone(subject),
        plan: plan.clone(),
        chunk: (plan.len() / threads / 64).clamp(1, LONGEST_CHUNK),
        unclaimed: 0.into(),
        end: plan.len().into(),
        starts: (0..threads).map(|_| 0.into()).collect(),
    });
    let outcome = supervise(&shared, timeout);
    shared.end.store(0, Relaxed);
    outcome?.map_or_else(|crash| panic::resume_unwind(crash), Ok)
}

/// The inner error is a panic outside every guard, as of a `Debug` or a `Drop`.
fn supervise(
    shared: &Arc<Shared>,
    timeout: Duration,
) -> io::Result<thread::Result<Option<(u64, Found)>>> {
    let (sender, receiver) = mpsc::channel();
    let mut at_work = Vec::new();
    for worker in 0..shared.starts.len() {
        let watchdog = Watchdog::new();
        let (shared, sender, heartbeat) =
            (Arc::clone(shared), sender.clone(), watchdog.heartbeat());
        thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
            let found = panic::catch_unwind(AssertUnwindSafe(|| shared.work(worker, &heartbeat)));
            sender.send((worker, found)).ok();
        })?;
        at_work.push((worker, watchdog));
    }

    let mut first: Option<(u64, Found)> = None;
    while !at_work.is_empty() {
        let mut news = Vec::new();
        match receiver.recv_timeout(Watchdog::period(timeout)) {
            Ok((_, Err(crash))) => return Ok(Err(crash)),
            Ok((done, Ok(found))) => {
                at_work.retain(|&(worker, _)| worker != done);
                news.extend(found);
            }
            Err(_) => {}
        }
        at_work.retain_mut(|(_, watchdog)| {
            let hung = watchdog.hung(timeout);
            news.extend(hung.map(|call| (call.index, Found::Hang(Party::of(call)))));
            hung.is_none()
        });
        first = first.into_iter().chain(news).min_by_key(|&(place, _)| place);
        if let Some((place, _)) = first {
            shared.end.store(place, Relaxed);
            at_work.retain(|&(worker, _)| shared.starts[worker].load(Relaxed) < place);
        }
    }
    Ok(Ok(first))
}
