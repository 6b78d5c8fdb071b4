//! Input specs.
