//! The numbers that choose among the searches. They change the time taken, and never an answer.

use super::memory::PAGE;
use super::window::CENTRE;
use crate::{Pick, cells};

/// Which search starts, and when it hands over to the next.
#[derive(Clone, Copy, Debug)]
pub struct Thresholds {
    /// A board with no side longer than this goes to `small`.
    pub(super) small_side: usize,
    /// A board of so many bytes has its pages mapped in one call.
    pub(super) mapped_bytes: usize,
    /// The direct way is tried if start and exit are so many rows apart, and so many columns.
    pub(super) direct_span: usize,
    /// The fewest visits between two counts of the cells that the sweeps have reached.
    pub(super) visits_per_count: usize,
    /// Sweeps go on while they have gained this many cells for each visit to a tile, on top of
    /// `worth_a_sweep`.
    pub(super) worth_a_visit: usize,
    /// The cells that sweeps must have gained for each sweep, on top of `worth_a_visit`.
    pub(super) worth_a_sweep: usize,
    /// The steps of a leap, from 1 to [`CENTRE`].
    pub(super) leap: usize,
    /// A front of up to so many cells is walked.
    pub(super) narrow: usize,
    /// A walk goes on up to so many cells: at least `narrow`, and at most 50, to fit its queue.
    pub(super) widest: u8,
}

impl Thresholds {
    pub(super) const SHIPPED: Self = Self {
        // As many as stay in registers.
        small_side: cells::SIDE,
        // Below this the allocator has mapped memory at hand, as a rule.
        mapped_bytes: 16 * PAGE,
        // Four tiles, so that a diagonal is a small part of the tiles between the ends.
        direct_span: 64,
        // A count reads a whole plane, so each waits until the visits have cost more than that.
        visits_per_count: 32,
        worth_a_visit: 6,
        // The processor cannot overlap a sweep with the next.
        worth_a_sweep: 24,
        // As many as stay within a window.
        leap: CENTRE,
        narrow: 3,
        // More than `narrow`, or walks and leaps would take turns at every fork.
        widest: 6,
    };

    /// Thresholds that send small boards through every search and every hand-over, early and late.
    pub fn draw(pick: Pick) -> Self {
        let narrow = pick("narrow", &[0, 1, 3, 3, 12, 24]);
        Self {
            small_side: pick("small_side", &[0, 4]),
            mapped_bytes: pick("mapped_bytes", &[PAGE, 16 * PAGE]),
            direct_span: pick("direct_span", &[0, 4, 64, 64]),
            visits_per_count: pick("visits_per_count", &[1, 1, 1, 2, 3, 5, 10, 32]),
            // No visit gains 1,024 cells, so with that the sweeps give up at the first count.
            worth_a_visit: pick("worth_a_visit", &[1, 6, 32, 1024, 1024, 1024]),
            worth_a_sweep: pick("worth_a_sweep", &[0, 24, 256]),
            leap: pick("leap", &[1, 2, 3, 5, CENTRE, CENTRE, CENTRE, CENTRE]),
            narrow,
            widest: pick("widest", &[narrow, narrow + 1, 2 * narrow]) as u8,
        }
    }
}
