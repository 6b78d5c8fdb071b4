//! The five gridproof puzzles, solved the slow and obvious way.
//!
//! Each puzzle's module has a `Board` that cannot hold an illegal board and that prints and parses
//! the judge's format, a mirror of a blog post's solution (`blog`), and the statement as a state
//! machine (`rules`) for the one search in [`search`]. The solvers share the board and nothing
//! else, because a mistake in code that both used would make them agree.
//!
//! ```
//! use gridproof_reference::{coins, search};
//!
//! let board: coins::Board = "3 5\n#o#o#\n#.#.#\n#...#\n".parse()?;
//! assert_eq!(search::solve(&board), 5);
//! assert_eq!(coins::blog::solve(&board), 5);
//! assert_eq!(coins::blog::solve_as_posted(&board), -1);
//!
//! let moves = search::moves(&board).expect("this board has a solution");
//! assert_eq!(moves.len(), 5);
//! # Ok::<(), gridproof_reference::ParseError>(())
//! ```
#![forbid(unsafe_code)]

pub mod breach;
pub mod carts;
pub mod coins;
pub mod falling;
pub mod marbles;
pub mod search;

mod error;
mod grid;
mod text;

pub use error::{BoardError, ParseError};
pub use grid::{Direction, Grid, Pos};
