//! Remembers the inputs that have run, so that none runs twice.

use std::sync::{
    Condvar, Mutex, MutexGuard,
    atomic::{AtomicU64, Ordering::Relaxed},
};

use rustc_hash::FxHashSet;

use super::pool::Delivery;

/// Inputs are made on many threads. With [`Delivery::InOrder`] they are admitted in the order of
/// their tickets, so of two equal inputs it is the earlier that runs, whichever thread is faster.
#[derive(Default)]
pub(super) struct Seen {
    /// How many tickets have been given a place.
    places: AtomicU64,
    admitted: Mutex<Admitted>,
    turn_changed: Condvar,
}

#[derive(Default)]
struct Admitted {
    next_place: u64,
    fingerprints: FxHashSet<u64>,
}

/// The right to have one input admitted.
pub(super) struct Ticket<'a> {
    seen: &'a Seen,
    /// Its place in the order of admission. With none it waits for no other ticket.
    place: Option<u64>,
}

impl Seen {
    pub fn ticket(&self, delivery: Delivery) -> Ticket<'_> {
        let place = (delivery == Delivery::InOrder).then(|| self.places.fetch_add(1, Relaxed));
        Ticket { seen: self, place }
    }
}

impl<'a> Ticket<'a> {
    /// Says whether the input is new.
    pub fn admit(mut self, fingerprint: u64) -> bool {
        self.take_turn().fingerprints.insert(fingerprint)
    }

    /// Waits for the earlier tickets, and lets the next one follow.
    fn take_turn(&mut self) -> MutexGuard<'a, Admitted> {
        let admitted = self.seen.admitted.lock().expect("no thread panics");
        let Some(place) = self.place.take() else { return admitted };
        let mut admitted = (self.seen.turn_changed)
            .wait_while(admitted, |admitted| admitted.next_place != place)
            .expect("no thread panics");
        admitted.next_place += 1;
        self.seen.turn_changed.notify_all();
        admitted
    }
}

/// A ticket that is not used must not hold up the later ones.
impl Drop for Ticket<'_> {
    fn drop(&mut self) {
        if self.place.is_some() {
            drop(self.take_turn());
        }
    }
}

pub(crate) fn fingerprint(text: &str) -> u64 {
    xxhash_rust::xxh3::xxh3_64(text.as_bytes())
}
