//! Which inputs to try in place of a failing one: a spec's steps, or with no spec the inputs of more
//! seeds and then edits of the text.

use std::{
    ops::Range,
    time::{Duration, Instant},
};

use gridproof_spec::Input;

use super::{
    case::{Case, Source},
    edits,
    inputs::Inputs,
    problem::FolderProblem,
};
use crate::search::{Steps, resumed};

/// How many inputs are generated to find a shorter failure among, and for how long.
const SEEDS: u64 = 1000;
const SEED_TIME: Duration = Duration::from_secs(3);

pub(super) fn steps(
    inputs: &Inputs,
    case: &Case,
    source: &Source,
) -> Box<dyn Steps<FolderProblem>> {
    if let Some(parsed) = case.parsed() {
        return Box::new(SpecSteps { steps: parsed.smaller(), current: parsed.clone() });
    }
    // The user wants to hear of the given input, and a cached one has been through this.
    let tries_seeds =
        inputs.has_generator() && matches!(source, Source::Fixed(_) | Source::Generated(_));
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

impl Steps<FolderProblem> for SpecSteps {
    fn from<'s>(&'s mut self, best: &'s Case) -> Box<dyn Iterator<Item = Source> + 's> {
        if let Some(best) = best.parsed().filter(|&best| *best != self.current) {
            self.current = best.clone();
            self.steps.accept(best.clone());
        }
        Box::new(self.steps.by_ref().map(Source::Simpler))
    }
}

struct TextSteps {
    seeds: Range<u64>,
    seeds_end: Instant,
    /// Only a validator can tell which blind edits are legal.
    can_edit: bool,
    place: usize,
}

impl Steps<FolderProblem> for TextSteps {
    fn from<'s>(&'s mut self, best: &'s Case) -> Box<dyn Iterator<Item = Source> + 's> {
        let Self { seeds, seeds_end, can_edit, place } = self;
        let bytes = best.text().len();
        let seeds = seeds.take_while(|_| Instant::now() < *seeds_end);
        let shorter = seeds.map(move |index| Source::Shorter { index, bytes });
        if !*can_edit {
            return Box::new(shorter);
        }
        let edits = resumed(place, || edits::simpler(best.text()));
        Box::new(shorter.chain(edits.map(|text| Source::BlindEdit(text.into()))))
    }

    fn is_thorough(&self) -> bool {
        self.can_edit
    }
}
