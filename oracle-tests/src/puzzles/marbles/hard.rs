//! Hard `marbles` boards: a chosen number of tilts, up to one over the cap, or only just no answer.
//!
//! One search with the hole left out says when red first crosses each cell, which scores every place
//! for the hole at once. So each step of the climb also moves the hole to the best of them.

use super::PUZZLE;
use crate::{
    Layout,
    generate::{
        Draw, Recipe,
        climb::{climb, shut},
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
        let crossed = search(board, None, aim).crossed;
        let cells = (first_cell..size.cells()).chain(0..first_cell);
        let latest = cells
            .filter(|&cell| cell != board.piece(0) && cell != board.piece(1))
            .max_by_key(|&cell| crossed[cell]);
        let Some(hole) = latest.filter(|&cell| crossed[cell] > 0) else { return aim.into() };
        board.move_piece(2, hole);
        // With the hole in place blue can drop, so the real answer may be longer, or none.
        u32::from(if crossed[hole] < aim {
            aim - crossed[hole]
        } else {
            u8::from(tilts(board, aim) != Some(aim))
        })
    });
    if draw.rng.percent(8) {
        shut(board, draw.rng, |board| tilts(board, u8::MAX).is_some())
    } else {
        board
    }
}

fn tilts(board: &Layout, deepest: u8) -> Option<u8> {
    search(board, Some(board.piece(2)), deepest).tilts
}

pub(super) struct Score {
    pub tilts: Option<u8>,
    /// The pairs of cells that were tilted.
    pub states: usize,
    /// The tilt in which red first enters each cell, or 0.
    crossed: [u8; 100],
}

/// The scorer: a breadth-first search over pairs of cells.
pub(super) fn search(board: &Layout, hole: Option<usize>, deepest: u8) -> Score {
    let (cells, width) = (board.cells(), board.size().cols as isize);
    let hole = hole.unwrap_or(0);
    let mut crossed = [0; 100];
    let mut seen = [0_u128; 100];
    let mut queue = Vec::with_capacity(64);
    queue.push((board.piece(0), board.piece(1), 0));
    seen[board.piece(0)] = 1 << board.piece(1);
    let mut head = 0;
    while let Some(&(red, blue, depth)) = queue.get(head).filter(|state| state.2 < deepest) {
        head += 1;
        for step in [-width, width, -1, 1] {
            let roll = |mut at: usize, other: usize| {
                loop {
                    let ahead = at.wrapping_add_signed(step);
                    if at == hole || cells[ahead] == b'#' || (ahead == other && other != hole) {
                        return at;
                    }
                    at = ahead;
                }
            };
            let (new_red, new_blue) = if (red > blue) == (step > 0) {
                let new_red = roll(red, 0);
                (new_red, roll(blue, new_red))
            } else {
                let new_blue = roll(blue, 0);
                (roll(red, new_blue), new_blue)
            };
            if new_blue == hole {
                continue;
            }
            if new_red == hole {
                return Score { tilts: Some(depth + 1), states: head, crossed };
            }
            let mut passed = red;
            while passed != new_red {
                passed = passed.wrapping_add_signed(step);
                crossed[passed] = if crossed[passed] == 0 { depth + 1 } else { crossed[passed] };
            }
            if seen[new_red] >> new_blue & 1 == 0 {
                seen[new_red] |= 1 << new_blue;
                queue.push((new_red, new_blue, depth + 1));
            }
        }
    }
    Score { tilts: None, states: head, crossed }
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
