//! A problem of the user's own: a folder with a reference, generators, a validator and a checker.
#![allow(dead_code)]

mod compare;
mod edits;
mod layout;
mod parts;

pub use layout::{Folder, Overrides};
