//! The registry. In each puzzle's module, `mod.rs` is its table, `faults.rs` its planted faults,
//! and `hard.rs` its climbing generator and its extreme boards.

mod breach;
mod carts;
mod coins;
mod falling;
mod marbles;

use crate::Puzzle;

pub(crate) static REGISTRY: &[Puzzle] =
    &[carts::PUZZLE, marbles::PUZZLE, coins::PUZZLE, falling::PUZZLE, breach::PUZZLE];
