//! The table of data that each puzzle's module fills in.
//!
//! This module, `puzzle` and `layout` import each other, since their types are mutually recursive:
//! a board knows its puzzle, a puzzle is a handle on its table, and the table's functions take
//! boards.

use crate::{
    Layout,
    backends::Fast,
    drawn::FastDrawn,
    generate::{Aim, Recipe},
    images::Symmetry,
    planted::Fault,
    shape::Shape,
};
use gridproof_reference::{
    ParseError,
    search::{Event, Game, Search},
};
use std::time::Duration;

pub(crate) struct Definition {
    pub name: &'static str,
    /// The problem's number at its judge.
    pub number: &'static str,
    pub about: &'static str,
    pub time_limit: Duration,
    pub shape: Shape,
    pub print: fn(&Layout) -> String,
    pub parse: fn(&str) -> Result<Layout, ParseError>,
    /// The answer, and a bit for each of `events` that the search met.
    pub rules: fn(&Layout) -> (i32, u64),
    pub events: &'static [Event],
    /// How many states that search reaches.
    pub states: fn(&Layout) -> usize,
    pub fast: Fast,
    /// `None` if `fast` has no thresholds.
    pub drawn: Option<FastDrawn>,
    /// `None` if not even a reflection keeps the answer.
    pub symmetry: Option<Symmetry>,
    pub mirrors: &'static [Mirror],
    pub faults: &'static [Fault],
    /// The planted faults' solver with every switch off.
    pub faultless: fn(&Layout) -> i32,
    pub recipes: &'static [Recipe],
    pub aims: &'static [Aim],
    /// Boards built to be the largest and the slowest, with their names.
    pub extremes: fn() -> Vec<(&'static str, Layout)>,
    /// How many boards a bare `exhaust` takes on.
    pub exhaust_budget: u64,
}

/// A mirror of a blog post, which should be right.
pub(crate) struct Mirror {
    pub name: &'static str,
    pub about: &'static str,
    /// Unless it is named, it runs on one case in this many.
    pub one_in: u64,
    pub solve: fn(&Layout) -> i32,
}

/// The [`Mirror::one_in`] of a mirror that takes exponential time, and of one that does not. A
/// million cases give them 5,000 and 200,000.
pub(crate) const EXPONENTIAL: u64 = 200;
pub(crate) const POLYNOMIAL: u64 = 5;

/// Runs `rules`, for [`Definition::rules`].
pub(crate) fn run_rules<G: Game>(game: &G) -> (i32, u64) {
    let search = Search::new(game);
    (
        search.answer(),
        G::EVENTS.iter().rev().fold(0, |bits, &event| bits << 1 | u64::from(search.met(event))),
    )
}

/// A length from `fast` as the judge expects it, where -1 stands for none.
pub(crate) fn or_minus_one(length: Option<u32>) -> i32 {
    length.map_or(-1, |length| length as i32)
}
