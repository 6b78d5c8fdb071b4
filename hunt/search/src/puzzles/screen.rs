//! *Screening* picks, from many generated boards, the few that are worth a run of the program.
//!
//! A board's *features* are its answer and the planted faults that it catches. A board with rare
//! features is one on which the rules are subtle, and so it tends to catch mistakes that nobody
//! planted as well. Each round draws a pool of boards and groups them by feature, and the groups
//! take turns to give up their rarest board. Some boards are taken as they come, for the mistakes
//! that resemble no planted one.

use std::collections::{BTreeMap, HashSet, VecDeque};

use gridproof_engine::{Generator, Solver};
use gridproof_oracle_tests::{Layout, Puzzle};
use rayon::prelude::*;

use super::problem::{BoardProblem, BoardSource, Origin};
use crate::search::{CaseSupply, Purpose, Step, fingerprint};

/// How many boards a round draws for screening, unless most boards are large.
const POOL: u64 = 1024;
/// How many boards are sent from each of the first rounds, and from each later one. A program that
/// reaches the later rounds is so quick that closer screening would cost more than it saves.
const SENT_AT_FIRST: usize = 96;
const SENT_LATER: usize = 384;
const FIRST_ROUNDS: u64 = 12;
/// One board in this many is sent unscreened.
const UNSCREENED_EVERY: usize = 3;
/// A larger board takes long to screen and long to run, and shows little more.
const MOST_CELLS: usize = 1000;
/// Answers above this count as one feature.
const LONG_ANSWER: i32 = 24;
/// How many picked boards are remembered, so that none is picked twice.
const MOST_REMEMBERED: usize = 100_000;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Feature {
    /// The board catches the planted fault with this index.
    Catches(usize),
    Answer(i32),
}

struct PoolBoard {
    index: u64,
    board: Layout,
    features: Vec<Feature>,
}

/// An endless sequence of generated boards.
pub(super) struct Screen {
    generator: Generator<Puzzle>,
    fast: Solver<Puzzle>,
    faults: Vec<Solver<Puzzle>>,
    drawn: u64,
    /// The fingerprints of the boards picked so far.
    picked: HashSet<u64>,
    ready: VecDeque<BoardSource>,
}

impl Screen {
    pub fn new(generator: Generator<Puzzle>, boards: &BoardProblem) -> Self {
        Self {
            generator,
            fast: boards.fast.clone(),
            faults: boards.faults.clone(),
            drawn: 0,
            picked: HashSet::new(),
            ready: VecDeque::new(),
        }
    }

    /// The next boards, of which there is at least one.
    fn round(&mut self) -> VecDeque<BoardSource> {
        if self.picked.len() > MOST_REMEMBERED {
            self.picked.clear();
        }
        let sent = if self.drawn < FIRST_ROUNDS * POOL { SENT_AT_FIRST } else { SENT_LATER };
        // The unscreened boards come first, and show whether there is anything small to screen.
        let mut unscreened = Vec::new();
        let mut cells = 0;
        while unscreened.len() < sent / UNSCREENED_EVERY && cells < POOL as usize * MOST_CELLS {
            let board = self.generator.case(self.drawn);
            cells += board.size().cells();
            unscreened.push((board, Origin::Unscreened(self.drawn)));
            self.drawn += 1;
        }
        let small =
            unscreened.iter().filter(|(board, _)| board.size().cells() <= MOST_CELLS).count();
        let pool = if 2 * small > unscreened.len() { POOL } else { 0 };
        let indexes = self.drawn..self.drawn + pool;
        self.drawn += pool;
        let candidates: Vec<_> =
            indexes.into_par_iter().filter_map(|at| self.examine(at)).collect();

        let mut screened = self.pick(&candidates, sent - sent / UNSCREENED_EVERY).into_iter();
        let mut boards = Vec::new();
        for board in unscreened {
            boards.extend(screened.by_ref().take(UNSCREENED_EVERY - 1));
            boards.push(board);
        }
        let source =
            |(board, origin)| BoardSource { drawn: self.drawn, ..BoardSource::new(board, origin) };
        boards.into_iter().map(source).collect()
    }

    /// The generator's board of that index with its features, unless it is unfit for screening.
    fn examine(&self, index: u64) -> Option<PoolBoard> {
        let board = self.generator.case(index);
        if board.size().cells() > MOST_CELLS || board.is_unspecified() {
            return None;
        }
        let answer = self.fast.solve(&board);
        let caught = (0..self.faults.len()).filter(|&at| self.faults[at].solve(&board) != answer);
        let features =
            caught.map(Feature::Catches).chain([Feature::Answer(answer.min(LONG_ANSWER))]);
        Some(PoolBoard { index, features: features.collect(), board })
    }

    /// Picks up to `wanted` new boards. The features take turns, the rarest first.
    fn pick(&mut self, candidates: &[PoolBoard], wanted: usize) -> Vec<(Layout, Origin)> {
        let mut by_feature: BTreeMap<Feature, Vec<&PoolBoard>> = BTreeMap::new();
        for candidate in candidates {
            for &it in &candidate.features {
                by_feature.entry(it).or_default().push(candidate);
            }
        }
        let rarity = |candidate: &PoolBoard| -> u64 {
            candidate.features.iter().map(|it| POOL * POOL / by_feature[it].len() as u64).sum()
        };
        let mut queues: Vec<Vec<&PoolBoard>> = by_feature.values().cloned().collect();
        queues.sort_by_key(Vec::len);
        for queue in &mut queues {
            queue.sort_by_cached_key(|candidate| rarity(candidate));
        }

        let mut picks = Vec::new();
        while picks.len() < wanted && !queues.is_empty() {
            for queue in &mut queues {
                while picks.len() < wanted
                    && let Some(candidate) = queue.pop()
                {
                    if self.picked.insert(fingerprint(&candidate.board.to_string())) {
                        picks.push((candidate.board.clone(), Origin::Screened(candidate.index)));
                        break;
                    }
                }
            }
            queues.retain(|queue| !queue.is_empty());
        }
        picks
    }
}

impl CaseSupply<BoardProblem> for Screen {
    fn next(&mut self) -> Step<BoardSource> {
        if self.ready.is_empty() {
            self.ready = self.round();
        }
        let source = self.ready.pop_front().expect("a round has a board");
        source.step(Purpose::Generated, &self.fast)
    }
}
