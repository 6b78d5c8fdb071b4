//! Hill climbing: change a board a little, and keep the change unless a scorer likes it less.
//!
//! Each puzzle's `hard` module owns its scorer. None is a solver under test, so a change to a solver
//! never changes a board.

use crate::Layout;
use gridproof_engine::Rng;

/// Boards with more cells are left as they were drawn, since every step scores the whole board.
const MOST_CELLS: usize = 2500;

/// Mutates the board until `distance`, which says how far it is from what is wanted, is 0, or until
/// the steps run out. `distance` may itself improve the board.
pub(crate) fn climb(
    mut board: Layout,
    rng: &mut Rng,
    steps: usize,
    mut distance: impl FnMut(&mut Layout) -> u32,
) -> Layout {
    if board.size().cells() > MOST_CELLS {
        return board;
    }
    let mut best = distance(&mut board);
    let mut changed = board.clone();
    for _ in 0..steps {
        if best == 0 {
            break;
        }
        while !mutate(&mut changed, rng) {}
        let new_distance = distance(&mut changed);
        if new_distance <= best {
            board.copy_from(&changed);
            best = new_distance;
        } else {
            changed.copy_from(&board);
        }
    }
    board
}

/// Tries that many mutations, and keeps each after which the board `is_good`.
pub(crate) fn random_walk(
    mut board: Layout,
    rng: &mut Rng,
    steps: usize,
    mut is_good: impl FnMut(&Layout) -> bool,
) -> Layout {
    for _ in 0..steps {
        let mut changed = board.clone();
        while !mutate(&mut changed, rng) {}
        if is_good(&changed) {
            board = changed;
        }
    }
    board
}

/// Adds walls one at a time until the board cannot be solved. So it is unsolvable, but only just:
/// without its last wall it was not.
pub(crate) fn make_unsolvable(
    mut board: Layout,
    rng: &mut Rng,
    mut is_solvable: impl FnMut(&Layout) -> bool,
) -> Layout {
    if board.size().cells() > MOST_CELLS || !is_solvable(&board) {
        return board;
    }
    for _ in 0..40 {
        let cell = near_a_piece(&board, rng);
        if board.set_wall(cell, true) && !is_solvable(&board) {
            break;
        }
    }
    board
}

/// Flips a wall or moves a piece, and says whether that changed anything.
fn mutate(board: &mut Layout, rng: &mut Rng) -> bool {
    let pieces = board.shape().pieces.len();
    let cell =
        if rng.percent(50) { near_a_piece(board, rng) } else { rng.below(board.size().cells()) };
    match rng.below(100) {
        ..55 => board.set_wall(cell, !board.is_wall_cell(cell)),
        55..95 => board.move_piece(rng.below(pieces), cell),
        // On a board that is all pieces, a swap is the only change there is.
        _ => {
            let mut places = board.pieces();
            rng.shuffle(&mut places);
            let swapped = Layout::new(
                board.puzzle(),
                board.size(),
                |row, col| board.is_wall(row, col),
                &places,
            );
            swapped.map(|swapped| *board = swapped).is_some()
        }
    }
}

fn near_a_piece(board: &Layout, rng: &mut Rng) -> usize {
    let (row, col) = board.place(board.piece(rng.below(board.shape().pieces.len())));
    let mut near =
        |at: usize, side: usize| rng.within(at.saturating_sub(3)..=(at + 3).min(side - 1));
    near(row, board.size().rows) * board.size().cols + near(col, board.size().cols)
}
