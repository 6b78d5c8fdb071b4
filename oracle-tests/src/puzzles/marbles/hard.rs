//! Hard `marbles` boards: a chosen number of tilts, up to one over the cap, or only just no answer.
//!
//! One search with the hole left out says when red first crosses each cell, which scores every place
//! for the hole at once. So each step of the climb also moves the hole to the best of them.

use super::{
    PUZZLE,
    scorer::{latest_cell, score},
};
use crate::{
    Layout,
    generate::{
        Draw, Recipe,
        climb::{climb, make_unsolvable},
        terrain::Terrain,
        uniform_size,
    },
};

pub(super) const fn climbing(percent: usize) -> Recipe {
    Recipe {
        name: "climb",
        about: "boards that need 5 to 11 tilts, or are only just impossible",
        percent,
        make,
    }
}

fn make(draw: &mut Draw) -> Layout {
    let size =
        draw.size(|rng| if rng.percent(25) { PUZZLE.largest() } else { uniform_size(rng, 6, 10) });
    let terrain = Terrain::Scattered { in_256: draw.rng.within(25..=80) };
    let board = draw.board(size, terrain);
    let aim = draw.rng.pick(&[5, 5, 6, 6, 7, 7, 8, 8, 9, 9, 10, 10, 10, 11, 11, 11]);
    let first_cell = draw.rng.below(size.cells());
    let board = climb(board, draw.rng, 40, |board| {
        let Some((hole, tilt)) = latest_cell(board, aim, first_cell) else { return aim.into() };
        board.move_piece(2, hole);
        // With the hole in place blue can drop, so the real answer may be longer, or none.
        u32::from(if tilt < aim { aim - tilt } else { u8::from(tilts(board, aim) != Some(aim)) })
    });
    if draw.rng.percent(8) {
        make_unsolvable(board, draw.rng, |board| tilts(board, u8::MAX).is_some())
    } else {
        board
    }
}

fn tilts(board: &Layout, deepest: u8) -> Option<u8> {
    score(board, deepest).tilts
}

pub(super) fn extremes() -> Vec<(&'static str, Layout)> {
    let full = |is_wall: fn(usize, usize) -> bool, pieces: [(usize, usize); 3]| {
        Layout::new(PUZZLE, PUZZLE.largest(), is_wall, &pieces)
    };
    // The first two have no answer, so a search with no visited set plays out every sequence of tilts.
    let boards = [
        ("open-no-way", full(|_, _| false, [(1, 1), (8, 8), (4, 5)])),
        (
            "pegs-no-way",
            full(
                |row, col| (row + 3 * col) % 7 == 0 || (row, col) == (7, 8) || (row, col) == (8, 7),
                [(2, 2), (5, 4), (8, 8)],
            ),
        ),
        ("nothing-moves", full(|_, _| true, [(1, 1), (8, 8), (4, 5)])),
    ];
    boards.into_iter().map(|(name, board)| (name, board.expect("it is legal"))).collect()
}
