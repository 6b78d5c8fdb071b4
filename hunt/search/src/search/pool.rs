//! Runs cases on all cores, and hands over the results in order, so that what a search reports does
//! not depend on which core was faster. A lane is one thread, with one copy of the program.

use std::{
    collections::BTreeMap,
    num::NonZero,
    ops::ControlFlow,
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    task::{Poll, ready},
    thread,
    time::{Duration, Instant},
};

use super::{Problem, trial::Lane};
use crate::{
    Error,
    run::{Program, Runner, Stop},
};

/// A run that is no longer needed gets this long to finish, since ending it may cost a worker.
const GRACE: Duration = Duration::from_millis(250);
/// How long a lane sleeps when the next item is not ready.
const PAUSE: Duration = Duration::from_millis(1);

/// One lane for each core.
pub(crate) fn all_cores() -> NonZero<usize> {
    thread::available_parallelism().unwrap_or(NonZero::<usize>::MIN)
}

/// The copies of the program under test.
pub(crate) struct Pool<'a, P> {
    pub problem: &'a P,
    pub interrupt: &'a Stop,
    time_limit: Duration,
    runners: Vec<Runner>,
}

impl<'a, P: Problem> Pool<'a, P> {
    pub fn new(
        problem: &'a P,
        program: &Arc<Program>,
        jobs: usize,
        interrupt: &'a Stop,
    ) -> Result<Self, Error> {
        let runners = (0..jobs).map(|_| Runner::new(program.clone())).collect::<Result<_, _>>()?;
        Ok(Self { problem, interrupt, time_limit: program.limits.time, runners })
    }

    /// A lane for a job that is not worth sharing out.
    pub fn one(&mut self) -> Lane<'_, P> {
        let Self { problem, interrupt, time_limit, .. } = *self;
        Lane { problem, runner: &mut self.runners[0], stop: interrupt, time_limit }
    }

    /// Calls `work` on the items in parallel, and `take` on the results in the items' order, until
    /// `take` breaks, the items run out or the search is interrupted.
    pub fn in_order<T: Send, R: Send>(
        &mut self,
        mut items: impl Iterator<Item = T> + Send,
        work: impl Fn(&mut Lane<P>, T) -> Result<R, Error> + Sync,
        take: impl FnMut(R) -> ControlFlow<()> + Send,
    ) -> Result<(), Error> {
        self.serve(|| Poll::Ready(items.next()), work, take)
    }

    /// As [`Self::in_order`], for items that depend on the work. A lane ends at its first `None`.
    pub(super) fn serve<T: Send, R: Send>(
        &mut self,
        next: impl FnMut() -> Poll<Option<T>> + Send,
        work: impl Fn(&mut Lane<P>, T) -> Result<R, Error> + Sync,
        take: impl FnMut(R) -> ControlFlow<()> + Send,
    ) -> Result<(), Error> {
        let Self { problem, interrupt, time_limit, .. } = *self;
        let work = |runner: &mut Runner, item, stop: &Stop| {
            work(&mut Lane { problem, runner, stop, time_limit }, item)
        };
        share_out(&mut self.runners, interrupt, next, work, take)
    }
}

/// As [`Pool::in_order`], for work that needs no program under test.
pub(crate) fn in_order<T: Send, R: Send>(
    jobs: usize,
    interrupt: &Stop,
    mut items: impl Iterator<Item = T> + Send,
    work: impl Fn(T, &Stop) -> Result<R, Error> + Sync,
    take: impl FnMut(R) -> ControlFlow<()> + Send,
) -> Result<(), Error> {
    let work = |(): &mut (), item, stop: &Stop| work(item, stop);
    share_out(&mut vec![(); jobs], interrupt, || Poll::Ready(items.next()), work, take)
}

/// The results that are in but not yet handed over.
struct Inbox<R, F> {
    next: usize,
    early: BTreeMap<usize, Result<R, Error>>,
    take: F,
    error: Option<Error>,
}

fn share_out<W: Send, T: Send, R: Send>(
    workers: &mut [W],
    interrupt: &Stop,
    next: impl FnMut() -> Poll<Option<T>> + Send,
    work: impl Fn(&mut W, T, &Stop) -> Result<R, Error> + Sync,
    take: impl FnMut(R) -> ControlFlow<()> + Send,
) -> Result<(), Error> {
    let queue = Mutex::new((next, 0));
    let inbox = Mutex::new(Inbox { next: 0, early: BTreeMap::new(), take, error: None });
    let done = Arc::new(AtomicBool::new(false));
    // Items that come after a failed one are never handed over, so no lane starts another.
    let failed = AtomicBool::new(false);

    let numbered = || {
        let (next, count) = &mut *queue.lock().expect("no lane panics");
        let Some(item) = ready!(next()) else { return Poll::Ready(None) };
        *count += 1;
        Poll::Ready(Some((*count - 1, item)))
    };
    let serve = |worker: &mut W| {
        while !done.load(Relaxed) && !failed.load(Relaxed) && !interrupt() {
            let (index, item) = match numbered() {
                Poll::Ready(Some(item)) => item,
                Poll::Ready(None) => break,
                Poll::Pending => {
                    thread::sleep(PAUSE);
                    continue;
                }
            };
            let (unwanted, interrupt, started) = (done.clone(), interrupt.clone(), Instant::now());
            let stop: Stop = Arc::new(move || {
                interrupt() || unwanted.load(Relaxed) && started.elapsed() > GRACE
            });
            let result = work(worker, item, &stop);
            failed.fetch_or(result.is_err(), Relaxed);
            inbox.lock().expect("no lane panics").deliver(index, result, &done);
        }
    };
    thread::scope(|scope| {
        for worker in workers {
            scope.spawn(|| serve(worker));
        }
    });
    match inbox.into_inner().expect("no lane panics").error {
        None | Some(Error::Interrupted) => Ok(()),
        Some(error) => Err(error),
    }
}

impl<R, F: FnMut(R) -> ControlFlow<()>> Inbox<R, F> {
    fn deliver(&mut self, index: usize, result: Result<R, Error>, done: &AtomicBool) {
        self.early.insert(index, result);
        while !done.load(Relaxed)
            && let Some(result) = self.early.remove(&self.next)
        {
            self.next += 1;
            match result {
                Ok(result) => done.store((self.take)(result).is_break(), Relaxed),
                Err(error) => {
                    self.error = Some(error);
                    done.store(true, Relaxed);
                }
            }
        }
    }
}
