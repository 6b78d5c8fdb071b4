//! The registry. In each puzzle's module, `mod.rs` is its table, `faults.rs` its planted faults,
//! `hard.rs` its climbing generator and its extreme boards, and `aimed.rs` the generators that aim
//! at the short cuts of `fast`.

mod breach;
mod carts;
mod coins;
mod falling;
mod marbles;

use crate::Puzzle;

pub(crate) static REGISTRY: &[Puzzle] =
    &[carts::PUZZLE, marbles::PUZZLE, coins::PUZZLE, falling::PUZZLE, breach::PUZZLE];
