//! Changes to an input's values, which shrinking and editing share.
//!
//! A change is made without regard to the rules. [`refit`] then adjusts the other values to it,
//! and the result is checked as a whole.

mod cut;
mod edit;
mod members;
mod refit;

pub use cut::{Cut, CutKind};
pub use edit::change_a_value;
pub use refit::Gap;

use crate::{Input, table::Table};

/// The legal input that a changed copy of `original`'s values becomes, if there is one.
pub fn finish(original: &Input, mut table: Table, gap: &Gap) -> Option<Input> {
    refit::refit(original.model(), &mut table, gap)?;
    members::repair_memberships(original.model(), original.table(), &mut table);
    Input::checked(original.model(), table).ok()
}
