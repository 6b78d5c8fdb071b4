//! `coins`, set up for the engine.

mod aimed;
mod faults;
mod hard;
mod scorer;
mod starts;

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
    coins::{Board, SIDES, blog},
    search::{Game, Search},
};
use std::time::Duration;

pub(super) const PUZZLE: Puzzle = Puzzle(&DEFINITION);

static DEFINITION: Definition = Definition {
    name: "coins",
    number: "16197",
    about: "Baekjoon 16197, 두 동전: fewest presses up to 10, or -1",
    time_limit: Duration::from_secs(2),
    shape: Shape {
        sides: SIDES,
        usual_side: 20,
        border: 0,
        floor: b'.',
        wall: b'#',
        pieces: &[Some(b'o'), Some(b'o')],
        identical_pieces: true,
        kept_clear: None,
    },
    print: |layout| board(layout).to_string(),
    parse: |text| text.parse().map(|it: Board| Layout::checked(PUZZLE, it.grid(), &it.coins())),
    rules: |layout| run_rules(&board(layout)),
    events: Board::EVENTS,
    states: |layout| Search::new(&board(layout)).reached().len(),
    fast: fast!(coins, 20, or_minus_one),
    drawn: drawn!(coins, 20, or_minus_one),
    symmetry: Some(Symmetry { swap: None, margins: Margins::ClosedSides }),
    mirrors: &[Mirror {
        name: "blog",
        about: "the post without its visited grids: backtracking on a padded grid",
        one_in: EXPONENTIAL,
        solve: |layout| blog::solve(&board(layout)),
    }],
    faults: faults::ALL,
    faultless: faults::faultless,
    recipes: &[Recipe::plain(32), Recipe::swarm(45), hard::climbing(23)],
    aims: &[aimed::TIES],
    extremes: hard::extremes,
    exhaust_budget: 40_000_000,
};

fn board(layout: &Layout) -> Board {
    Board::new(layout.grid()).expect(LEGAL)
}
