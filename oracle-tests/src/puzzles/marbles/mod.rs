//! `marbles`, set up for the engine.

mod aimed;
mod faults;
mod hard;
mod scorer;

use crate::{
    Layout, Puzzle,
    backends::fast,
    definition::{Definition, EXPONENTIAL, Mirror, or_minus_one, run_rules},
    drawn::drawn,
    generate::Recipe,
    images::{Margins, Symmetry},
    shape::{LEGAL, Shape},
};
use gridproof_reference::{
    marbles::{Board, SIDES, blog},
    search::{Game, Search},
};
use std::time::Duration;

pub(super) const PUZZLE: Puzzle = Puzzle(&DEFINITION);

static DEFINITION: Definition = Definition {
    name: "marbles",
    number: "13460",
    about: "Baekjoon 13460, 구슬 탈출 2: fewest tilts up to 10, or -1",
    time_limit: Duration::from_secs(2),
    shape: Shape {
        sides: SIDES,
        usual_side: 10,
        border: 1,
        floor: b'.',
        wall: b'#',
        pieces: &[Some(b'R'), Some(b'B'), Some(b'O')],
        identical_pieces: false,
        kept_clear: None,
    },
    print: |layout| board(layout).to_string(),
    parse: |text| {
        text.parse().map(|it: Board| {
            Layout::checked(PUZZLE, it.grid(), &[it.marbles()[0], it.marbles()[1], it.hole()])
        })
    },
    rules: |layout| run_rules(&board(layout)),
    events: Board::EVENTS,
    states: |layout| Search::new(&board(layout)).reached().len(),
    fast: fast!(marbles, 10, or_minus_one),
    drawn: drawn!(marbles, 10, or_minus_one),
    symmetry: Some(Symmetry { swap: None, margins: Margins::AnySide }),
    mirrors: &[
        Mirror {
            name: "blog",
            about: "the post: breadth-first, with no visited set",
            one_in: EXPONENTIAL,
            solve: |layout| blog::solve(&board(layout)),
        },
        Mirror {
            name: "blog-dfs",
            about: "the post: depth-first, with no visited set",
            one_in: EXPONENTIAL,
            solve: |layout| blog::solve_dfs(&board(layout)),
        },
    ],
    faults: faults::ALL,
    faultless: faults::faultless,
    recipes: &[Recipe::plain(30), Recipe::swarm(50), hard::climbing(20)],
    aims: &[aimed::STATES],
    extremes: hard::extremes,
    exhaust_budget: 50_000_000,
};

fn board(layout: &Layout) -> Board {
    Board::new(layout.grid()).expect(LEGAL)
}
