//! Remembers the inputs that have run, so that none runs twice.

use std::sync::{Condvar, Mutex};

use rustc_hash::FxHashSet;

/// Inputs are made side by side, and admitted in the order of their tickets. So of two equal
/// inputs it is always the earlier that runs, whichever thread is faster.
#[derive(Default)]
pub(super) struct Seen {
    admitted: Mutex<Admitted>,
    turn_changed: Condvar,
}

#[derive(Default)]
struct Admitted {
    next_ticket: u64,
    fingerprints: FxHashSet<u64>,
}

/// One input's place in the order of admission. Tickets must be numbered from 0, with no gap.
pub(super) struct Ticket<'a> {
    seen: &'a Seen,
    number: Option<u64>,
}

impl Seen {
    pub fn ticket(&self, number: u64) -> Ticket<'_> {
        Ticket { seen: self, number: Some(number) }
    }
}

impl Ticket<'_> {
    /// Waits for the earlier tickets, and says whether the input is new.
    pub fn admit(mut self, fingerprint: u64) -> bool {
        self.pass(Some(fingerprint))
    }

    fn pass(&mut self, fingerprint: Option<u64>) -> bool {
        let Some(number) = self.number.take() else { return false };
        let admitted = self.seen.admitted.lock().expect("no thread panics");
        let mut admitted = (self.seen.turn_changed)
            .wait_while(admitted, |admitted| admitted.next_ticket != number)
            .expect("no thread panics");
        admitted.next_ticket += 1;
        self.seen.turn_changed.notify_all();
        fingerprint.is_some_and(|fingerprint| admitted.fingerprints.insert(fingerprint))
    }
}

/// A ticket that is not used must not hold up the later ones.
impl Drop for Ticket<'_> {
    fn drop(&mut self) {
        self.pass(None);
    }
}

pub(crate) fn fingerprint(text: &str) -> u64 {
    xxhash_rust::xxh3::xxh3_64(text.as_bytes())
}
