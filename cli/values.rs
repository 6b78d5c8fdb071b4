//! The values that several commands' flags take.

use crate::terminal;

pub use gridproof_engine::parse::{count, duration};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Seed {
    Fixed(u64),
    Random,
}

impl Seed {
    /// The number. A random one is printed.
    pub fn draw(self) -> u64 {
        match self {
            Self::Fixed(seed) => seed,
            Self::Random => {
                let seed = gridproof_engine::random_seed();
                terminal::note(format_args!("the seed is {seed}"));
                seed
            }
        }
    }
}

pub fn seed(text: &str) -> Result<Seed, String> {
    match text {
        "random" => Ok(Seed::Random),
        _ => text
            .parse()
            .map(Seed::Fixed)
            .map_err(|_| "expected a whole number below 2^64, or `random`".into()),
    }
}

/// A number of threads.
pub fn jobs(text: &str) -> Result<usize, String> {
    text.parse()
        .ok()
        .filter(|jobs| (1..=1024).contains(jobs))
        .ok_or_else(|| "expected a number from 1 to 1024".into())
}
