//! Hard `carts` boards: those that need nine turns or more, and those that only just have no answer.

use super::PUZZLE;
use crate::{
    Layout, Size,
    generate::{
        Draw, Recipe,
        climb::{climb, shut},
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
        return shut(solvable, draw.rng, |board| turns(board).is_some());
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
    let [red, blue, red_goal, blue_goal] = [0, 1, 2, 3].map(|piece| {
        let (row, col) = board.place(board.piece(piece));
        1_u32 << (5 * row + col)
    });
    let within = [red_goal, blue_goal].map(|goal| {
        let mut within = [goal; 16];
        for steps in 1..16 {
            within[steps] = within[steps - 1] | neighbours(within[steps - 1]) & floor;
        }
        within
    });
    let mut scorer = Scorer { within, was_cut: false };
    let least =
        (1..16).find(|&turns| within[0][turns] & red != 0 && within[1][turns] & blue != 0)?;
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
    /// For each cart and number of steps, the cells that near to its goal.
    within: [[u32; 16]; 2],
    /// Whether more turns would have allowed more moves.
    was_cut: bool,
}

impl Scorer {
    fn wins(&mut self, at: [u32; 2], open: [u32; 2], turns: usize) -> bool {
        let goals = [self.within[0][0], self.within[1][0]];
        if at == goals {
            return true;
        }
        let [reds, blues] = [0, 1].map(|cart| {
            let steps =
                if at[cart] == goals[cart] { at[cart] } else { neighbours(at[cart]) & open[cart] };
            self.was_cut |= steps & !self.within[cart][turns - 1] != 0;
            steps & self.within[cart][turns - 1]
        });
        each(reds).any(|red| {
            let mut blues = each(blues & !red).filter(|&blue| [blue, red] != at);
            blues.any(|blue| self.wins([red, blue], [open[0] & !red, open[1] & !blue], turns - 1))
        })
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
