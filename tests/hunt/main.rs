//! `gridproof hunt`, run as a user runs it.

mod command;
mod mistakes;
mod support;
mod verdicts;
