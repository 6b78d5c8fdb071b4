//! A build that the caller does not wait for.

use std::{
    fmt,
    sync::{
        Arc, Mutex, OnceLock, PoisonError,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    thread::{self, JoinHandle},
    time::Duration,
};

use crate::{Error, Stop};

type Make<T> = Box<dyn FnOnce(&Stop) -> Result<T, Error> + Send>;

/// How often a waiting thread checks whether the work has ended, or it should stop.
const TICK: Duration = Duration::from_millis(5);

/// A value that is made on a thread of its own. Dropping it cancels the work.
pub struct Background<T> {
    make: Mutex<Option<Make<T>>>,
    thread: OnceLock<JoinHandle<()>>,
    product: Arc<OnceLock<Result<T, Error>>>,
    is_dropped: Arc<AtomicBool>,
}

impl<T: Send + Sync + 'static> Background<T> {
    /// Nothing happens until [`start`](Self::start) or [`wait`](Self::wait).
    pub fn new(make: impl FnOnce(&Stop) -> Result<T, Error> + Send + 'static) -> Self {
        Self {
            make: Mutex::new(Some(Box::new(make))),
            thread: OnceLock::new(),
            product: Arc::default(),
            is_dropped: Arc::default(),
        }
    }

    pub fn start(&self) {
        let Some(make) = self.make.lock().unwrap_or_else(PoisonError::into_inner).take() else {
            return;
        };
        let product = self.product.clone();
        let is_dropped = self.is_dropped.clone();
        let stop: Stop = Arc::new(move || is_dropped.load(Relaxed));
        let _ = self.thread.set(thread::spawn(move || drop(product.set(make(&stop)))));
    }

    /// The result, if the work has ended.
    pub fn get(&self) -> Option<&Result<T, Error>> {
        self.product.get()
    }

    /// The result, or `None` if `stop` came first.
    pub fn wait(&self, stop: &Stop) -> Option<&Result<T, Error>> {
        while self.get().is_none() && !stop() {
            self.start();
            thread::sleep(TICK);
        }
        self.get()
    }
}

impl<T> Drop for Background<T> {
    fn drop(&mut self) {
        self.is_dropped.store(true, Relaxed);
        if let Some(thread) = self.thread.take() {
            let _ = thread.join();
        }
    }
}

impl<T> fmt::Debug for Background<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Background").finish_non_exhaustive()
    }
}
