//! The order of a folder's generated cases: the spec's and the generators' by turns, and in a hunt
//! also edits of earlier ones.

use super::{
    case::{Case, InputSource},
    inputs::InputMaker,
    problem::FolderProblem,
    steering::Steering,
};
use crate::search::{CaseSupply, Purpose, Scale, Step};

/// The spec's first cases, this many, include the tiniest inputs and each variable at its limit. No
/// edit is mixed in among them, and only these can be marked [`Step::is_at_limits`].
const EARLY_CASES: u64 = 200;

pub(super) struct GeneratedCases<'a> {
    problem: &'a FolderProblem,
    steering: Option<Steering>,
    /// How many cases have been handed out, edits included.
    turn: u64,
    next_index: u64,
    /// The length of each generator's shortest input so far. Until its next input is made, that is
    /// assumed to be as short.
    shortest: Vec<Option<u64>>,
}

impl<'a> GeneratedCases<'a> {
    pub fn new(problem: &'a FolderProblem, steering: Option<Steering>) -> Self {
        let shortest = vec![None; problem.inputs.generators.len()];
        Self { problem, steering, turn: 0, next_index: 0, shortest }
    }
}

impl CaseSupply<FolderProblem> for GeneratedCases<'_> {
    fn next(&mut self) -> Step<InputSource> {
        self.turn += 1;
        if self.turn > EARLY_CASES
            && let Some((base, scale)) = self.steering.as_ref().and_then(|it| it.base(self.turn))
        {
            let source = InputSource::Edited { base: base.clone(), index: self.turn };
            return Step::new(source, Purpose::Generated, scale.clone());
        }
        let index = self.next_index;
        self.next_index += 1;
        let mut step = Step::new(InputSource::Generated(index), Purpose::Generated, Scale::Unknown);
        match self.problem.inputs.maker(self.problem.seed, index) {
            InputMaker::Spec(spec, index) => {
                step.scale = spec.scale(spec.generator.scale(self.problem.seed, index));
                step.is_at_limits = index < EARLY_CASES && spec.generator.is_at_limits(index);
            }
            InputMaker::Generator(at, _) => {
                step.scale = Scale::Bytes(self.shortest[at].unwrap_or(0))
            }
        }
        step
    }

    fn learn(&mut self, step: &Step<InputSource>, answered: Option<(&Case, &str)>) {
        if let (InputSource::Generated(index), Scale::Bytes(bytes)) = (&step.source, &step.scale)
            && let InputMaker::Generator(at, _) =
                self.problem.inputs.maker(self.problem.seed, *index)
        {
            self.shortest[at] = Some(self.shortest[at].map_or(*bytes, |old| old.min(*bytes)));
        }
        let Some(steering) = &mut self.steering else { return };
        let Some((case, answer)) = answered else { return };
        let Some(parsed) = case.parsed() else { return };
        let inputs = &self.problem.inputs;
        if step.purpose == Purpose::Generated {
            steering.learn(parsed, &step.scale, answer);
        } else if let Some(spec) = &inputs.spec
            && inputs.is_wanted(case)
        {
            // Fixed and cached inputs are edited too: a sample often has an answer that no random
            // input has. Their steps have no scale by name, so it is measured here.
            steering.learn(parsed, &spec.scale_of(parsed), answer);
        }
    }
}
