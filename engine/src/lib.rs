//! The differential engine. It names no puzzle, so it serves any [`Problem`].
//!
//! Cases are generated, solved, compared, shrunk and reported. A [`Campaign`] ties
//! the steps together; `examples/own_problem.rs` shows one on a problem that is not a grid.
#![forbid(unsafe_code)]

pub mod report;

mod block;
mod campaign;
mod generator;
mod guard;
mod job;
mod pool;
mod problem;
mod review;
mod rng;
mod schedule;
mod shrink;
mod tally;

pub use campaign::{Campaign, Stored};
pub use generator::Generator;
pub use problem::{Cases, Problem, Solver};
pub use rng::Rng;
pub use schedule::Times;
pub use shrink::Shrinker;
