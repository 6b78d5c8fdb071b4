//! `breach`, set up for the engine.

mod aimed;
mod faults;
mod hard;

use crate::{
    Layout, Puzzle,
    backends::fast,
    definition::{Definition, Mirror, POLYNOMIAL, or_minus_one, run_rules},
    drawn::drawn,
    generate::Recipe,
    images::{Margins, Symmetry},
    shape::{LEGAL, Shape},
};
use gridproof_reference::{
    Pos,
    breach::{Board, SIDES, blog},
    search::{Game, Search},
};
use std::time::Duration;

pub(super) const PUZZLE: Puzzle = Puzzle(&DEFINITION);

static DEFINITION: Definition = Definition {
    name: "breach",
    number: "14923",
    about: "Baekjoon 14923, 미로 탈출: fewest steps, or -1",
    time_limit: Duration::from_secs(1),
    shape: Shape {
        sides: SIDES,
        usual_side: 20,
        border: 0,
        floor: b'0',
        wall: b'1',
        pieces: &[Some(b'0'), None],
        identical_pieces: false,
        kept_clear: None,
    },
    print: |layout| board(layout).to_string(),
    parse: |text| text.parse().map(|it: Board| Layout::checked(PUZZLE, it.grid(), &it.ends())),
    rules: |layout| run_rules(&board(layout)),
    events: Board::EVENTS,
    states: |layout| Search::new(&board(layout)).reached().len(),
    fast: fast!(breach, 40, or_minus_one, 0, 1),
    drawn: drawn!(breach, 40, or_minus_one, 0, 1),
    // Breaking a wall of the margin leads only back to the cell before, so it shortens nothing.
    symmetry: Some(Symmetry { swap: Some(&[1, 0]), margins: Margins::AnySide }),
    mirrors: &[Mirror {
        name: "blog",
        about: "the post: breadth-first, with one record for each cell",
        one_in: POLYNOMIAL,
        solve: |layout| blog::solve(&board(layout)),
    }],
    faults: faults::ALL,
    faultless: faults::faultless,
    recipes: &[Recipe::plain(35), Recipe::swarm(50), hard::climbing(12), hard::large(3)],
    aims: &[aimed::FAR, aimed::LONG, aimed::SPENT],
    extremes: hard::extremes,
    exhaust_budget: 100_000_000,
};

fn ends(layout: &Layout) -> [(usize, usize); 2] {
    [0, 1].map(|end| layout.place(layout.piece(end)))
}

fn board(layout: &Layout) -> Board {
    let [start, exit] = ends(layout).map(|(row, col)| Pos::new(row, col));
    Board::new(layout.grid(), start, exit).expect(LEGAL)
}
