//! The boards, and each solver's way through them.

use crate::textbook;
use gridproof_oracle_tests::{Layout, Puzzle, Size};

pub const SOLVERS: [&str; 4] = ["fast", "textbook", "rules", "blog"];

const SEED: u64 = 1;
/// Too many for a branch predictor to learn by heart.
const SMALL_BOARDS: u64 = 4000;
const LARGE_BOARDS: u64 = 3;
/// How many of them a blog mirror gets if its search is exponential.
const EXPONENTIAL_BOARDS: usize = 40;

pub struct Corpus {
    pub puzzle: Puzzle,
    pub kind: &'static str,
    layouts: Vec<Layout>,
}

/// A board as the solvers take it.
pub struct Case<'a> {
    layout: &'a Layout,
    pub rows: Vec<&'a [u8]>,
    /// For `breach`, the start and the exit.
    pub pieces: Vec<(usize, usize)>,
}

/// Plain and hard boards of each puzzle, and then `breach` at full size.
pub fn all() -> impl Iterator<Item = Corpus> {
    let generated = |puzzle: Puzzle, kind, generator, size, count| {
        let generator = puzzle.generator(generator, SEED, size).expect("every puzzle has it");
        Corpus { puzzle, kind, layouts: (0..count).map(|index| generator.case(index)).collect() }
    };
    let small = Puzzle::all().flat_map(move |puzzle| {
        let kinds = [("plain", "plain"), ("hard", "climb")].into_iter();
        kinds.map(move |(kind, generator)| generated(puzzle, kind, generator, None, SMALL_BOARDS))
    });
    let puzzle = Puzzle::named("breach").expect("it is one of the five");
    let large = std::iter::once_with(move || {
        let mut extremes = puzzle.extremes().into_iter();
        let (_, corridor) = extremes.find(|(name, _)| *name == "long-corridor").expect("it is one");
        [
            generated(puzzle, "large", "plain", Some(Size::new(1000, 1000)), LARGE_BOARDS),
            Corpus { puzzle, kind: "corridor", layouts: vec![corridor] },
        ]
    });
    small.chain(large.flatten())
}

impl Corpus {
    pub fn name(&self) -> String {
        format!("{}-{}", self.puzzle.name(), self.kind)
    }

    pub fn cases(&self) -> Vec<Case<'_>> {
        let case = |layout| Case { layout, rows: layout.rows().collect(), pieces: layout.pieces() };
        self.layouts.iter().map(case).collect()
    }

    /// How many of the boards, from the first, the solver is timed on.
    pub fn count(&self, solver: &str) -> usize {
        let exponential = solver == "blog" && !["falling", "breach"].contains(&self.puzzle.name());
        if exponential { EXPONENTIAL_BOARDS } else { self.layouts.len() }
    }

    /// What the judge expects for each case, according to the solver.
    pub fn answers(&self, solver: &str, cases: &[Case]) -> Vec<i32> {
        macro_rules! fast {
            ($module:ident, $judged:expr $(, $piece:literal)*) => {{
                use gridproof_fast::$module::{Board, solve_all};
                let pack = |c: &Case| Board::from_rows(&c.rows $(, c.pieces[$piece])*);
                let boards: Vec<_> = cases.iter().map(|c| pack(c).expect("it is legal")).collect();
                solve_all(&boards).into_iter().map($judged).collect()
            }};
        }
        let judged = |moves: Option<u32>| moves.map_or(-1, u32::cast_signed);
        match (solver, self.puzzle.name()) {
            ("fast", "carts") => fast!(carts, |turns| judged(turns).max(0)),
            ("fast", "marbles") => fast!(marbles, judged),
            ("fast", "coins") => fast!(coins, judged),
            ("fast", "falling") => fast!(falling, i32::from),
            ("fast", "breach") => fast!(breach, judged, 0, 1),
            ("textbook", puzzle) => cases.iter().map(textbook::solver(puzzle)).collect(),
            _ => {
                let solver = self.puzzle.solver(solver).expect("every puzzle has it");
                cases.iter().map(|case| solver.solve(case.layout)).collect()
            }
        }
    }
}
