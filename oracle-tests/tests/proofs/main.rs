//! Proofs that kernels of `fast` do what the statements say, on every board. See `docs/evidence.md`.
//!
//! Each puzzle has its statement as a formula, written cell by cell and held to `rules` on sampled
//! boards. The kernel that ships is run on symbolic words, which makes it a formula too. A SAT solver
//! then looks for a board on which the two differ.

mod breach;
mod coins;
mod falling;
mod logic;
mod marbles;
mod packing;
mod refutation;
mod samples;
