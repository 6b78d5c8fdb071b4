//! What the benchmarks share: the boards, and the search that `fast` is measured against.

pub mod corpus;
pub mod textbook;
