//! The items of the root of `gridproof_oracle_tests`.

use super::AutoTraits;
use gridproof_oracle_tests::{
    Domain, Layout, Puzzle, Size, SizeClass,
    engine::{Generator, Problem, Solver, Stored},
};
use gridproof_reference::ParseError;
use std::{
    fmt::{Debug, Display},
    hash::Hash,
    str::FromStr,
    time::Duration,
};

fn domain() {
    let _: fn(&Domain) -> &[Size] = Domain::sizes;
    let _: fn(&Domain) -> Option<u64> = Domain::boards;
    let _: fn(&Domain) -> f64 = Domain::magnitude;
    let _: fn(&Domain) -> Generator<Puzzle> = Domain::generator;
    implements!(Domain: AutoTraits + Clone + Debug);
}

fn layout() {
    fn new(
        puzzle: Puzzle,
        size: Size,
        is_wall: impl Fn(usize, usize) -> bool,
        pieces: &[(usize, usize)],
    ) -> Option<Layout> {
        Layout::new(puzzle, size, is_wall, pieces)
    }
    let _: fn(&Layout) -> Puzzle = Layout::puzzle;
    let _: fn(&Layout) -> Size = Layout::size;
    fn rows(it: &Layout) -> impl ExactSizeIterator<Item = &[u8]> + Send + Sync {
        Layout::rows(it)
    }
    let _: fn(&Layout, usize, usize) -> bool = Layout::is_wall;
    let _: fn(&Layout) -> Vec<(usize, usize)> = Layout::pieces;
    let _: fn(&Layout) -> bool = Layout::is_unspecified;
    implements!(Layout: AutoTraits + Clone + PartialEq + Eq + Hash + Display + Debug);
}

fn puzzle() {
    let _: fn(Puzzle, &[Solver<Puzzle>], u64) -> Vec<Layout> = Puzzle::cover;
    let _: fn(Puzzle, Size) -> Result<Domain, String> = Puzzle::domain;
    let _: fn(Puzzle) -> Domain = Puzzle::default_domain;
    const _: &str = Puzzle::DEFAULT_GENERATOR;
    fn all() -> impl Iterator<Item = Puzzle> + Clone + Send + Sync {
        Puzzle::all()
    }
    let _: fn(&str) -> Option<Puzzle> = Puzzle::named;
    let _: fn(Puzzle) -> &'static str = Puzzle::name;
    let _: fn(Puzzle) -> &'static str = Puzzle::number;
    let _: fn(Puzzle) -> &'static str = Puzzle::about;
    let _: fn(Puzzle) -> Duration = Puzzle::time_limit;
    let _: fn(Puzzle) -> u64 = Puzzle::memory_limit;
    let _: fn(Puzzle) -> Size = Puzzle::largest;
    let _: fn(Puzzle, Size) -> Result<(), String> = Puzzle::check_size;
    let _: fn(Puzzle, &str) -> Result<Layout, ParseError> = Puzzle::parse;
    let _: fn(Puzzle) -> Solver<Puzzle> = Puzzle::rules;
    let _: fn(Puzzle) -> Solver<Puzzle> = Puzzle::fast;
    let _: fn(Puzzle) -> Vec<Solver<Puzzle>> = Puzzle::mirrors;
    let _: fn(Puzzle) -> Vec<Solver<Puzzle>> = Puzzle::faults;
    let _: fn(Puzzle) -> Vec<Solver<Puzzle>> = Puzzle::solvers;
    let _: fn(Puzzle, &str) -> Option<Solver<Puzzle>> = Puzzle::solver;
    let _: fn(Puzzle) -> Vec<&'static str> = Puzzle::events;
    let _: fn(Puzzle) -> Vec<(&'static str, &'static str)> = Puzzle::generators;
    let _: fn(Puzzle, &str, u64, Option<Size>) -> Option<Generator<Puzzle>> = Puzzle::generator;
    let _: fn(Puzzle) -> Vec<(&'static str, Layout)> = Puzzle::extremes;
    let _: fn(Puzzle) -> Vec<Stored<Puzzle>> = Puzzle::samples;
    let _: fn(Puzzle) -> Vec<Stored<Puzzle>> = Puzzle::regressions;
    implements!(Puzzle: AutoTraits + Clone + Copy + Problem<Case = Layout, Answer = i32, Size = SizeClass> + PartialEq + Eq + Hash + Debug);
}

fn size() {
    fn fields(mut it: Size) -> Size {
        let _: &mut usize = &mut it.rows;
        let _: &mut usize = &mut it.cols;
        Size { rows: it.rows, cols: it.cols }
    }
    const fn new(rows: usize, cols: usize) -> Size {
        Size::new(rows, cols)
    }
    const fn cells(it: Size) -> usize {
        Size::cells(it)
    }
    implements!(Size: AutoTraits + Clone + Copy + Debug + PartialEq + Eq + Hash + Display + FromStr<Err = String>);
    implements!(SizeClass: From<Size>);
}

fn size_class() {
    implements!(SizeClass: AutoTraits + Clone + Copy + Debug + PartialEq + Eq + Hash + From<Size> + Display);
}
