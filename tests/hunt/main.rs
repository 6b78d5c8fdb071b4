//! `gridproof hunt`, run as a user runs it.

mod building;
mod checking;
mod command;
mod counting;
mod environment;
mod folders;
mod functions;
mod interactive;
mod judging;
mod leftovers;
mod mistakes;
#[path = "../common/ran.rs"]
mod ran;
mod reach;
mod specs;
mod sums;
mod support;
mod verdicts;
mod wording;
