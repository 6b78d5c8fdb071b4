//! Which boards to try in place of a failing one.
//!
//! The edits are those of the engine's shrinker. A rare bug often has a local minimum well above
//! its smallest board, and a process is too slow to search the smaller sizes blindly. So when no
//! edit fails, the smaller sizes are screened in this process for boards that look like the failing
//! one, and the program gets those.

use std::{ops::ControlFlow::Continue, time::Duration};

use gridproof_engine::{self as engine, Problem, Solver};
use gridproof_oracle_tests::{Layout, Puzzle};
use rayon::prelude::*;

use super::problem::{Boards, floor_cells};
use crate::{Error, Verdict, search::Shrinker};

/// What lookalikes may cost, how many are tried, and from how many they are picked.
const LOOKALIKE_TIME: Duration = Duration::from_secs(2);
const LOOKALIKES: usize = 500;
const LOOKALIKE_POOL: usize = 30_000;
/// A board with no more floor than this is small enough to follow as it is.
const TINY: usize = 8;

/// Says whether no edit of the last board fails. `alike` is a fault that answers as the program does.
pub(super) fn shrink(
    shrinker: &mut Shrinker<Boards>,
    alike: Option<&Solver<Puzzle>>,
) -> Result<bool, Error> {
    let mut guided = false;
    if let Some(fault) = alike {
        let board = shrink_for(fault, &shrinker.best.case);
        guided = shrinker.offer(vec![board], Duration::MAX)?.is_some();
    }
    let finished = shrinker.edit(edits)?;
    let best = &shrinker.best;
    if guided || !finished || !best.hit(Verdict::Wrong) || floor_cells(&best.case) <= TINY {
        return Ok(finished);
    }

    let mut boards = lookalikes(&best.case, &shrinker.pool.problem.faults);
    // The likeliest are kept, as many as there is time for, and the smallest go first.
    let affordable = LOOKALIKE_TIME.as_micros() / best.run.time.as_micros().max(1);
    boards.truncate(LOOKALIKES.min(affordable as usize));
    boards.sort_by_key(|board| board.size().cells());
    match shrinker.offer(boards, 2 * LOOKALIKE_TIME)? {
        Some(_) => shrinker.edit(edits),
        None => Ok(true),
    }
}

fn edits<'c>(problem: &'c Boards, board: &'c Layout) -> Box<dyn Iterator<Item = Layout> + 'c> {
    problem.puzzle.simpler(board)
}

/// Shrinks `board` against a planted fault, in this process and so far more thoroughly.
fn shrink_for(fault: &Solver<Puzzle>, board: &Layout) -> Layout {
    let (puzzle, fast) = (board.puzzle(), board.puzzle().fast());
    let fails = |board: &Layout| {
        Continue(!board.is_unspecified() && fault.solve(board) != fast.solve(board))
    };
    engine::Shrinker::default().budget(40_000).afresh(8000).run(&puzzle, board.clone(), fails)
}

/// Smaller boards with much the same answer, on which much the same faults are wrong. The most
/// alike comes first.
fn lookalikes(board: &Layout, faults: &[Solver<Puzzle>]) -> Vec<Layout> {
    let (puzzle, fast) = (board.puzzle(), board.puzzle().fast());
    let answer = fast.solve(board);
    let caught: Vec<_> = faults.iter().filter(|fault| fault.solve(board) != answer).collect();
    let distance = |other: Layout| {
        let own = fast.solve(&other);
        let missed = || caught.iter().filter(|fault| fault.solve(&other) == own).count();
        let comparable = (own > 0) == (answer > 0) && 2 * own.abs() >= answer.abs().min(6);
        comparable.then(|| (4 * missed() + own.abs_diff(answer) as usize, other.clone()))
    };
    let smaller: Vec<Layout> = puzzle.afresh(board, LOOKALIKE_POOL).collect();
    let mut ranked: Vec<_> = smaller.into_par_iter().filter_map(distance).collect();
    ranked.sort_by_key(|(distance, _)| *distance);
    ranked.into_iter().map(|(_, board)| board).collect()
}
