//! Holding solvers to one answer of the reference on every image of a case.

use super::Worker;
use crate::{
    Problem,
    guard::{Call, Fault, Input},
    tally::{RawFailure, Score, Tally},
};

impl<P: Problem> Worker<'_, P> {
    /// Adds the row of `image_scores` for the case that was solved last.
    pub(super) fn solve_images(&mut self, index: u64, tally: &mut Tally<P>) {
        let job = self.job;
        let row = self.cases.len() - 1;
        let first = self.image_scores.len();
        self.image_scores.resize_with(first + job.solvers.len(), Score::default);
        let images: Vec<_> = job.generator.images(&self.cases[row], index).collect();
        let Some(expected) = self.expected(row).filter(|_| !images.is_empty()).cloned() else {
            return;
        };
        tally.generating += self.lap();
        for (number, solver) in job.solvers.iter().enumerate().skip(1) {
            if !solver.takes_images
                || !matches!(self.reply(row, number), Some(Ok(it)) if *it == expected)
            {
                continue;
            }
            for (which, image) in images.iter().enumerate() {
                let call = Call { index, solver: number, input: Input::Image(which) };
                let Some(outcome) = self.judge(call, image, &expected) else { break };
                self.image_scores[first + number].images += 1;
                let Err(fault) = outcome else { continue };
                // If the reference gives the image another answer too, it is the reference that is at
                // fault, or the making of images.
                let (culprit, fault) =
                    match self.judge(Call { solver: 0, ..call }, image, &expected) {
                        Some(Err(of_reference)) => (0, of_reference),
                        _ => (number, fault),
                    };
                let score = &mut self.image_scores[first + culprit];
                score.wrong_images = 1;
                score.first.get_or_insert_with(|| {
                    let cases = vec![image.clone()];
                    let expected = Some(expected.to_string());
                    Box::new(RawFailure { index, cases, batch: None, image: true, expected, fault })
                });
                // Each confirmation costs an answer of the reference, so one for a case is enough.
                break;
            }
            tally.scores[number].time += self.lap();
        }
    }

    /// How a solver does on an image, or `None` if it was not asked.
    fn judge(
        &self,
        call: Call,
        image: &P::Case,
        expected: &P::Answer,
    ) -> Option<Result<(), Fault>> {
        Some(match self.call(call, || self.job.solvers[call.solver].solve(image))? {
            Ok(answer) if answer == *expected => Ok(()),
            Ok(answer) => Err(Fault::wrong(&answer)),
            Err(fault) => Err(*fault),
        })
    }
}
