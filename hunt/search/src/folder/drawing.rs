//! The order of a folder's generated cases: the spec's and the generators' by turns, and in a hunt
//! also edits of earlier ones.

use super::{
    case::{Case, Source},
    inputs::Maker,
    problem::FolderProblem,
    steering::Steering,
};
use crate::search::{Generated, Purpose, Scale, Step};

/// The first so many cases have the tiniest inputs and each name at its limit. No edit comes among
/// them, and the sanitizers see all of those that are at the limits.
const OPENING: u64 = 200;

pub(super) struct Drawing<'a> {
    problem: &'a FolderProblem,
    steering: Option<Steering>,
    turn: u64,
    next_index: u64,
    /// The length of each generator's shortest input so far. Its next may be as short.
    shortest: Vec<Option<u64>>,
}

impl<'a> Drawing<'a> {
    pub fn new(problem: &'a FolderProblem, steering: Option<Steering>) -> Self {
        let shortest = vec![None; problem.inputs.generators.len()];
        Self { problem, steering, turn: 0, next_index: 0, shortest }
    }
}

impl Generated<FolderProblem> for Drawing<'_> {
    fn next(&mut self) -> Step<Source> {
        self.turn += 1;
        if self.turn > OPENING
            && let Some((base, scale)) = self.steering.as_ref().and_then(|it| it.base(self.turn))
        {
            let source = Source::Edited { base: base.clone(), index: self.turn };
            return Step::new(source, Purpose::Generated, scale.clone());
        }
        let index = self.next_index;
        self.next_index += 1;
        let mut step = Step::new(Source::Generated(index), Purpose::Generated, Scale::Unknown);
        match self.problem.inputs.maker(self.problem.seed, index) {
            Maker::Spec(spec, index) => {
                step.scale = Scale::Names(spec.generator.scale(self.problem.seed, index));
                step.needs_sanitizers = index < OPENING && spec.generator.is_at_limits(index);
            }
            Maker::Generator(at, _) => step.scale = Scale::Bytes(self.shortest[at].unwrap_or(0)),
        }
        step
    }

    fn learn(&mut self, step: &Step<Source>, answered: Option<(&Case, &str)>) {
        if let (Source::Generated(index), Scale::Bytes(bytes)) = (&step.source, &step.scale)
            && let Maker::Generator(at, _) = self.problem.inputs.maker(self.problem.seed, *index)
        {
            self.shortest[at] = Some(self.shortest[at].map_or(*bytes, |old| old.min(*bytes)));
        }
        if let (Some(steering), Some((case, answer))) = (&mut self.steering, answered)
            && let Some(parsed) = case.parsed()
            && step.purpose == Purpose::Generated
        {
            steering.learn(parsed, &step.scale, answer);
        }
    }
}
