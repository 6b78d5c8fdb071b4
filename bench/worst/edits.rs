//! Small edits to a small board.

use fastrand::Rng;
use gridproof_oracle_tests::{Layout, Size};

/// The board with a few cells flipped, a piece moved or a side changed, if that is legal.
pub fn edited(board: &Layout, rng: &mut Rng) -> Option<Layout> {
    let mut size = board.size();
    let mut pieces = board.pieces();
    let mut flips = Vec::new();
    for _ in 0..rng.usize(1..=3) {
        let cell = (rng.usize(..size.rows), rng.usize(..size.cols));
        match rng.u8(..8) {
            0 if !pieces.is_empty() => *rng.choice(&mut pieces)? = cell,
            1 => {
                let [rows, cols] = [size.rows, size.cols].map(|n| (n + rng.usize(..3) - 1).max(1));
                size = Size::new(rows, cols);
            }
            _ => flips.push(cell),
        }
    }
    let is_wall = |row, col| board.is_wall(row, col) != flips.contains(&(row, col));
    Layout::new(board.puzzle(), size, is_wall, &pieces).filter(|board| !board.is_unspecified())
}
