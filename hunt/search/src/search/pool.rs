//! Does work on all cores, and hands over one result at a time.

use std::{
    collections::BTreeMap,
    num::NonZero,
    ops::ControlFlow,
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    thread,
    time::{Duration, Instant},
};

use crate::{Error, run::Stop};

/// A run whose result is no longer needed gets this long to finish, since killing it may also kill
/// a worker process that later cases could have reused.
const GRACE: Duration = Duration::from_millis(250);

pub(crate) fn all_cores() -> NonZero<usize> {
    thread::available_parallelism().unwrap_or(NonZero::<usize>::MIN)
}

/// The order in which results are handed over.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Delivery {
    /// In the items' order, so that what a search reports does not depend on which core was faster.
    InOrder,
    /// Each as soon as it is ready, so that a slow item holds up no other.
    AsFinished,
}

/// The threads that a search may use.
#[derive(Clone, Copy)]
pub(crate) struct Pool<'a> {
    pub jobs: usize,
    pub interrupt: &'a Stop,
}

impl Pool<'_> {
    /// Calls `work` on the items in parallel, and `take` on the results in the items' order, until
    /// `take` breaks, the items run out or the search is interrupted. Says whether `take` broke.
    pub fn in_order<T: Send, R: Send>(
        self,
        items: impl Iterator<Item = T> + Send,
        work: impl Fn(T, &Stop) -> Result<R, Error> + Sync,
        take: impl FnMut(R) -> ControlFlow<()> + Send,
    ) -> Result<ControlFlow<()>, Error> {
        self.run(Delivery::InOrder, items, work, take)
    }

    /// As [`Self::in_order`], with either kind of delivery.
    pub(super) fn run<T: Send, R: Send>(
        self,
        delivery: Delivery,
        items: impl Iterator<Item = T> + Send,
        work: impl Fn(T, &Stop) -> Result<R, Error> + Sync,
        take: impl FnMut(R) -> ControlFlow<()> + Send,
    ) -> Result<ControlFlow<()>, Error> {
        let items = Mutex::new(items.fuse().enumerate());
        let buffer =
            Mutex::new(ReorderBuffer { next: 0, early: BTreeMap::new(), take, error: None });
        let done = Arc::new(AtomicBool::new(false));
        // No result is handed over after an error, so no thread starts another item once one errs.
        let failed = AtomicBool::new(false);

        let serve = || {
            while !done.load(Relaxed) && !failed.load(Relaxed) && !(self.interrupt)() {
                let Some((index, item)) = items.lock().expect("no thread panics").next() else {
                    break;
                };
                let result = work(item, &self.stop_when(done.clone()));
                failed.fetch_or(result.is_err(), Relaxed);
                let mut buffer = buffer.lock().expect("no thread panics");
                let place = match (delivery, &result) {
                    (Delivery::InOrder, _) => index,
                    // Another thread may yet say which case the interruption cut off.
                    (Delivery::AsFinished, Err(Error::Interrupted)) => break,
                    (Delivery::AsFinished, _) => buffer.next,
                };
                buffer.deliver(place, result, &done);
            }
        };
        thread::scope(|scope| {
            for _ in 1..self.jobs {
                scope.spawn(serve);
            }
            serve();
        });
        match buffer.into_inner().expect("no thread panics").error {
            None if done.load(Relaxed) => Ok(ControlFlow::Break(())),
            None | Some(Error::Interrupted) => Ok(ControlFlow::Continue(())),
            Some(error) => Err(error),
        }
    }

    /// The `Stop` for a run that starts now. It fires on an interrupt, or once `unwanted` is set
    /// and the run has had its [`GRACE`].
    fn stop_when(self, unwanted: Arc<AtomicBool>) -> Stop {
        let interrupt = self.interrupt.clone();
        let started = Instant::now();
        Arc::new(move || interrupt() || unwanted.load(Relaxed) && started.elapsed() > GRACE)
    }
}

/// Holds the results that arrive out of order, until all earlier ones have been handed to `take`.
struct ReorderBuffer<R, F> {
    next: usize,
    early: BTreeMap<usize, Result<R, Error>>,
    take: F,
    error: Option<Error>,
}

impl<R, F: FnMut(R) -> ControlFlow<()>> ReorderBuffer<R, F> {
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

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;

    #[test]
    fn in_the_order_of_finishing_a_slow_item_holds_up_no_result() {
        let interrupt: Stop = Arc::new(|| false);
        let pool = Pool { jobs: 2, interrupt: &interrupt };
        let (release, released) = mpsc::channel();
        let released = Mutex::new(released);
        let work = |item, _: &Stop| {
            if item == 0 {
                let _ = released.lock().unwrap().recv_timeout(Duration::from_secs(20));
            }
            Ok(item)
        };
        let mut taken = Vec::new();
        let ending = pool.run(Delivery::AsFinished, 0..4, work, |item| {
            taken.push(item);
            if item == 3 {
                release.send(()).unwrap();
            }
            ControlFlow::Continue(())
        });
        assert!(ending.unwrap().is_continue());
        assert_eq!(taken, [1, 2, 3, 0]);
    }
}
