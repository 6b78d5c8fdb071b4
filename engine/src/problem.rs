//! What the engine is given: a problem and its solvers.

use crate::rng::scramble;
use std::{fmt::Display, hash::Hash, iter, sync::Arc};

/// A lazy sequence of cases.
pub type Cases<'a, C> = Box<dyn Iterator<Item = C> + 'a>;

/// Something to solve: what its cases are, and how one gets simpler.
pub trait Problem: Clone + Send + Sync + 'static {
    /// One input.
    type Case: Clone + Send + Sync + 'static;
    /// What a solver returns. The report counts each distinct one.
    type Answer: Clone + Eq + Hash + Display + Send + Sync + 'static;
    /// How big a case is. The report counts each distinct one, so keep them few.
    type Size: Eq + Hash + Display + Send + 'static;

    /// The name in reports. It is part of the random key.
    fn name(&self) -> &str;

    /// The case as it stands in a report.
    fn print(&self, case: &Self::Case) -> String;

    /// The case's size.
    fn size(&self, case: &Self::Case) -> Self::Size;

    /// Legal cases made by editing this one, boldest edit first. Each must be strictly simpler in
    /// some order of your own, so that shrinking ends.
    fn simpler<'a>(&'a self, case: &'a Self::Case) -> Cases<'a, Self::Case>;

    /// Up to about `count` new cases, unrelated to this one but strictly simpler, smallest first.
    /// The shrinker tries them when no edit helps.
    fn afresh<'a>(&'a self, _case: &'a Self::Case, _count: usize) -> Cases<'a, Self::Case> {
        Box::new(iter::empty())
    }

    /// What solving this case takes from the shrinker's budget.
    fn cost(&self, _case: &Self::Case) -> u64 {
        1
    }
}

type Solve<P> = dyn Fn(&<P as Problem>::Case) -> (<P as Problem>::Answer, u64) + Send + Sync;
type SolveAll<P> = dyn Fn(&[<P as Problem>::Case]) -> Vec<<P as Problem>::Answer> + Send + Sync;

/// One opinion on a problem.
#[derive(Clone)]
pub struct Solver<P: Problem> {
    name: String,
    about: String,
    pub(crate) solve: Arc<Solve<P>>,
    pub(crate) solve_all: Option<Arc<SolveAll<P>>>,
    pub(crate) events: Vec<String>,
    one_in: u64,
    pub(crate) takes_images: bool,
}

impl<P: Problem> Solver<P> {
    /// A solver that runs on every case.
    pub fn new(name: &str, solve: impl Fn(&P::Case) -> P::Answer + Send + Sync + 'static) -> Self {
        Self::with_events(name, &[], move |case| (solve(case), 0))
    }

    /// A solver that also says which of up to 64 events it met: bit `i` stands for `events[i]`.
    /// The report counts the events of the reference.
    pub fn with_events(
        name: &str,
        events: &[&str],
        solve: impl Fn(&P::Case) -> (P::Answer, u64) + Send + Sync + 'static,
    ) -> Self {
        let events = events.iter().take(64).map(|&event| event.into()).collect();
        Self {
            name: name.into(),
            about: String::new(),
            solve: Arc::new(solve),
            solve_all: None,
            events,
            one_in: 1,
            takes_images: false,
        }
    }

    /// Adds a way in that takes many cases at once. The engine checks it too, on index-aligned
    /// blocks of varying length.
    pub fn batched(
        self,
        solve_all: impl Fn(&[P::Case]) -> Vec<P::Answer> + Send + Sync + 'static,
    ) -> Self {
        Self { solve_all: Some(Arc::new(solve_all)), ..self }
    }

    /// Runs on exactly one case in each `n` in a row, picked by a hash of the index. For slow solvers.
    /// A reference runs on every case regardless.
    pub fn one_in(self, n: u64) -> Self {
        Self { one_in: n.max(1), ..self }
    }

    /// Also runs on [the images](crate::Generator::with_images) of each case. For solvers that are far
    /// quicker than the reference.
    pub fn on_images(self) -> Self {
        Self { takes_images: true, ..self }
    }

    /// Adds a description.
    pub fn described(self, about: &str) -> Self {
        Self { about: about.into(), ..self }
    }

    /// The name in reports.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The description, as a noun phrase.
    pub fn about(&self) -> &str {
        &self.about
    }

    /// The `n` of [`Self::one_in`].
    pub fn share(&self) -> u64 {
        self.one_in
    }

    /// Whether it has a way in for many cases at once.
    pub fn is_batched(&self) -> bool {
        self.solve_all.is_some()
    }

    /// Solves one case, with no guard against panics or hangs.
    pub fn solve(&self, case: &P::Case) -> P::Answer {
        (self.solve)(case).0
    }

    /// Solves many cases, by the [batched](Self::batched) way in if there is one. It has no guard either.
    pub fn solve_all(&self, cases: &[P::Case]) -> Vec<P::Answer> {
        match &self.solve_all {
            Some(solve_all) => solve_all(cases),
            None => cases.iter().map(|case| self.solve(case)).collect(),
        }
    }

    pub(crate) fn takes(&self, index: u64) -> bool {
        self.one_in == 1 || scramble(index / self.one_in) % self.one_in == index % self.one_in
    }
}
