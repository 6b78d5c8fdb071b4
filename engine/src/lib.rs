//! The differential engine. It names no puzzle, so it serves any [`Problem`].
//!
//! Cases are generated, solved, compared, shrunk and reported. [`compare`] does that in one line, for
//! two functions and a proptest strategy, which [`auto`] makes from the type alone. A [`Campaign`] does
//! it with generators and a shrinker of your own; `examples/own_problem.rs` shows one.
#![deny(unsafe_code)]

pub mod parse;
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
mod trial;

pub use auto::{Auto, AutoTree, auto};
pub use campaign::{Campaign, Stored};
pub use compare::{Comparison, IntoStrategy, compare, compare_by, compare_steps};
pub use generator::Generator;
pub use guard::random_seed;
pub use problem::{Cases, Problem, Solver};
pub use rng::Rng;
pub use schedule::Times;
pub use shrink::Shrinker;
