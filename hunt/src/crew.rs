//! Runs cases on all cores, and hands over the results in order, so that what a hunt reports does
//! not depend on which core was faster.

use std::{
    collections::BTreeMap,
    io,
    ops::ControlFlow,
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    thread,
    time::{Duration, Instant},
};

use crate::{run::Program, run::Runner, run::Stop};

/// A run that is no longer needed gets this long to finish, since ending it may cost a worker.
const GRACE: Duration = Duration::from_millis(250);

pub(crate) struct Crew {
    runners: Vec<Runner>,
    pub interrupt: Stop,
}

/// The results that are in but not yet handed over.
struct Inbox<R, F> {
    next: usize,
    early: BTreeMap<usize, io::Result<R>>,
    take: F,
    error: Option<io::Error>,
}

impl Crew {
    pub fn new(program: &Arc<Program>, jobs: usize, interrupt: Stop) -> io::Result<Self> {
        let runners = (0..jobs).map(|_| Runner::new(program.clone())).collect::<io::Result<_>>()?;
        Ok(Self { runners, interrupt })
    }

    /// A runner for a job that is not worth sharing out.
    pub fn one(&mut self) -> &mut Runner {
        &mut self.runners[0]
    }

    /// Calls `work` on the items in parallel, and `take` on the results in the items' order, until
    /// `take` breaks, the items run out or the hunt is interrupted.
    pub fn in_order<T: Send, R: Send>(
        &mut self,
        items: impl Iterator<Item = T> + Send,
        work: impl Fn(&mut Runner, T, &Stop) -> io::Result<R> + Sync,
        take: impl FnMut(R) -> ControlFlow<()> + Send,
    ) -> io::Result<()> {
        let items = Mutex::new(items.fuse().enumerate());
        let inbox = Mutex::new(Inbox { next: 0, early: BTreeMap::new(), take, error: None });
        let done = Arc::new(AtomicBool::new(false));
        let interrupt = &self.interrupt;

        let serve = |runner: &mut Runner| {
            while !done.load(Relaxed) && !interrupt() {
                let Some((index, item)) = items.lock().expect("no lane panics").next() else {
                    break;
                };
                let (unwanted, interrupt, started) =
                    (done.clone(), interrupt.clone(), Instant::now());
                let stop: Stop = Arc::new(move || {
                    interrupt() || unwanted.load(Relaxed) && started.elapsed() > GRACE
                });
                let result = work(runner, item, &stop);
                inbox.lock().expect("no lane panics").deliver(index, result, &done);
            }
        };
        thread::scope(|scope| {
            for runner in &mut self.runners {
                scope.spawn(|| serve(runner));
            }
        });
        inbox.into_inner().expect("no lane panics").error.map_or(Ok(()), Err)
    }
}

impl<R, F: FnMut(R) -> ControlFlow<()>> Inbox<R, F> {
    fn deliver(&mut self, index: usize, result: io::Result<R>, done: &AtomicBool) {
        self.early.insert(index, result);
        while !done.load(Relaxed)
            && let Some(result) = self.early.remove(&self.next)
        {
            self.next += 1;
            let flow = result.map(&mut self.take).map_err(|error| self.error = Some(error));
            done.store(flow != Ok(ControlFlow::Continue(())), Relaxed);
        }
    }
}
