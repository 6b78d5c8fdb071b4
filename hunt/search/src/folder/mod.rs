//! A problem of the user's own: a folder with a reference, generators, a validator and a checker.

mod answers;
mod backoff;
mod cases;
mod ceiling;
mod check;
mod compare;
mod edits;
mod hunt;
mod inputs;
mod layout;
mod outputs;
mod parts;
mod plan;
mod problem;
mod samples;
mod shrink;
mod source;
mod spec;
mod steering;
mod vacuity;

pub use cases::{FolderCases, TestCase};
pub use check::FolderCheck;
pub use compare::{Compare, Order};
pub use hunt::FolderHunt;
pub use layout::{Folder, Overrides};
