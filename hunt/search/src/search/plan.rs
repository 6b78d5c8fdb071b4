//! Which cases a search has, and their order for a program that is quick.
//!
//! ```text
//! cached, samples, other prepared cases | generated, generated, generated, ...
//!                                                    ^ between them, once a few have run:
//!                                                      the extremes, then the sanitizer pass
//! ```
//!
//! A process is slow, so the cases most likely to break it go first. The extremes wait a moment,
//! since each can take seconds and a small wrong answer is the better finding. This order depends
//! on the settings alone, never on the program or the clock.

use std::{
    collections::VecDeque,
    task::{Poll, ready},
};

use super::Summary;

/// The generated cases that run before the first extreme one.
const HEAD_START: u64 = 16;
/// From then on, one waiting case runs after each so many generated ones.
const WAITING_EVERY: u64 = 2;
/// A sanitizer is slow to start, so it sees one generated case in so many.
const SANITIZE_EVERY: u64 = 17;

/// Why a case is in the plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// It broke the program before.
    Cached,
    /// A sample, or the one case that the user gave.
    Sample,
    /// It is known to catch mistakes.
    Prepared,
    /// It is among the largest or the slowest.
    Extreme,
    Generated,
}

impl Purpose {
    /// Whether no pass may be given without it, however short the time.
    pub fn is_required(self) -> bool {
        matches!(self, Self::Cached | Self::Sample)
    }
}

/// One run to make.
#[derive(Clone)]
pub(crate) struct Step<S> {
    pub source: S,
    pub purpose: Purpose,
    /// Generated cases of one class tend to cost a program much the same.
    pub class: i64,
    /// Whether it repeats an earlier step, with the sanitizer build.
    pub sanitized: bool,
    /// Its place in the plan, from 1. A repeat has that of the step that it repeats.
    pub number: u64,
}

impl<S: Clone> Step<S> {
    pub fn new(source: S, purpose: Purpose) -> Self {
        Self { source, purpose, class: 0, sanitized: false, number: 0 }
    }

    pub fn generated(source: S, class: i64) -> Self {
        Self { class, ..Self::new(source, Purpose::Generated) }
    }

    fn under_sanitizers(&self) -> Self {
        Self { sanitized: true, ..self.clone() }
    }
}

/// The generated cases of a plan. It is asked under a lock, so it leaves the work of making a case
/// to [`Problem::case`](super::Problem::case) or to a thread of its own.
pub(crate) trait Generated<S>: Send {
    /// `Pending` waits for a case that is running to end.
    fn next(&mut self) -> Poll<Option<Step<S>>>;

    /// Is called once for each step that `next` gave, though not in order. There is no summary of a case
    /// that was left out or put off.
    fn learn(&mut self, _source: &S, _summary: Option<&Summary>) {}
}

impl<S, I: Iterator<Item = Step<S>> + Send> Generated<S> for I {
    fn next(&mut self) -> Poll<Option<Step<S>>> {
        Poll::Ready(Iterator::next(self))
    }
}

pub(crate) struct Plan<S> {
    opening: VecDeque<Step<S>>,
    waiting: VecDeque<Step<S>>,
    pub(super) generated: Box<dyn Generated<S>>,
    /// How many steps are not generated ones, nor repeats.
    pub(super) prepared: u64,
    pub(super) sanitize: bool,
    due: Option<Step<S>>,
    given: u64,
    given_generated: u64,
}

impl<S: Clone> Plan<S> {
    /// The required steps must come first in `prepared`.
    pub fn new(prepared: Vec<Step<S>>, generated: impl Generated<S> + 'static) -> Self {
        let count = prepared.len() as u64;
        let (waiting, opening) =
            prepared.into_iter().partition(|step| step.purpose == Purpose::Extreme);
        Self {
            opening,
            waiting,
            generated: Box::new(generated),
            prepared: count,
            sanitize: false,
            due: None,
            given: 0,
            given_generated: 0,
        }
    }

    pub(super) fn has_required(&self) -> bool {
        self.opening.front().is_some_and(|step| step.purpose.is_required())
    }

    pub fn next(&mut self) -> Poll<Option<Step<S>>> {
        let Some(mut step) = ready!(self.pick()) else { return Poll::Ready(None) };
        if step.sanitized {
            return Poll::Ready(Some(step));
        }
        self.given += 1;
        step.number = self.given;
        if step.purpose == Purpose::Generated {
            self.given_generated += 1;
            let count = self.given_generated;
            if count >= HEAD_START && count.is_multiple_of(WAITING_EVERY) {
                self.due = self.waiting.pop_front();
            }
            if self.sanitize && count.is_multiple_of(SANITIZE_EVERY) && self.due.is_none() {
                self.due = Some(step.under_sanitizers());
            }
        } else if self.sanitize {
            self.waiting.push_back(step.under_sanitizers());
        }
        Poll::Ready(Some(step))
    }

    fn pick(&mut self) -> Poll<Option<Step<S>>> {
        if let Some(step) = self.due.take().or_else(|| self.opening.pop_front()) {
            return Poll::Ready(Some(step));
        }
        Poll::Ready(ready!(self.generated.next()).or_else(|| self.waiting.pop_front()))
    }
}
