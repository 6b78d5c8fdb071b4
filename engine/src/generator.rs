//! A source of cases.

use crate::{
    Problem,
    rng::{Key, Rng},
};
use std::sync::Arc;

type MakeImage<C> = dyn Fn(&C, u64) -> Option<C> + Send + Sync;

/// Numbered cases: case `index` is always the same one.
#[derive(Clone)]
pub struct Generator<P: Problem> {
    name: String,
    make: Arc<dyn Fn(u64) -> P::Case + Send + Sync>,
    images_each: u64,
    make_image: Arc<MakeImage<P::Case>>,
}

impl<P: Problem> Generator<P> {
    /// Random cases. `make` gets the case's own random numbers and its index, and must use nothing else.
    pub fn random(
        problem: &P,
        name: &str,
        seed: u64,
        make: impl Fn(&mut Rng, u64) -> P::Case + Send + Sync + 'static,
    ) -> Self {
        let key = Key::new(seed, problem.name(), name);
        Self::numbered(name, move |index| make(&mut key.rng(index), index))
    }

    /// Cases that are a function of the index alone, such as an enumeration.
    pub fn numbered(name: &str, make: impl Fn(u64) -> P::Case + Send + Sync + 'static) -> Self {
        let make_image = Arc::new(|_: &P::Case, _| None);
        Self { name: name.into(), make: Arc::new(make), images_each: 0, make_image }
    }

    /// Gives each case up to `each` *images*: other cases that must have the same answer, such as a
    /// board's reflections. So one answer of the reference checks a solver [that takes
    /// images](crate::Solver::on_images) several times.
    ///
    /// `make` gets a case and a number that picks the image. The numbers count up through the run.
    pub fn with_images(
        self,
        each: u64,
        make: impl Fn(&P::Case, u64) -> Option<P::Case> + Send + Sync + 'static,
    ) -> Self {
        Self { images_each: each, make_image: Arc::new(make), ..self }
    }

    /// The name in reports.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The case with that index.
    pub fn case(&self, index: u64) -> P::Case {
        (self.make)(index)
    }

    /// The images of `case`, which is the case with that index.
    pub fn images(&self, case: &P::Case, index: u64) -> impl Iterator<Item = P::Case> {
        let first = index.wrapping_mul(self.images_each);
        (0..self.images_each).filter_map(move |n| (self.make_image)(case, first.wrapping_add(n)))
    }
}
