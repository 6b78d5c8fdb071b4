//! `carts`, set up for the engine.

mod aimed;
mod faults;
mod hard;

use crate::{
    Layout, Puzzle,
    backends::fast,
    definition::{Definition, EXPONENTIAL, Mirror, run_rules},
    drawn::drawn,
    generate::Recipe,
    images::{Margins, Symmetry},
    shape::{LEGAL, Shape},
};
use gridproof_reference::{
    carts::{Board, SIDES, blog},
    search::{Game, Search},
};
use std::time::Duration;

pub(super) const PUZZLE: Puzzle = Puzzle(&DEFINITION);

static DEFINITION: Definition = Definition {
    name: "carts",
    number: "250134",
    about: "Programmers 250134, 수레 움직이기: fewest turns, or 0",
    // The judge states none.
    time_limit: Duration::from_secs(10),
    shape: Shape {
        sides: SIDES,
        usual_side: 4,
        border: 0,
        floor: b'0',
        wall: b'5',
        pieces: &[Some(b'1'), Some(b'2'), Some(b'3'), Some(b'4')],
        identical_pieces: false,
        kept_clear: None,
    },
    print: |layout| board(layout).to_string(),
    parse: |text| {
        text.parse().map(|it: Board| {
            Layout::checked(PUZZLE, it.grid(), &[it.starts(), it.goals()].concat())
        })
    },
    rules: |layout| run_rules(&board(layout)),
    events: Board::EVENTS,
    states: |layout| Search::new(&board(layout)).reached().len(),
    fast: fast!(carts, 4, or_zero),
    drawn: drawn!(carts, 4, or_zero),
    symmetry: Some(Symmetry { swap: Some(&[1, 0, 3, 2]), margins: Margins::AnySide }),
    mirrors: &[Mirror {
        name: "blog",
        about: "the post: breadth-first, cloning both visited grids into every node",
        one_in: EXPONENTIAL,
        solve: |layout| blog::solve(&board(layout)),
    }],
    faults: faults::ALL,
    faultless: faults::faultless,
    recipes: &[Recipe::plain(27), Recipe::swarm(65), hard::climbing(8)],
    aims: &[aimed::LONG],
    extremes: hard::extremes,
    exhaust_budget: u64::MAX,
};

fn board(layout: &Layout) -> Board {
    Board::new(layout.grid()).expect(LEGAL)
}

fn or_zero(turns: Option<u32>) -> i32 {
    turns.unwrap_or(0) as i32
}
