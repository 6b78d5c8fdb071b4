//! Reads a problem's statement, and writes its input spec and samples.

pub mod lists;
