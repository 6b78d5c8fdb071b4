//! `breach`, set up for the engine.

mod faults;
mod hard;

use crate::{
    Layout, Puzzle,
    generate::Recipe,
    spec::{LEGAL, Mirror, POLYNOMIAL, Shape, Spec, arbitrate, or_minus_one},
};
use gridproof_fast::breach as fast;
use gridproof_reference::{
    Pos,
    breach::{Board, SIDES, blog},
    search::Game,
};
use std::time::Duration;

pub(super) const PUZZLE: Puzzle = Puzzle(&SPEC);

static SPEC: Spec = Spec {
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
        alike: false,
        kept_clear: None,
    },
    print: |layout| board(layout).to_string(),
    parse: |text| text.parse().map(|it: Board| Layout::checked(PUZZLE, it.grid(), &it.ends())),
    rules: |layout| arbitrate(&board(layout)),
    events: Board::EVENTS,
    fast: |layout| or_minus_one(fast::solve(&packed(layout))),
    fast_all: |all| {
        fast::solve_all(&all.iter().map(packed).collect::<Vec<_>>())
            .into_iter()
            .map(or_minus_one)
            .collect()
    },
    mirrors: &[Mirror {
        name: "blog",
        about: "the post: breadth-first, with one record for each cell",
        one_in: POLYNOMIAL,
        solve: |layout| blog::solve(&board(layout)),
    }],
    faults: faults::ALL,
    faultless: faults::faultless,
    recipes: &[Recipe::plain(35), Recipe::swarm(50), hard::climbing(12), hard::large(3)],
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

fn packed(layout: &Layout) -> fast::Board {
    let [start, exit] = ends(layout);
    layout.with_rows::<20, _>(|rows| fast::Board::from_rows(rows, start, exit)).expect(LEGAL)
}
