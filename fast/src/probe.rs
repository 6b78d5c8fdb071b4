//! The insides of the solvers, for the proofs in `oracle-tests`. No release keeps any of this.
//!
//! Each function here calls the code that ships and changes nothing in it.

use crate::Backend;
use crate::simd::{Simd, dispatch};

pub use crate::cells::{has as coins_has, rim as coins_rim, spread as coins_spread};
pub use crate::marbles::probe as marbles;
pub use crate::simd::{Tile, Words};
pub use crate::word::Word;

/// The steps of `breach`.
pub mod breach {
    pub use crate::breach::steps::*;

    /// What a small board's search gives [`round`] as `all`.
    pub const ALL: [[u64; 4]; 2] = crate::cells::Cells::ALL.0;
}

/// Whether the walker of `falling` gets through these walls.
pub fn falling<W: Word>(walls: W) -> bool {
    crate::falling::survives(walls)
}

/// Where the walker can be at the end, on each of the boards that `solve_all` takes at once.
pub fn falling_lanes<W: Word>(walls: [W; FALLING_LANES]) -> [W; FALLING_LANES] {
    crate::falling::side_by_side(walls)
}

/// How many boards that is.
pub const FALLING_LANES: usize = crate::falling::LANES;

/// A method of [`Words`] or [`Tile`] that moves bits, with its argument.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Move {
    ShiftUp([u64; 4]),
    ShiftDown([u64; 4]),
    RotateUp,
    RotateDown,
    Left(u32),
    Right(u32),
    Up,
    Down,
}

/// What that method of the back end makes of 256 bits. A word holds four rows of a tile.
pub fn moved(backend: Backend, how: Move, bits: [u64; 4]) -> [u64; 4] {
    let rows = std::array::from_fn(|y| (bits[y / 4] >> (y % 4 * 16)) as u16);
    let joined = |rows: [u16; 16]| {
        std::array::from_fn(|word| (0..4).map(|y| u64::from(rows[4 * word + y]) << (16 * y)).sum())
    };
    dispatch!(backend, |simd| match how {
        Move::ShiftUp(counts) => simd.words(bits).shift_up(counts).words(),
        Move::ShiftDown(counts) => simd.words(bits).shift_down(counts).words(),
        Move::RotateUp => simd.words(bits).rotate_up().words(),
        Move::RotateDown => simd.words(bits).rotate_down().words(),
        Move::Left(columns) => joined(simd.tile(&rows).left(columns).rows()),
        Move::Right(columns) => joined(simd.tile(&rows).right(columns).rows()),
        Move::Up => joined(simd.tile(&rows).up().rows()),
        Move::Down => joined(simd.tile(&rows).down().rows()),
    })
}
