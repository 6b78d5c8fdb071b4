//! Which cases a search has, and the order in which they come up.

use std::collections::VecDeque;

use super::{Cases, Scale};

/// How many generated cases run before the first extreme one. An extreme case can take seconds, and
/// a small wrong answer is the better finding.
const HEAD_START: u64 = 16;

/// Why a case is in the plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// The user gave this one case.
    Given,
    /// It broke the program before.
    Cached,
    Sample,
    /// A board that is known to catch mistakes, such as a regression board.
    Prepared,
    /// It is among the largest or the slowest.
    Extreme,
    Generated,
}

impl Purpose {
    /// Whether the case must run even if the search is out of time.
    pub fn is_required(self) -> bool {
        matches!(self, Self::Given | Self::Cached | Self::Sample)
    }
}

/// One entry of the plan: a case that is yet to be made from its `source`.
#[derive(Clone)]
pub(crate) struct Step<S> {
    pub source: S,
    pub purpose: Purpose,
    pub scale: Scale,
    /// Whether it is an extreme case, or one of a spec's early cases with a variable at its limit.
    /// Such a case goes to the front of its lane, and to the sanitizer build.
    pub is_at_limits: bool,
    /// Set if this is a second run of a case, in the sanitizer build. It is the case's number in
    /// the report.
    pub sanitizer_rerun_of: Option<u64>,
}

impl<S> Step<S> {
    pub fn new(source: S, purpose: Purpose, scale: Scale) -> Self {
        let is_at_limits = purpose == Purpose::Extreme;
        Self { source, purpose, scale, is_at_limits, sanitizer_rerun_of: None }
    }

    /// Whether the sanitizer build must run this case. It runs the others only if there is time.
    pub fn needs_sanitizers(&self) -> bool {
        self.is_at_limits || self.purpose != Purpose::Generated
    }
}

/// An endless supply of generated cases. Its methods are called under a lock, so it should leave
/// the work of making a case to [`Cases::make`].
pub(crate) trait CaseSupply<P: Cases>: Send {
    fn next(&mut self) -> Step<P::Source>;

    /// Gives feedback on a step whose case has been made, in a timed search in any order. If the
    /// case is small and has a right answer, `answered` is the case and a short form of the answer.
    fn learn(&mut self, _step: &Step<P::Source>, _answered: Option<(&P::Case, &str)>) {}
}

/// The cases of a search in the order in which they come up: required, prepared, and then generated
/// ones, with the extreme ones after the first [`HEAD_START`] of those.
pub(crate) struct CasePlan<'a, P: Cases> {
    required: VecDeque<Step<P::Source>>,
    prepared: VecDeque<Step<P::Source>>,
    extremes: VecDeque<Step<P::Source>>,
    pub(super) generated: Option<Box<dyn CaseSupply<P> + 'a>>,
    /// How many generated cases have come up.
    drawn: u64,
}

impl<'a, P: Cases> CasePlan<'a, P> {
    /// `known` are the cases that are not generated.
    pub fn new(
        known: Vec<Step<P::Source>>,
        generated: Option<Box<dyn CaseSupply<P> + 'a>>,
    ) -> Self {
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

    /// How many known cases, which are those that are not generated, have yet to come up.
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
