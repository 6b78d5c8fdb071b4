//! The short cuts of `marbles`, and one tilt of each back end's search.

use super::{Board, queue, rolls};
use crate::Backend;
use crate::simd::dispatch;
use crate::word::Word;

/// Whether the search goes on, given the open cells, the hole and red.
pub fn hopeful<W: Word>(open: W, hole: W, red: W) -> bool {
    rolls::could_drop(open, hole, red)
}

/// For right, left, down and up: the cells that a marble rolls on from.
pub fn rolling<W: Word>(open: W, hole: W) -> [W; 4] {
    rolls::rolling(open, hole)
}

/// The columns that the AVX2 search makes of the rows.
#[cfg(target_arch = "x86_64")]
pub fn transposed<W: Word>(cells: W) -> W {
    super::lanes::transposed(cells)
}

/// What a search makes of the two tilts along one axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tilts {
    /// One of them drops red and not blue.
    Won,
    /// The cells of red and blue after the tilt to higher cells, and after the one to lower cells.
    /// `None` is a tilt that drops blue.
    End([Option<[u8; 2]>; 2]),
    /// Two lanes of a vector played the same game differently.
    Inconsistent,
}

/// Adds to `tilts` those across (axis 0) or down (axis 1), from each pair of cells of red and blue.
pub fn tilts(
    backend: Backend,
    (open, hole): (u64, u8),
    axis: usize,
    marbles: &[[u8; 2]],
    tilts: &mut Vec<Tilts>,
) {
    // A search makes its tables from the walls and the hole alone.
    let board = Board { open, hole, red: 0, blue: 0 };
    dispatch!(backend, |_simd| {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = crate::simd::Simd::avx2(_simd) {
            return super::lanes::probe::tilts(avx2, &board, axis, marbles, tilts);
        }
        let ends = rolls::ends(&board);
        for &[red, blue] in marbles {
            let next = queue::tilt(&ends, hole.into(), [red, blue], axis);
            let cells =
                |(red, blue): (u32, u32)| (blue != hole.into()).then_some([red as u8, blue as u8]);
            tilts.push(next.map_or(Tilts::Won, |next| Tilts::End(next.map(cells))));
        }
    })
}
