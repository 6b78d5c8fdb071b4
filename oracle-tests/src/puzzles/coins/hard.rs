//! Hard `coins` boards: a chosen number of presses, up to one over the cap, or only just no answer.

use super::{
    PUZZLE,
    scorer::Scorer,
    starts::{MOST_CELLS, farthest_starts, floor},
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
use gridproof_engine::Rng;

pub(super) const fn climbing(percent: usize) -> Recipe {
    Recipe {
        name: "climb",
        about: "boards that need up to 11 presses, or are only just impossible",
        percent,
        make,
    }
}

fn make(draw: &mut Draw) -> Layout {
    // Cramped boards matter most: it is there that a coin has to go back over its own cells.
    let size = draw.size(|rng| match rng.below(100) {
        ..5 => PUZZLE.largest(),
        5..15 => uniform_size(rng, 2, 20),
        15..35 => uniform_size(rng, 2, 7),
        35..55 => uniform_size(rng, 6, 8),
        _ => uniform_size(rng, 7, 8),
    });
    let in_256 = draw.rng.within(25..=85);
    let is_small = size.cells() <= MOST_CELLS;
    let is_fenced = is_small || draw.rng.percent(25);
    let board = draw.board(
        size,
        if is_fenced { Terrain::Fenced { in_256 } } else { Terrain::Scattered { in_256 } },
    );
    let aim = draw.rng.pick(&[9, 10, 10, 11, 11, 11]);
    let board = if is_small {
        climb_small(board, draw.rng, aim)
    } else {
        climb_large(board, draw.rng, aim)
    };
    if !draw.rng.percent(6) {
        return board;
    }
    let mut scorer = Scorer::new(size);
    make_unsolvable(board, draw.rng, |board| scorer.presses(board).is_some())
}

fn with_coins(board: &Layout, coins: [(usize, usize); 2]) -> Layout {
    let moved = Layout::new(PUZZLE, board.size(), |row, col| board.is_wall(row, col), &coins);
    moved.expect("coins that have merged cannot win")
}

/// Climbs on the walls alone, then puts the coins on one of the starts that take longest.
fn climb_small(board: Layout, rng: &mut Rng, aim: u32) -> Layout {
    let size = board.size();
    // A mutation that only moves a coin leaves a floor that has been scored.
    let mut scored: Vec<(u64, u32)> = Vec::with_capacity(36);
    let board = climb(board, rng, 35, |board| {
        let floor = floor(board);
        if let Some(&(_, presses)) = scored.iter().rfind(|(known, _)| *known == floor) {
            return aim - presses;
        }
        let presses = farthest_starts(floor, size, aim).0;
        scored.push((floor, presses));
        aim - presses
    });
    let starts = farthest_starts(floor(&board), size, aim).1;
    let firsts: Vec<usize> = (0..MOST_CELLS).filter(|&cell| starts[cell] != 0).collect();
    if firsts.is_empty() {
        return board;
    }
    let first = rng.pick(&firsts);
    let seconds: Vec<usize> =
        (0..MOST_CELLS).filter(|cell| starts[first] >> cell & 1 == 1).collect();
    with_coins(&board, [first, rng.pick(&seconds)].map(|cell| board.place(cell)))
}

/// After each mutation the cell from which a coin falls is walled up, again and again while some
/// other way is left. If that overshoots, the coins are played forward until `aim` presses are left.
fn climb_large(board: Layout, rng: &mut Rng, aim: u32) -> Layout {
    let mut scorer = Scorer::new(board.size());
    climb(board, rng, 15, |board| {
        let Some(mut presses) = scorer.presses(board) else { return aim };
        while presses < aim {
            let mut longer = board.clone();
            let walled = longer.set_wall(scorer.exit(board.size()), true);
            let Some(more) = walled.then(|| scorer.presses(&longer)).flatten() else { break };
            *board = longer;
            presses = more;
        }
        if presses > aim {
            *board = with_coins(board, scorer.coins_after(presses - aim));
        }
        aim.saturating_sub(presses)
    })
}

pub(super) fn extremes() -> Vec<(&'static str, Layout)> {
    let full = |is_wall: fn(usize, usize) -> bool, coins: [(usize, usize); 2]| {
        Layout::new(PUZZLE, PUZZLE.largest(), is_wall, &coins)
    };
    let boards = [
        ("open-centre", full(|_, _| false, [(9, 9), (10, 10)])),
        // No coin can fall, so a search with no visited set plays out every sequence of presses.
        (
            "fenced-in",
            full(
                |row, col| row % 19 == 0 || col % 19 == 0 || (row + 3 * col) % 11 == 0,
                [(5, 5), (14, 13)],
            ),
        ),
        ("far-corner", full(|row, col| row == 0 || col == 0, [(18, 17), (17, 18)])),
        ("nothing-moves", full(|_, _| true, [(1, 1), (18, 18)])),
    ];
    boards.into_iter().map(|(name, board)| (name, board.expect("it is legal"))).collect()
}
