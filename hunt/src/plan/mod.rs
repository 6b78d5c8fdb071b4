//! Which boards a hunt sends, and in which order.
//!
//! ```text
//! cached, samples, covering set, regressions | generated, generated, generated, ...
//!                                                       ^ between them, once a few have run:
//!                                                         the extremes, then the sanitizer pass
//! ```
//!
//! A process is slow, so the boards most likely to break it go first. The extremes wait a moment,
//! since each can take seconds and a small wrong answer is the better finding. The order depends on
//! the settings alone, never on the program or the clock.

mod screen;

use std::{collections::VecDeque, iter};

use gridproof_oracle_tests::{
    Layout, Puzzle,
    engine::{Solver, Stored},
};

use crate::{Error, Hunt, Origin};
use screen::Screen;
pub(crate) use screen::fingerprint;

/// The generated boards that run before the first extreme one.
const HEAD_START: u64 = 16;
/// From then on, one waiting board runs after each so many generated ones.
const WAITING_EVERY: u64 = 2;
/// A sanitizer is slow to start, so it sees one generated board in so many.
const SANITIZE_EVERY: u64 = 17;
/// The boards that the covering set is chosen from.
const COVER_POOL: u64 = 500;

/// One run to make.
#[derive(Clone, Debug)]
pub(crate) struct Step {
    pub board: Layout,
    pub origin: Origin,
    /// Whether it is a run of the sanitizer build.
    pub sanitized: bool,
    /// How many boards the generator had made when this one was picked.
    pub drawn: u64,
}

impl Step {
    fn new(board: Layout, origin: Origin) -> Self {
        Self { board, origin, sanitized: false, drawn: 0 }
    }

    fn under_sanitizers(&self) -> Self {
        Self { sanitized: true, ..self.clone() }
    }
}

pub(crate) type Steps = Box<dyn Iterator<Item = Step> + Send>;

/// The steps of `hunt`. `faults` are those that it may know of.
pub(crate) fn steps(
    hunt: &Hunt,
    faults: Vec<Solver<Puzzle>>,
    cached: Vec<Layout>,
    sanitize: bool,
) -> Result<Steps, Error> {
    let (puzzle, size) = (hunt.puzzle, hunt.size);
    if let Some(board) = &hunt.board {
        let step = Step::new(board.clone(), Origin::Given);
        let again = sanitize.then(|| step.under_sanitizers());
        return Ok(Box::new(iter::once(step).chain(again)));
    }
    let mut generated = Screen::new(hunt.generator()?, puzzle, faults.clone())
        .take(hunt.cases.map_or(usize::MAX, |cases| cases.try_into().unwrap_or(usize::MAX)));

    let fits = move |step: &Step| size.is_none_or(|size| step.board.size() == size);
    // A regression board is there because of some fault, perhaps a hidden one.
    let regressions = if hunt.hidden.is_empty() { puzzle.regressions() } else { Vec::new() };
    let cover = iter::once_with(move || puzzle.cover(&faults, COVER_POOL)).flatten();
    let mut opening = (cached.into_iter().map(|board| Step::new(board, Origin::Cached)))
        .chain(puzzle.samples().into_iter().map(stored))
        .chain(cover.map(|board| Step::new(board, Origin::Cover)))
        .chain(regressions.into_iter().map(stored))
        .filter(fits);

    let extremes = puzzle.extremes().into_iter();
    let extremes = extremes.map(|(name, board)| Step::new(board, Origin::Extreme(name)));
    let mut waiting: VecDeque<Step> = extremes.filter(fits).collect();
    let (mut count, mut due) = (0, None);
    Ok(Box::new(iter::from_fn(move || {
        if let Some(step) = due.take() {
            return Some(step);
        }
        if let Some(step) = opening.next() {
            waiting.extend(sanitize.then(|| step.under_sanitizers()));
            return Some(step);
        }
        let mut next_waiting = || {
            let step = waiting.pop_front()?;
            waiting.extend((sanitize && !step.sanitized).then(|| step.under_sanitizers()));
            Some(step)
        };
        let Some(step) = generated.next() else { return next_waiting() };
        count += 1;
        if count >= HEAD_START && count % WAITING_EVERY == 0 {
            due = next_waiting();
        }
        if count % SANITIZE_EVERY == 0 && sanitize && due.is_none() {
            due = Some(step.under_sanitizers());
        }
        Some(step)
    })))
}

fn stored(stored: Stored<Puzzle>) -> Step {
    Step::new(stored.case, Origin::Stored(stored.name))
}
