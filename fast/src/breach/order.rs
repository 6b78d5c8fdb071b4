//! The order in which a sweep takes the rows of tiles, or the columns: upstream first.
//!
//! ```text
//! lane    0   1   2 | 3   4      The bar is the centre. The lanes beyond it come first, so
//! leads   >   >   > | <   <      that the move from lane 3 into lane 2 is downstream too.
//! place   2   3   4 | 1   0
//! ```
//!
//! A board has at most 63 lanes each way, so a set of places is one word.

use super::large::SIDE;

/// The place of the lanes just off the board. No sweep goes there.
const NOWHERE: u8 = 63;

/// A set of places.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Places(u64);

impl Places {
    /// Every place that a sweep can go to.
    pub const EVERYWHERE: Self = Self(!(1 << NOWHERE));

    #[inline(always)]
    pub fn add_if(&mut self, wanted: bool, place: u8) {
        self.0 |= u64::from(wanted) << place;
    }

    #[inline(always)]
    pub fn add_all(&mut self, others: Self) {
        self.0 |= others.0;
    }

    /// Whether a sweep has none of these to go to.
    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0 & Self::EVERYWHERE.0 == 0
    }

    /// How many of these a sweep has to go to.
    #[inline(always)]
    pub fn len(self) -> usize {
        (self.0 & Self::EVERYWHERE.0).count_ones() as usize
    }

    /// Takes the first of these that is still `ahead`, and moves on past it.
    #[inline(always)]
    pub fn take(&mut self, ahead: &mut Self) -> Option<u8> {
        let place = std::num::NonZero::new(self.0 & ahead.0)?.trailing_zeros();
        self.0 &= !(1 << place);
        ahead.0 &= !1 << place;
        Some(place as u8)
    }
}

/// A row or a column of tiles.
#[derive(Clone, Copy, Default)]
pub(super) struct Lane {
    /// What it adds to the index of a tile's first word.
    pub offset: u32,
    /// How many lanes lie above it, or to its left.
    pub number: u8,
    /// Whether the centre lies towards higher rows or columns.
    pub forward: bool,
    /// The places of the lanes on either side.
    pub before: u8,
    pub after: u8,
}

pub(super) struct Order {
    /// By place.
    pub lanes: [Lane; 64],
    /// The place of the lane in which the search starts.
    pub first: u8,
    /// The first row or column beyond the centre.
    beyond: usize,
}

impl Order {
    /// For `count` lanes, `stride` words apart, and a search `from` one row or column `to` another.
    /// The centre is at the far side of `to`'s lane, so the direct way there is all downstream.
    #[inline(always)]
    pub fn new(count: usize, stride: usize, from: usize, to: usize) -> Self {
        let centre = to / SIDE + usize::from(from <= to);
        let place = |lane: usize| match lane {
            _ if lane >= count => NOWHERE,
            _ if lane >= centre => (count - 1 - lane) as u8,
            _ => (count - centre + lane) as u8,
        };
        let mut lanes = [Lane::default(); 64];
        for lane in 0..count {
            lanes[usize::from(place(lane))] = Lane {
                offset: (stride * lane) as u32,
                number: lane as u8,
                forward: lane < centre,
                before: place(lane.wrapping_sub(1)),
                after: place(lane + 1),
            };
        }
        Self { lanes, first: place(from / SIDE), beyond: SIDE * centre }
    }

    /// How far a row or column is from the centre's.
    #[inline(always)]
    pub fn to_centre(&self, line: usize) -> usize {
        (line + 1).abs_diff(self.beyond)
    }
}
