//! Noticing a call that lasts.

use super::{Call, Heartbeat};
use std::{
    sync::{Arc, atomic::Ordering::Relaxed},
    time::{Duration, Instant},
};

/// Another thread's view of one worker.
pub(crate) struct Watchdog {
    heartbeat: Arc<Heartbeat>,
    /// The call that the worker was in at the last look, and for how long it had been.
    seen: Option<(Call, u64)>,
    lasted: Duration,
    looked: Instant,
}

impl Watchdog {
    pub(super) fn new(heartbeat: Arc<Heartbeat>) -> Self {
        Self { heartbeat, seen: None, lasted: Duration::ZERO, looked: Instant::now() }
    }

    /// How often to look.
    pub(crate) fn period(timeout: Duration) -> Duration {
        (timeout / 4).clamp(Duration::from_micros(100), Duration::from_millis(50))
    }

    pub(crate) fn abandon(&self) {
        self.heartbeat.abandoned.store(true, Relaxed);
    }

    /// The call that has passed `timeout`, once. The thread is abandoned.
    pub(crate) fn hung(&mut self, timeout: Duration) -> Option<Call> {
        // A long gap means that the whole process was stopped, which is not the solver's doing.
        let gap = self.looked.elapsed().min(4 * Self::period(timeout));
        self.looked = Instant::now();
        let current = self.heartbeat.current_call();
        if current != self.seen {
            self.seen = current;
            self.lasted = Duration::ZERO;
            return None;
        }
        let (call, _) = current?;
        self.lasted += gap;
        (self.lasted >= timeout && !self.heartbeat.abandoned.swap(true, Relaxed)).then_some(call)
    }
}
