//! From a failing case to a locally minimal one.

use crate::Problem;
use std::ops::ControlFlow::{self, Continue};

/// Greedy shrinking: take the first simpler case that still fails, and start again. When no edit
/// fails, search the smaller sizes afresh. Its limits count work, not time, so the result repeats.
#[derive(Clone, Copy, Debug)]
pub struct Shrinker {
    budget: u64,
    afresh: usize,
}

impl Default for Shrinker {
    /// Limits that suit a solver in this process: a few seconds at worst.
    fn default() -> Self {
        Self { budget: 1_000_000, afresh: 30_000 }
    }
}

impl Shrinker {
    /// Stops once the cases tried have this much [`Problem::cost`] in all.
    pub fn budget(self, budget: u64) -> Self {
        Self { budget, ..self }
    }

    /// How many new cases to try each time no edit helps.
    pub fn afresh(self, afresh: usize) -> Self {
        Self { afresh, ..self }
    }

    /// The limits for a solver that is `times` slower than most.
    pub(crate) fn thinned(self, times: u64) -> Self {
        Self { budget: self.budget / times, afresh: (self.afresh as u64 / times) as usize }
    }

    /// Shrinks `case`, which is taken to fail. `fails` judges each candidate, or breaks to stop at
    /// once. The last case for which it said `true` is returned.
    pub fn run<P: Problem>(
        self,
        problem: &P,
        mut case: P::Case,
        mut fails: impl FnMut(&P::Case) -> ControlFlow<(), bool>,
    ) -> P::Case {
        let mut budget = self.budget;
        loop {
            let mut found = None;
            for candidate in problem.simpler(&case).chain(problem.afresh(&case, self.afresh)) {
                let Some(left) = budget.checked_sub(problem.cost(&candidate).max(1)) else { break };
                budget = left;
                let Continue(failed) = fails(&candidate) else { break };
                if failed {
                    found = Some(candidate);
                    break;
                }
            }
            match found {
                Some(simpler) => case = simpler,
                None => return case,
            }
        }
    }
}
