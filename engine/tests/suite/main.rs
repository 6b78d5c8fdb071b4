//! The engine's tests, in one binary so that they link once.

mod campaign;
mod compare;
mod images;
mod shards;
