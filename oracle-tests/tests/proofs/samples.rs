//! Generated boards, on which a statement's formula is held to `rules`.

use crate::logic::{Cell, Evaluator};
use gridproof_oracle_tests::{Layout, Puzzle};
use gridproof_reference::{Direction, Pos};

pub const BOARDS: u64 = 100_000;

/// Evaluates the formulas on [`BOARDS`] cases, 64 at a time. `set` puts the case of that index in a
/// lane, and `check` reads the lane back.
pub fn evaluate<Case>(
    mut set: impl FnMut(&mut Evaluator, usize, u64) -> Case,
    mut check: impl FnMut(&Evaluator, usize, Case),
) {
    for first in (0..BOARDS).step_by(64) {
        let mut values = Evaluator::default();
        let indices = (first..BOARDS).take(64).enumerate();
        let cases: Vec<_> = indices.map(|(lane, index)| set(&mut values, lane, index)).collect();
        values.run();
        for (lane, case) in cases.into_iter().enumerate() {
            check(&values, lane, case);
        }
    }
}

/// The boards of a generator, by index.
pub fn boards(puzzle: &str, generator: &str) -> impl Fn(u64) -> Layout + use<> {
    let generator = Puzzle::named(puzzle).unwrap().generator(generator, 1, None).unwrap();
    move |index| generator.case(index)
}

/// The cells that are no wall.
pub fn open_cells(board: &Layout) -> impl Iterator<Item = Cell> {
    let columns = board.size().cols;
    let cells = (0..board.size().cells()).map(move |index| (index / columns, index % columns));
    cells.filter(|&(row, column)| !board.is_wall(row, column)).map(signed)
}

pub fn signed((row, column): (usize, usize)) -> Cell {
    (row as isize, column as isize)
}

pub fn cell(pos: Pos) -> Cell {
    signed((pos.row(), pos.col()))
}

/// The cell that lies `steps` cells that way.
pub fn towards((row, column): Cell, direction: Direction, steps: isize) -> Cell {
    let (down, right) = direction.offset();
    (row + steps * down, column + steps * right)
}

/// A word that looks random: the output function of SplitMix64.
pub fn noise(index: u64) -> u64 {
    let mut word = index.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    word = (word ^ word >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    word = (word ^ word >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ word >> 31
}
