//! Picks, from many generated boards, the few that are worth a process.
//!
//! A board's traits are its answer and the planted faults that it catches. A board with rare
//! traits is one on which the rules are subtle, and so it tends to catch mistakes that nobody
//! planted as well. Each round draws a pool, and lets the traits take turns to pick their rarest
//! board. Some boards are taken as they come, for the mistakes that resemble no planted one.

use std::{
    collections::{BTreeMap, HashSet, VecDeque},
    hash::{DefaultHasher, Hash, Hasher},
};

use gridproof_oracle_tests::{
    Layout, Puzzle,
    engine::{Generator, Solver},
};
use rayon::prelude::*;

use super::Step;
use crate::Origin;

/// The boards drawn in a round, if they are small.
const POOL: u64 = 1024;
/// The boards sent from each of the first rounds, and from each later one. A program that gets that
/// far is so quick that closer screening would cost more than it saves.
const SENT_AT_FIRST: usize = 96;
const SENT_LATER: usize = 384;
const FIRST_ROUNDS: u64 = 12;
/// One in so many boards is sent unscreened.
const UNSCREENED_EVERY: usize = 3;
/// A larger board takes long to screen and long to run, and shows little more.
const MOST_CELLS: usize = 1000;
/// Answers above this count as one trait.
const LONG_ANSWER: i32 = 24;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Trait {
    Catches(usize),
    Answer(i32),
}

struct Candidate {
    index: u64,
    board: Layout,
    traits: Vec<Trait>,
}

/// An endless sequence of generated boards.
pub(crate) struct Screen {
    generator: Generator<Puzzle>,
    fast: Solver<Puzzle>,
    faults: Vec<Solver<Puzzle>>,
    drawn: u64,
    ready: VecDeque<Step>,
    /// The fingerprints of the boards picked so far.
    picked: HashSet<u64>,
}

impl Screen {
    pub fn new(generator: Generator<Puzzle>, puzzle: Puzzle, faults: Vec<Solver<Puzzle>>) -> Self {
        let (ready, picked) = Default::default();
        Self { generator, fast: puzzle.fast(), faults, drawn: 0, ready, picked }
    }

    fn round(&mut self) {
        let sent = if self.drawn < FIRST_ROUNDS * POOL { SENT_AT_FIRST } else { SENT_LATER };
        // The unscreened boards come first, and show whether there is anything small to screen.
        let mut unscreened = Vec::new();
        let mut cells = 0;
        while unscreened.len() < sent / UNSCREENED_EVERY && cells < POOL as usize * MOST_CELLS {
            let board = self.generator.case(self.drawn);
            cells += board.size().cells();
            unscreened.push(Step::new(board, Origin::Unscreened(self.drawn)));
            self.drawn += 1;
        }
        let small =
            unscreened.iter().filter(|step| step.board.size().cells() <= MOST_CELLS).count();
        let pool = if 2 * small > unscreened.len() { POOL } else { 0 };
        let indexes = self.drawn..self.drawn + pool;
        self.drawn += pool;
        let candidates: Vec<_> =
            indexes.into_par_iter().filter_map(|at| self.examine(at)).collect();

        let mut screened = self.pick(&candidates, sent - sent / UNSCREENED_EVERY).into_iter();
        for step in unscreened {
            self.ready.extend(screened.by_ref().take(UNSCREENED_EVERY - 1));
            self.ready.push_back(step);
        }
    }

    fn examine(&self, index: u64) -> Option<Candidate> {
        let board = self.generator.case(index);
        if board.size().cells() > MOST_CELLS || board.is_unspecified() {
            return None;
        }
        let answer = self.fast.solve(&board);
        let caught = (0..self.faults.len()).filter(|&at| self.faults[at].solve(&board) != answer);
        let traits = caught.map(Trait::Catches).chain([Trait::Answer(answer.min(LONG_ANSWER))]);
        Some(Candidate { index, traits: traits.collect(), board })
    }

    fn pick(&mut self, candidates: &[Candidate], wanted: usize) -> Vec<Step> {
        let mut holders: BTreeMap<Trait, Vec<&Candidate>> = BTreeMap::new();
        for candidate in candidates {
            candidate.traits.iter().for_each(|&it| holders.entry(it).or_default().push(candidate));
        }
        let rarity = |candidate: &Candidate| -> u64 {
            candidate.traits.iter().map(|it| POOL * POOL / holders[it].len() as u64).sum()
        };
        let mut queues: Vec<Vec<&Candidate>> = holders.values().cloned().collect();
        queues.sort_by_key(Vec::len);
        queues.iter_mut().for_each(|queue| queue.sort_by_cached_key(|candidate| rarity(candidate)));

        let mut picks = Vec::new();
        while picks.len() < wanted && !queues.is_empty() {
            queues.retain_mut(|queue| {
                while picks.len() < wanted {
                    let Some(candidate) = queue.pop() else { return false };
                    if self.picked.insert(fingerprint(&candidate.board)) {
                        let origin = Origin::Screened(candidate.index);
                        picks.push(Step::new(candidate.board.clone(), origin));
                        break;
                    }
                }
                true
            });
        }
        picks
    }
}

impl Iterator for Screen {
    type Item = Step;

    fn next(&mut self) -> Option<Step> {
        if self.ready.is_empty() {
            self.round();
        }
        Some(Step { drawn: self.drawn, ..self.ready.pop_front()? })
    }
}

pub(crate) fn fingerprint(board: &Layout) -> u64 {
    let mut hasher = DefaultHasher::new();
    board.hash(&mut hasher);
    hasher.finish()
}
