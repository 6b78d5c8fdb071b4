//! `falling`, set up for the engine.

mod faults;
mod hard;

use crate::{
    Layout, Puzzle,
    backends::fast,
    definition::{Definition, Mirror, POLYNOMIAL, run_rules},
    generate::Recipe,
    shape::{LEGAL, Shape},
};
use gridproof_reference::{
    falling::{Board, SIDES, blog},
    search::{Game, Search},
};
use std::time::Duration;

pub(super) const PUZZLE: Puzzle = Puzzle(&DEFINITION);

static DEFINITION: Definition = Definition {
    name: "falling",
    number: "16954",
    about: "Baekjoon 16954, 움직이는 미로 탈출: 1 if there is a way out, or 0",
    time_limit: Duration::from_secs(2),
    shape: Shape {
        sides: SIDES,
        usual_side: 8,
        border: 0,
        floor: b'.',
        wall: b'#',
        pieces: &[],
        identical_pieces: false,
        kept_clear: Some(7 * 8),
    },
    print: |layout| board(layout).to_string(),
    parse: |text| text.parse().map(|it: Board| Layout::checked(PUZZLE, it.grid(), &[])),
    rules: |layout| run_rules(&board(layout)),
    events: Board::EVENTS,
    states: |layout| Search::new(&board(layout)).reached().len(),
    fast: fast!(falling, 8, i32::from),
    drawn: None,
    // The walls fall one way, and the corners are fixed.
    symmetry: None,
    mirrors: &[Mirror {
        name: "blog",
        about: "the post: breadth-first, copying the board every second",
        one_in: POLYNOMIAL,
        solve: |layout| blog::solve(&board(layout)),
    }],
    faults: faults::ALL,
    faultless: faults::faultless,
    recipes: &[Recipe::plain(25), Recipe::swarm(25), hard::climbing(50)],
    aims: &[],
    extremes: hard::extremes,
    exhaust_budget: 20_000_000,
};

fn board(layout: &Layout) -> Board {
    Board::new(layout.grid()).expect(LEGAL)
}
