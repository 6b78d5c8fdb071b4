//! What names an input of a folder's problem in a plan.

use std::{
    path::Path,
    sync::{Arc, OnceLock},
};

use super::inputs::FixedInput;

/// A longer input is not edited: it is slow to run, and one edit changes little of it.
const MOST_BYTES: usize = 1024;

/// What names an input.
#[derive(Clone)]
pub(crate) enum Source {
    /// The user gave it.
    Given(Arc<str>),
    /// It broke this program in an earlier hunt.
    Cached(Arc<Path>),
    Fixed(FixedInput),
    /// By its index.
    Generated(u64),
    /// The spec's edit of an earlier input, by the number that it is drawn from.
    Edited {
        base: Arc<str>,
        index: u64,
    },
    /// One of the spec's largest inputs, where those are too large for the reference.
    AtTheLimits(u64),
    /// One of the three above, in a hunt that has a spec.
    Steered(Arc<Steered>),
}

/// A case that later ones may be edits of.
pub(crate) struct Steered {
    pub(super) source: Source,
    /// How many steps the steering gave before this one.
    pub(super) place: u64,
    pub(super) text: OnceLock<Arc<str>>,
}

impl Steered {
    /// Keeps the input, once it has been made, for later cases to be edits of.
    pub(super) fn note(&self, text: &Arc<str>) {
        if text.len() <= MOST_BYTES {
            self.text.get_or_init(|| text.clone());
        }
    }
}
