//! Hard `carts` boards: those that need nine turns or more, and those that only just have no answer.

use super::PUZZLE;
use crate::{
    Layout, Size,
    generate::{
        Draw, Recipe,
        climb::{climb, make_unsolvable},
        terrain::Terrain,
    },
};

pub(super) const fn climbing(percent: usize) -> Recipe {
    Recipe {
        name: "climb",
        about: "boards that need nine turns or more, or are only just impossible",
        percent,
        make,
    }
}

fn make(draw: &mut Draw) -> Layout {
    let size = draw.size(|_| Size::new(4, 4));
    let terrain = Terrain::Scattered { in_256: draw.rng.within(40..=100) };
    let board = draw.board(size, terrain);
    if draw.rng.percent(12) {
        let solvable = climb(board, draw.rng, 10, |board| u32::from(turns(board).is_none()));
        return make_unsolvable(solvable, draw.rng, |board| turns(board).is_some());
    }
    let aim = size.cells() as u32 * 9 / 16 + u32::from(draw.rng.percent(10));
    climb(board, draw.rng, 24 * size.cells(), |board| aim.saturating_sub(turns(board).unwrap_or(0)))
}

/// The scorer: iterative deepening, cut by each cart's own distance to its goal.
pub(super) fn turns(board: &Layout) -> Option<u32> {
    // Cells are renumbered five to a row, so that a step sideways cannot wrap.
    let mut floor = 0;
    for (row, cells) in board.rows().enumerate() {
        floor |= cells.iter().rev().fold(0, |bits, &cell| bits << 1 | u32::from(cell != b'5'))
            << (5 * row);
    }
    let cell = |piece: usize| {
        let (row, col) = board.place(board.piece(piece));
        1_u32 << (5 * row + col)
    };
    let red = cell(0);
    let blue = cell(1);
    let red_goal = cell(2);
    let blue_goal = cell(3);
    let mut within = [[red_goal, blue_goal]; 16];
    for steps in 1..16 {
        let [red, blue] = within[steps - 1];
        within[steps] = [red | neighbours(red) & floor, blue | neighbours(blue) & floor];
    }
    let mut scorer = Scorer { within, was_cut: false };
    let least =
        (1..16).find(|&turns| within[turns][0] & red != 0 && within[turns][1] & blue != 0)?;
    for turns in least..16 {
        scorer.was_cut = false;
        if scorer.wins([red, blue], [floor & !red, floor & !blue], turns) {
            return Some(turns as u32);
        }
        if !scorer.was_cut {
            break;
        }
    }
    None
}

fn neighbours(cells: u32) -> u32 {
    cells << 1 | cells >> 1 | cells << 5 | cells >> 5
}

fn each(mut cells: u32) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let lowest = cells & cells.wrapping_neg();
        cells ^= lowest;
        (lowest != 0).then_some(lowest)
    })
}

struct Scorer {
    /// For each number of steps and each cart, the cells that near to its goal.
    within: [[u32; 2]; 16],
    /// Whether more turns would have allowed more moves.
    was_cut: bool,
}

impl Scorer {
    fn wins(&mut self, at: [u32; 2], open: [u32; 2], turns: usize) -> bool {
        if at == self.within[0] {
            return true;
        }
        let reds = self.steps(0, at[0], open[0], turns);
        let blues = self.steps(1, at[1], open[1], turns);
        for red in each(reds) {
            let swapped = if red == at[1] { at[0] } else { 0 };
            for blue in each(blues & !red & !swapped) {
                if self.wins([red, blue], [open[0] & !red, open[1] & !blue], turns - 1) {
                    return true;
                }
            }
        }
        false
    }

    /// Where a cart can go, and still be on its goal when that many turns are over.
    fn steps(&mut self, cart: usize, at: u32, open: u32, turns: usize) -> u32 {
        let steps = if at == self.within[0][cart] { at } else { neighbours(at) & open };
        let in_time = self.within[(turns - 1) % 16][cart];
        self.was_cut |= steps & !in_time != 0;
        steps & in_time
    }
}

pub(super) fn extremes() -> Vec<(&'static str, Layout)> {
    let open =
        |pieces: [(usize, usize); 4]| Layout::new(PUZZLE, PUZZLE.largest(), |_, _| false, &pieces);
    // With its goal walled off, red wanders until every pair of paths has been tried.
    let walled_off = |row, col| matches!((row, col), (2, 3) | (3, 2));
    let boards = [
        ("open-crossing", open([(0, 0), (0, 3), (3, 3), (3, 0)])),
        ("open-swapping", open([(0, 0), (3, 3), (3, 2), (0, 1)])),
        (
            "goal-walled-off",
            Layout::new(PUZZLE, PUZZLE.largest(), walled_off, &[(0, 0), (1, 1), (3, 3), (3, 0)]),
        ),
    ];
    boards.into_iter().map(|(name, board)| (name, board.expect("it is legal"))).collect()
}
