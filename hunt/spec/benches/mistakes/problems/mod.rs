//! Twenty problems, each with a mistake that people make.
//!
//! They were written before the generator, and it is not tuned to any of them. Each solver is right
//! unless its `mistake` flag is set. These files use `std` alone, so that they also build as
//! programs.

mod graphs;
mod grids;
mod lists;
mod texts;

/// A problem, its solver, and what is known of the mistake.
pub struct Problem {
    pub name: &'static str,
    pub mistake: &'static str,
    pub spec: &'static str,
    pub solve: fn(&mut Words, bool) -> Vec<i64>,
    /// For a mistake that only costs time: how many steps the slow loop takes on an input.
    pub steps: Option<fn(&mut Words) -> u64>,
    /// The smallest failing input that is known.
    pub smallest: fn() -> String,
}

pub fn all() -> impl Iterator<Item = &'static Problem> {
    [lists::PROBLEMS, graphs::PROBLEMS, grids::PROBLEMS, texts::PROBLEMS].into_iter().flatten()
}

/// An input, read word by word.
pub struct Words<'a>(std::str::SplitAsciiWhitespace<'a>);

impl<'a> Words<'a> {
    pub fn new(input: &'a str) -> Self {
        Self(input.split_ascii_whitespace())
    }

    fn word(&mut self) -> &'a [u8] {
        self.0.next().expect("another word").as_bytes()
    }

    fn int(&mut self) -> i64 {
        self.0.next().expect("another word").parse().expect("a number")
    }

    fn size(&mut self) -> usize {
        self.int() as usize
    }

    fn ints(&mut self, count: usize) -> Vec<i64> {
        (0..count).map(|_| self.int()).collect()
    }

    /// A count, and that many numbers.
    fn list(&mut self) -> Vec<i64> {
        let count = self.size();
        self.ints(count)
    }
}
