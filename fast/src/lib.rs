//! Bitboard solvers for five grid puzzles.
//!
//! Each puzzle is a module with the same three entry points: `Board::from_rows` checks and packs
//! rows of one byte a cell, `solve` answers one board, and `solve_all` answers many on the calling
//! thread. The head of each module gives the idea, and why each short cut is exact.
//!
//! ```
//! use gridproof_fast::marbles;
//!
//! let board = marbles::Board::from_rows(&["#####", "#..B#", "#.#.#", "#RO.#", "#####"])?;
//! assert_eq!(marbles::solve(&board), Some(1));
//! # Ok::<(), gridproof_fast::BoardError>(())
//! ```
//!
//! AVX2 code is chosen at run time where the processor has it, and portable code elsewhere. Each
//! entry point has a twin, ending in `_on`, that takes the [`Backend`] to use. Only a `breach`
//! with a side over 20, and the vector that `solve_all` returns, use the heap.
//!
//! Where a solver chooses between two exact ways to go on, its module has `Thresholds` and a
//! `solve_with` that takes them. Tests draw them at random, so that small boards go every way.

pub mod breach;
pub mod carts;
pub mod coins;
pub mod falling;
pub mod marbles;

mod backend;
mod cells;
mod error;
mod list;
#[cfg(feature = "unstable-probe")]
#[doc(hidden)]
pub mod probe;
mod rows;
mod simd;
#[cfg(test)]
mod tests;
mod word;

pub use backend::Backend;
pub use error::BoardError;

/// Gets the name of a threshold and the values that it may take, and returns one of those values.
pub type Pick<'a> = &'a mut dyn FnMut(&'static str, &[usize]) -> usize;
