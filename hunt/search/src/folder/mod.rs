//! A problem of the user's own: a folder with samples, a spec, a reference and other programs.

mod answers;
mod case;
mod check;
mod compare;
mod edits;
mod explaining;
mod generated;
mod hunt;
mod inputs;
mod judging;
mod layout;
mod outputs;
mod parts;
mod plan;
mod problem;
mod reference_check;
mod shortfall;
mod shrink;
mod spec;
mod steering;
mod test_set;
#[cfg(test)]
mod tests;

pub use check::FolderCheck;
pub use compare::{Compare, Order};
pub(crate) use hunt::hunt;
pub use layout::{Folder, Overrides};
pub use test_set::{FolderCases, TestCase};
