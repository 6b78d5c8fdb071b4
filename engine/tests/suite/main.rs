//! The engine's tests, in one binary so that they link once.

mod auto;
mod campaign;
mod compare;
mod images;
mod kept;
mod process;
mod shards;
