//! The library's tests, in one binary so that they link once.

mod differential;
mod domains;
mod faults;
mod generators;
mod parts;
mod properties;
mod strict_format;

use gridproof_oracle_tests::Puzzle;

fn puzzle(name: &str) -> Puzzle {
    Puzzle::named(name).unwrap()
}
