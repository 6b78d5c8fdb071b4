//! `gridproof hunt`, run as a user runs it.

mod checking;
mod command;
mod counting;
mod folders;
mod mistakes;
mod sums;
mod support;
mod verdicts;
mod wording;
