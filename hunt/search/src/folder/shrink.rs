//! Which inputs to try in place of a failing one: a spec's steps, or with no spec the inputs of more
//! seeds and then edits of the text.

use std::{
    ops::Range,
    time::{Duration, Instant},
};

use gridproof_spec::Input;

use super::{
    case::{Case, InputSource},
    edits,
    inputs::Inputs,
    problem::FolderProblem,
};
use crate::search::{ShrinkSteps, resumed};

/// With no spec, a shorter failure is looked for among this many generated inputs, for at most this
/// long.
const SEEDS: u64 = 1000;
const SEED_TIME: Duration = Duration::from_secs(3);

pub(super) fn steps(
    inputs: &Inputs,
    case: &Case,
    source: &InputSource,
) -> Box<dyn ShrinkSteps<FolderProblem>> {
    if let Some(parsed) = case.parsed() {
        return Box::new(SpecSteps { steps: parsed.smaller(), current: parsed.clone() });
    }
    // Other seeds are not tried for a given input, since the user asked about that one, nor for a
    // cached input, which has been shrunk before.
    let tries_seeds = inputs.has_generator()
        && matches!(source, InputSource::Fixed(_) | InputSource::Generated(_));
    Box::new(TextSteps {
        seeds: 0..if tries_seeds { SEEDS } else { 0 },
        seeds_end: Instant::now() + SEED_TIME,
        can_edit: inputs.has_validator(),
        place: 0,
    })
}

struct SpecSteps {
    steps: gridproof_spec::Steps,
    current: Input,
}

impl ShrinkSteps<FolderProblem> for SpecSteps {
    fn simpler_than<'s>(
        &'s mut self,
        best: &'s Case,
    ) -> Box<dyn Iterator<Item = InputSource> + 's> {
        if let Some(best) = best.parsed().filter(|&best| *best != self.current) {
            self.current = best.clone();
            self.steps.accept(best.clone());
        }
        Box::new(self.steps.by_ref().map(InputSource::Simpler))
    }
}

struct TextSteps {
    seeds: Range<u64>,
    seeds_end: Instant,
    /// Only a validator can tell which edits of the text are legal.
    can_edit: bool,
    /// The index of the edit that was tried last, for [`resumed`].
    place: usize,
}

impl ShrinkSteps<FolderProblem> for TextSteps {
    fn simpler_than<'s>(
        &'s mut self,
        best: &'s Case,
    ) -> Box<dyn Iterator<Item = InputSource> + 's> {
        let Self { seeds, seeds_end, can_edit, place } = self;
        let bytes = best.text().len();
        let seeds = seeds.take_while(|_| Instant::now() < *seeds_end);
        let shorter = seeds.map(move |index| InputSource::Shorter { index, bytes });
        if !*can_edit {
            return Box::new(shorter);
        }
        let edits = resumed(place, || edits::simpler(best.text()));
        Box::new(shorter.chain(edits.map(|text| InputSource::BlindEdit(text.into()))))
    }

    fn is_thorough(&self) -> bool {
        self.can_edit
    }
}
