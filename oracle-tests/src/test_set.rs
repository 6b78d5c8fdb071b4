//! The boards of a test set, for a judge that runs programs whose mistakes nobody knows yet.
//!
//! The set opens with the samples, a few boards that catch the known faults, and the extreme boards.
//! Then comes a small board for each answer. For the rest, a pool of generated boards is ranked
//! in several ways, and the rankings take turns to add their best board.

use crate::{Layout, Puzzle, Size};
use gridproof_engine::{Generator, Solver};
use rayon::prelude::*;
use std::{
    cmp::Reverse,
    collections::{BTreeMap, HashSet},
    slice,
};

/// A board, and a word for why it is in the set.
type Case = (&'static str, Layout);
type Ranking<'a> = (&'static str, Box<dyn Iterator<Item = &'a Candidate> + 'a>);

/// How many boards of the default generator are looked at.
const POOL: u64 = 5_000;
/// Boards of that pool with more cells are dropped: the large sizes that matter are drawn on
/// purpose.
const MOST_CELLS: usize = 1000;
/// How many more boards are drawn of each of those sizes, and from each aimed generator. Drawing
/// stops sooner once they have [`EXTRA_CELLS`] cells in all.
const EXTRA_POOL: u64 = 100;
const EXTRA_CELLS: usize = 1_500_000;
/// Every answer up to this gets a board. Only `breach` has longer ones.
const LONG_ANSWER: i32 = 16;
const REFLECTIONS_PER_TURN: usize = 2;
/// Faults that were planted after the first cases were released, and so have no say in them.
const LATER_FAULTS: [&str; 1] = ["starts-are-walls"];

struct Candidate {
    board: Layout,
    answer: i32,
    /// A bit for each rule event that the search meets.
    events: u64,
    states: usize,
    /// A bit for each known fault that is wrong on the board.
    caught: u64,
}

impl Puzzle {
    /// Up to `most` boards, each with a word for its kind that can serve in a file name.
    /// They are chosen with the help of the `known` faults, of which 64 count at most. A smaller set
    /// is the start of a larger one. No board is one that the statement is silent about.
    pub fn test_set(self, known: &[Solver<Self>], most: usize) -> Vec<(&'static str, Layout)> {
        let known: Vec<_> = known.iter().filter(|it| !it.is_batched()).take(64).cloned().collect();
        let cases = self.first_cases(&known);
        let mut set =
            Selection { boards: cases.iter().map(|(_, board)| board.clone()).collect(), cases };
        if set.cases.len() < most {
            self.fill(&mut set, &self.pool(&known), most);
        }
        set.cases.truncate(most);
        set.cases
    }

    /// The samples, the boards that catch the known faults, and the extreme boards. A release
    /// exported these, so they keep their numbers, though one of `falling` repeats a sample.
    fn first_cases(self, known: &[Solver<Self>]) -> Vec<Case> {
        let (later, released): (Vec<_>, Vec<_>) =
            known.iter().cloned().partition(|fault| LATER_FAULTS.contains(&fault.name()));
        let tricky = |faults: &[_]| self.cover(faults, POOL).into_iter().map(|it| ("tricky", it));
        let samples = self.samples().into_iter().map(|sample| ("sample", sample.case));
        let mut cases: Vec<_> = samples.chain(tricky(&released)).chain(self.extremes()).collect();
        for fault in later {
            if cases.iter().all(|(_, board)| fault.solve(board) == self.fast().solve(board)) {
                let mut boards = tricky(slice::from_ref(&fault));
                cases.extend(boards.find(|(_, it)| fault.solve(it) != self.fast().solve(it)));
            }
        }
        cases
    }

    fn fill(self, set: &mut Selection, pool: &[Candidate], most: usize) {
        let mut smallest: BTreeMap<i32, &Layout> = BTreeMap::new();
        for Candidate { board, answer, .. } in pool.iter().filter(|it| it.answer <= LONG_ANSWER) {
            let best = smallest.entry(*answer).or_insert(board);
            if board.size().cells() < best.size().cells() {
                *best = board;
            }
        }
        set.extend(smallest.into_values().map(|board| ("small", board.clone())));

        let mut rankings = self.rankings(pool);
        let mut reflections = Reflections::default();
        while set.cases.len() < most && !rankings.is_empty() {
            rankings.retain_mut(|(kind, ranking)| {
                let next = ranking.find(|candidate| !set.has(&candidate.board));
                set.extend(next.map(|candidate| (*kind, candidate.board.clone())));
                next.is_some()
            });
            for _ in 0..REFLECTIONS_PER_TURN {
                let next = reflections.next(set);
                set.extend(next.map(|board| ("reflected", board)));
            }
        }
    }

    fn rankings(self, pool: &[Candidate]) -> Vec<Ranking<'_>> {
        let largest = self.largest();
        let is_lopsided = |it: &&Candidate| self.lopsided_sizes().contains(&it.board.size());
        let mut longest: Vec<_> = pool.iter().filter(|it| it.answer > 1).collect();
        longest.sort_by_key(|it| (Reverse(it.answer), Reverse(it.events.count_ones())));
        let mut most_states: Vec<_> = pool.iter().collect();
        most_states.sort_by_key(|it| Reverse(it.states));

        let full_size = pool.iter().filter(|it| it.board.size() == largest);
        let size = |it: &Candidate| (it.board.size().rows, it.board.size().cols);
        let tricky = pool.iter().filter(|it| it.caught != 0);
        vec![
            ("longest", Box::new(longest.into_iter())),
            ("most-states", Box::new(most_states.into_iter())),
            ("full-size", Box::new(by_turns(full_size, |it| it.answer))),
            ("lopsided", Box::new(by_turns(pool.iter().filter(is_lopsided), size))),
            ("rare", Box::new(by_turns(pool.iter(), |it| (it.events, it.answer > 0)))),
            ("tricky", Box::new(by_turns(tricky, |it| it.caught))),
        ]
    }

    /// The longest side with each of the two shortest, both ways round.
    fn lopsided_sizes(self) -> Vec<Size> {
        let short = *self.shape().sides.start();
        let long = *self.shape().sides.end();
        let sizes = [short, short + 1].map(|side| [Size::new(side, long), Size::new(long, side)]);
        let is_wanted = |size: &Size| size.rows != size.cols && self.shape().allows(*size);
        sizes.into_iter().flatten().filter(is_wanted).collect()
    }

    fn pool(self, known: &[Solver<Self>]) -> Vec<Candidate> {
        let mix = |size| self.generator(Self::DEFAULT_GENERATOR, 0, size).expect("it is legal");
        let any_size = mix(None);
        let boards = (0..POOL).into_par_iter().map(|index| any_size.case(index));
        let mut boards: Vec<_> = boards.filter(|it| it.size().cells() <= MOST_CELLS).collect();

        let sizes = self.lopsided_sizes().into_iter().chain([self.largest()]);
        let aimed = self.aimed(0, None).into_iter().map(|(generator, _)| generator);
        let generators: Vec<_> = sizes.map(|size| mix(Some(size))).chain(aimed).collect();
        boards.par_extend(generators.par_iter().flat_map_iter(extra_pool));

        let examine = |board: Layout| {
            let (answer, events) = (self.0.rules)(&board);
            // The faults are slow searches, and large boards have rankings of their own.
            let known = if board.size().cells() <= MOST_CELLS { known } else { &[] };
            let caught = known
                .iter()
                .fold(0, |bits, fault| bits << 1 | u64::from(fault.solve(&board) != answer));
            Candidate { states: (self.0.states)(&board), board, answer, events, caught }
        };
        boards.into_par_iter().filter(|board| !board.is_unspecified()).map(examine).collect()
    }
}

fn extra_pool(generator: &Generator<Puzzle>) -> Vec<Layout> {
    let mut boards = Vec::new();
    let mut cells = 0;
    for index in 0..EXTRA_POOL {
        let board = generator.case(index);
        cells += board.size().cells();
        boards.push(board);
        if cells >= EXTRA_CELLS {
            break;
        }
    }
    boards
}

/// Groups the boards by `key`, and gives the best of each group, then the second best, and so on.
/// The rarest group goes first. The best board is the one that meets the most rule events.
fn by_turns<'a, K: Ord>(
    boards: impl Iterator<Item = &'a Candidate>,
    key: impl Fn(&Candidate) -> K,
) -> std::vec::IntoIter<&'a Candidate> {
    let mut groups: BTreeMap<K, Vec<&Candidate>> = BTreeMap::new();
    for board in boards {
        groups.entry(key(board)).or_default().push(board);
    }
    let mut ranked = Vec::new();
    for mut group in groups.into_values() {
        group.sort_by_key(|it| Reverse((it.events.count_ones(), it.answer, it.states)));
        ranked.extend(group.iter().enumerate().map(|(turn, &it)| ((turn, group.len()), it)));
    }
    ranked.sort_by_key(|(rank, _)| *rank);
    Vec::from_iter(ranked.into_iter().map(|(_, board)| board)).into_iter()
}

struct Selection {
    cases: Vec<Case>,
    boards: HashSet<Layout>,
}

impl Selection {
    fn has(&self, board: &Layout) -> bool {
        self.boards.contains(board)
    }

    /// Adds those whose boards are new.
    fn extend(&mut self, cases: impl IntoIterator<Item = Case>) {
        for (kind, board) in cases {
            if self.boards.insert(board.clone()) {
                self.cases.push((kind, board));
            }
        }
    }
}

/// Walks the set, and reflects its subtle boards: a mistake often shows in one direction only.
#[derive(Default)]
struct Reflections {
    next_case: usize,
    made: usize,
}

impl Reflections {
    fn next(&mut self, set: &Selection) -> Option<Layout> {
        // A half turn, the two diagonal reflections, and a quarter turn.
        const WAYS: [u8; 4] = [3, 4, 7, 5];
        while let Some((kind, board)) = set.cases.get(self.next_case) {
            self.next_case += 1;
            if matches!(*kind, "tricky" | "rare" | "longest" | "most-states" | "lopsided") {
                let turned = board.turned(WAYS[self.made % WAYS.len()]);
                if turned.as_ref().is_some_and(|turned| !set.has(turned)) {
                    self.made += 1;
                    return turned;
                }
            }
        }
        None
    }
}
