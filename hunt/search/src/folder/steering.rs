//! Steers a spec's cases towards rare answers.
//!
//! Most random inputs have one of a few common answers, such as -1. So the small cases are grouped
//! by answer, and the case to edit comes from a group that is picked uniformly. A rare answer thus
//! gets as many edits as a common one.

use std::collections::{HashMap, VecDeque};

use gridproof_spec::Input;

use crate::search::Scale;

/// The most answers that are told apart, and how many of the latest cases are kept for each.
const MOST_ANSWERS: usize = 1024;
const CASES_PER_ANSWER: usize = 16;

#[derive(Default)]
pub(super) struct Steering {
    /// For each answer in the order in which they were met, its latest cases.
    kept: Vec<VecDeque<(Input, Scale)>>,
    /// Each answer's index in `kept`.
    places: HashMap<String, usize>,
    /// How many answered cases have been seen.
    answered: usize,
}

impl Steering {
    pub fn learn(&mut self, input: &Input, scale: &Scale, answer: &str) {
        if !self.places.contains_key(answer) && self.kept.len() < MOST_ANSWERS {
            self.places.insert(answer.into(), self.kept.len());
            self.kept.push(VecDeque::new());
        }
        self.answered += 1;
        if let Some(&place) = self.places.get(answer) {
            self.kept[place].truncate(CASES_PER_ANSWER - 1);
            self.kept[place].push_front((input.clone(), scale.clone()));
        }
    }

    /// The earlier case to edit as case number `turn`, or `None` if that is to be a newly generated
    /// one.
    pub fn base(&self, turn: u64) -> Option<&(Input, Scale)> {
        // Where nearly every input has an answer of its own, none is rare, and edits gain less.
        let has_common_answers =
            self.kept.len() < MOST_ANSWERS && 4 * self.kept.len() <= self.answered;
        let edits_in_three = if has_common_answers { 2 } else { 1 };
        if self.kept.is_empty() || turn % 3 >= edits_in_three {
            return None;
        }
        let draw = xxhash_rust::xxh3::xxh3_64(&turn.to_le_bytes());
        let cases = &self.kept[(draw >> 32) as usize % self.kept.len()];
        Some(&cases[draw as u32 as usize % cases.len()])
    }
}
