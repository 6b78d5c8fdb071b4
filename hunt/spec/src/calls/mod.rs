//! The text of an input whose spec has `call` lines. It is that of LeetCode's test-case box: for a
//! function, one JSON value a line; for a class, a line of names and a line of argument lists.

mod print;
mod read;
mod tree;

pub use print::print;
pub use read::read;
