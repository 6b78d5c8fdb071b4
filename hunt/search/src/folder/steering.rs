//! The order of a spec's cases: new ones, and edits of earlier ones whose answers were rare.
//!
//! Most random inputs have one of a few dull answers, such as -1. So the small cases are kept by
//! their answers, and an edit starts from one that is picked evenly over the answers seen so far.
//!
//! A case is chosen from what is known of the cases [`LAG`] or more places before it, and of no
//! others. So the cases are the same whichever thread ends first, and however many there are.

use std::{
    collections::{HashMap, VecDeque},
    sync::{Arc, OnceLock},
    task::Poll,
};

use super::source::{Source, Steered};
use crate::search::{Generated, Step, Summary};

/// How many cases may be under way before the next must wait for the first of them.
const LAG: usize = 64;
/// The most answers that are told apart, and the latest cases that are kept for each.
const MOST_ANSWERS: usize = 1024;
const CASES_AN_ANSWER: usize = 16;
/// Above a ceiling, input `n` at the limits has the place `LARGE_GAP * n * n`: a few early, then few.
const LARGE_GAP: u64 = 8;

/// The classes of [`Step`] beside those of the generators.
const EDITED: i64 = -1;
const LARGE: i64 = -2;

/// What became of a case.
enum CaseState {
    UnderWay,
    OfNoUse,
    Answered { answer: String, text: Arc<str> },
}

pub(super) struct Steering {
    cases: u64,
    /// New cases whose indices are this far apart are of one class.
    classes: u64,
    has_ceiling: bool,
    /// How many steps have been given: in all, of new cases, and at the limits.
    given: u64,
    new: u64,
    large: u64,
    /// The last steps given, the oldest first.
    recent: VecDeque<CaseState>,
    /// For each answer in the order in which they were met, its latest cases.
    kept: Vec<VecDeque<Arc<str>>>,
    numbers: HashMap<String, usize>,
    answered: usize,
}

impl Steering {
    pub fn new(cases: u64, classes: u64, has_ceiling: bool) -> Self {
        Self {
            cases,
            classes,
            has_ceiling,
            given: 0,
            new: 0,
            large: 0,
            recent: VecDeque::new(),
            kept: Vec::new(),
            numbers: HashMap::new(),
            answered: 0,
        }
    }

    fn keep(&mut self, answer: String, text: Arc<str>) {
        if !self.numbers.contains_key(&answer) && self.kept.len() < MOST_ANSWERS {
            self.numbers.insert(answer.clone(), self.kept.len());
            self.kept.push(VecDeque::new());
        }
        let Some(&number) = self.numbers.get(&answer) else { return };
        self.answered += 1;
        let cases = &mut self.kept[number];
        if !cases.contains(&text) {
            cases.truncate(CASES_AN_ANSWER - 1);
            cases.push_front(text);
        }
    }

    fn choose(&mut self) -> (Source, i64) {
        if self.has_ceiling && self.given == LARGE_GAP * (self.large + 1).pow(2) {
            self.large += 1;
            return (Source::AtTheLimits(self.large - 1), LARGE);
        }
        // Where nearly every input has an answer of its own, none is rare, and edits gain less.
        let edits_in_three = if 4 * self.kept.len() <= self.answered { 2 } else { 1 };
        if !self.kept.is_empty() && self.given % 3 < edits_in_three {
            let draw = xxhash_rust::xxh3::xxh3_64(&self.given.to_le_bytes());
            let cases = &self.kept[(draw >> 32) as usize % self.kept.len()];
            let base = cases[draw as u32 as usize % cases.len()].clone();
            return (Source::Edited { base, index: self.given }, EDITED);
        }
        self.new += 1;
        let index = self.new - 1;
        (Source::Generated(index), (index % self.classes) as i64)
    }
}

impl Generated<Source> for Steering {
    fn next(&mut self) -> Poll<Option<Step<Source>>> {
        if self.given == self.cases {
            return Poll::Ready(None);
        }
        if self.recent.len() == LAG {
            match self.recent.pop_front_if(|oldest| !matches!(oldest, CaseState::UnderWay)) {
                None => return Poll::Pending,
                Some(CaseState::Answered { answer, text }) => self.keep(answer, text),
                Some(_) => {}
            }
        }
        let (source, class) = self.choose();
        let steered = Steered { source, place: self.given, text: OnceLock::new() };
        self.given += 1;
        self.recent.push_back(CaseState::UnderWay);
        Poll::Ready(Some(Step::generated(Source::Steered(Arc::new(steered)), class)))
    }

    fn learn(&mut self, source: &Source, summary: Option<&Summary>) {
        let Source::Steered(steered) = source else { return };
        let at = self.recent.len() - (self.given - steered.place) as usize;
        self.recent[at] = match (summary.and_then(|it| it.answer.clone()), steered.text.get()) {
            (Some(answer), Some(text)) => CaseState::Answered { answer, text: text.clone() },
            _ => CaseState::OfNoUse,
        };
    }
}
