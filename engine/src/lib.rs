//! The differential engine. It names no puzzle, so it serves any [`Problem`].
//!
//! Cases are generated, solved, compared, shrunk and reported. [`compare`] does that in one line,
//! for two functions and a proptest strategy. A [`Campaign`] does it for many solvers, in shards and
//! with a JSON report; `examples/own_problem.rs` shows one on a problem that is not a grid.
#![forbid(unsafe_code)]

pub mod report;

/// The proptest whose strategies [`compare`] takes.
pub use proptest;

mod auto;
mod block;
mod campaign;
mod compare;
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

pub use auto::{Auto, AutoTree, auto};
pub use campaign::{Campaign, Stored};
pub use compare::{Comparison, ComparisonFailure, ComparisonReport, compare, compare_by};
pub use generator::Generator;
pub use problem::{Cases, Problem, Solver};
pub use rng::Rng;
pub use schedule::Times;
pub use shrink::Shrinker;
