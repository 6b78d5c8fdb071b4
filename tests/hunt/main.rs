//! `gridproof hunt`, run as a user runs it.

mod command;
mod counting;
mod mistakes;
mod support;
mod verdicts;
mod wording;
