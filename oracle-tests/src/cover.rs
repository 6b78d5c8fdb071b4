//! A few boards that between them catch every given fault and reach every rule event.

use crate::{Layout, Puzzle, generate};
use gridproof_engine::Solver;
use rayon::prelude::*;
use std::cmp::Reverse;

/// Larger boards catch nothing more, and would be slow for the programs that are run on them.
const MOST_CELLS: usize = 1000;

/// A board, and a bit for each event that it reaches and each fault that it catches.
struct Candidate {
    board: Layout,
    hits: u128,
}

impl Puzzle {
    /// A small set of boards on which each of `faults` (64 at most) is wrong at least once, and
    /// `rules` meets each event. It is chosen greedily from the first `pool` boards of the default
    /// generator, so a larger pool tends to give a smaller set. If a fault is still not caught, up
    /// to ten times as many are drawn.
    ///
    /// No board is one that the statement is silent about, so the events of a walled exit are left
    /// out. So is a fault that shows only in a batch.
    pub fn cover(self, faults: &[Solver<Self>], pool: u64) -> Vec<Layout> {
        let faults: Vec<_> = faults.iter().filter(|fault| !fault.is_batched()).take(64).collect();
        let generator = generate::named(self, Self::DEFAULT_GENERATOR, 0, None).expect("it exists");
        let candidate = |index: u64| {
            let board = generator.case(index);
            if board.size().cells() > MOST_CELLS || board.is_unspecified() {
                return None;
            }
            let (answer, events) = (self.0.rules)(&board);
            let caught = faults
                .iter()
                .fold(0, |bits, fault| bits << 1 | u128::from(fault.solve(&board) != answer));
            Some(Candidate { board, hits: caught << 64 | u128::from(events) })
        };

        let mut candidates: Vec<Candidate> = Vec::new();
        for round in 0..10 {
            candidates.par_extend(
                (round * pool..(round + 1) * pool).into_par_iter().filter_map(candidate),
            );
            if (union(&candidates) >> 64).count_ones() as usize == faults.len() {
                break;
            }
        }

        let mut chosen: Vec<&Candidate> = Vec::new();
        let mut missing = union(&candidates);
        while missing != 0 {
            let merit = |each: &&Candidate| {
                (Reverse((each.hits & missing).count_ones()), each.board.size().cells())
            };
            let best =
                candidates.iter().min_by_key(merit).expect("something is hit, so there is a board");
            missing &= !best.hits;
            chosen.push(best);
        }
        // A later choice can make an earlier one needless.
        for index in (0..chosen.len()).rev() {
            let board = chosen.remove(index);
            if board.hits & !union(chosen.iter().copied()) != 0 {
                chosen.insert(index, board);
            }
        }
        chosen.into_iter().map(|each| each.board.clone()).collect()
    }
}

fn union<'a>(candidates: impl IntoIterator<Item = &'a Candidate>) -> u128 {
    candidates.into_iter().fold(0, |all, each| all | each.hits)
}
