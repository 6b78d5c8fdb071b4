//! Which cases a search has, and the order in which they come up.

use std::collections::VecDeque;

use super::{Cases, Scale};

/// The generated cases that come before the first extreme one. An extreme case can take seconds,
/// and a small wrong answer is the better finding.
const HEAD_START: u64 = 16;

/// Why a case is in the plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// The user gave this one case.
    Given,
    /// It broke the program before.
    Cached,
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
        matches!(self, Self::Given | Self::Cached | Self::Sample)
    }
}

/// A case that is yet to be made.
#[derive(Clone)]
pub(crate) struct Step<S> {
    pub source: S,
    pub purpose: Purpose,
    pub scale: Scale,
    /// Whether the sanitizers must see it. Of the other cases they see as many as there is time for.
    pub needs_sanitizers: bool,
    /// If the case has run, and comes again for the sanitizers, its number.
    pub sanitizes: Option<u64>,
}

impl<S> Step<S> {
    pub fn new(source: S, purpose: Purpose, scale: Scale) -> Self {
        let needs_sanitizers = purpose != Purpose::Generated;
        Self { source, purpose, scale, needs_sanitizers, sanitizes: None }
    }
}

/// An endless supply of generated cases. It is asked under a lock, so it should leave the work of
/// making a case to [`Cases::make`].
pub(crate) trait Generated<P: Cases>: Send {
    fn next(&mut self) -> Step<P::Source>;

    /// Learns the true scale of a step. With it comes the case and the name of its right answer, if
    /// the case is small and has one.
    fn learn(&mut self, _step: &Step<P::Source>, _answered: Option<(&P::Case, &str)>) {}
}

pub(crate) struct Plan<'a, P: Cases> {
    required: VecDeque<Step<P::Source>>,
    prepared: VecDeque<Step<P::Source>>,
    extremes: VecDeque<Step<P::Source>>,
    pub(super) generated: Option<Box<dyn Generated<P> + 'a>>,
    drawn: u64,
}

impl<'a, P: Cases> Plan<'a, P> {
    /// `known` are the cases that are not generated.
    pub fn new(known: Vec<Step<P::Source>>, generated: Option<Box<dyn Generated<P> + 'a>>) -> Self {
        let (required, others): (VecDeque<_>, VecDeque<_>) =
            known.into_iter().partition(|step| step.purpose.is_required());
        let (extremes, prepared) =
            others.into_iter().partition(|step| step.purpose == Purpose::Extreme);
        Self { required, prepared, extremes, generated, drawn: 0 }
    }

    /// The same plan, with all known cases before the first generated one.
    pub fn with_extremes_first(mut self) -> Self {
        self.prepared.append(&mut self.extremes);
        self
    }

    /// How many cases that are not generated have yet to come up.
    pub fn known_cases(&self) -> u64 {
        (self.required.len() + self.prepared.len() + self.extremes.len()) as u64
    }

    pub fn next_required(&mut self) -> Option<Step<P::Source>> {
        self.required.pop_front()
    }

    /// The next case that is not a required one.
    pub fn next(&mut self, wants_generated: bool) -> Option<Step<P::Source>> {
        if let Some(step) = self.prepared.pop_front() {
            return Some(step);
        }
        let generated = self.generated.as_mut().filter(|_| wants_generated);
        if (generated.is_none() || self.drawn >= HEAD_START) && !self.extremes.is_empty() {
            return self.extremes.pop_front();
        }
        let step = generated?.next();
        self.drawn += 1;
        Some(step)
    }

    pub(super) fn learn(&mut self, step: &Step<P::Source>, answered: Option<(&P::Case, &str)>) {
        if let Some(generated) = &mut self.generated {
            generated.learn(step, answered);
        }
    }
}
