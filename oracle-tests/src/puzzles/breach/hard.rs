//! Hard `breach` boards: those on which the wand must be saved for late, those that only just have
//! no answer, and those that are wider or taller than a machine word.

use super::PUZZLE;
use crate::{
    Layout, Size,
    generate::{
        Draw, Recipe,
        climb::{climb, make_unsolvable},
        either_way,
        terrain::Terrain,
        uniform_size,
    },
};
use gridproof_engine::Rng;

pub(super) const fn climbing(percent: usize) -> Recipe {
    Recipe {
        name: "climb",
        about: "boards on which the wand must be saved for late, or only just impossible",
        percent,
        make,
    }
}

pub(super) const fn large(percent: usize) -> Recipe {
    Recipe {
        name: "large",
        about: "sides up to 1000, most of them near a multiple of 64",
        percent,
        make: make_large,
    }
}

fn make(draw: &mut Draw) -> Layout {
    let size = draw.size(|rng| uniform_size(rng, 3, 10));
    let terrain = Terrain::Scattered { in_256: draw.rng.within(70..=130) };
    let board = draw.board(size, terrain);
    let aim = draw.rng.within(2..=(size.cells() / 6).max(2)) as u32;
    let board = climb(board, draw.rng, 25, |board| match wand_use(board) {
        WandUse::WithWand { after } => aim.saturating_sub(after),
        WandUse::Needless | WandUse::Shut => aim + 1,
    });
    if draw.rng.percent(25) {
        make_unsolvable(board, draw.rng, |board| !matches!(wand_use(board), WandUse::Shut))
    } else {
        board
    }
}

enum WandUse {
    /// The wand does not help.
    Needless,
    /// No shortest way breaks its wall before this many steps.
    WithWand {
        after: u32,
    },
    Shut,
}

/// The scorer: the distance from each end to every floor and to every wall that floor touches.
fn wand_use(board: &Layout) -> WandUse {
    const FAR: u32 = u32::MAX / 2;
    let cells = board.cells();
    let Size { cols, .. } = board.size();
    let mut queue = Vec::with_capacity(cells.len());
    let [from_start, from_exit] = [0, 1].map(|end| {
        let mut distance = vec![FAR; cells.len()];
        distance[board.piece(end)] = 0;
        queue.clear();
        queue.extend(
            Some((board.piece(end), board.piece(end) % cols))
                .filter(|&(cell, _)| !board.is_wall_cell(cell)),
        );
        let mut head = 0;
        while let Some(&(cell, col)) = queue.get(head) {
            head += 1;
            let around = [
                (cell.wrapping_sub(cols), col),
                (cell + cols, col),
                (cell.wrapping_sub(1), col.wrapping_sub(1)),
                (cell + 1, col + 1),
            ];
            for (next, col) in around {
                if next < cells.len() && col < cols && distance[next] == FAR {
                    distance[next] = distance[cell] + 1;
                    queue.extend((cells[next] == b'0').then_some((next, col)));
                }
            }
        }
        distance
    });
    let free = if board.is_wall_cell(board.piece(1)) { FAR } else { from_start[board.piece(1)] };
    let walls = (0..cells.len()).filter(|&cell| cells[cell] == b'1');
    match walls.map(|wall| (from_start[wall] + from_exit[wall], from_start[wall])).min() {
        Some((length, after)) if length < free => WandUse::WithWand { after },
        _ if free < FAR => WandUse::Needless,
        _ => WandUse::Shut,
    }
}

fn long_side(rng: &mut Rng) -> usize {
    // The lesser of two draws, since the time that `rules` takes grows with the side.
    let words = rng.within(1..=15).min(rng.within(1..=15));
    if rng.percent(70) {
        64 * words + rng.within(0..=4) - 2
    } else {
        rng.within(21..=1000).min(rng.within(21..=1000))
    }
}

fn make_large(draw: &mut Draw) -> Layout {
    let size = draw.size(|rng| {
        let (short, long) = match rng.below(1000) {
            0 => (rng.within(2..=1000), rng.within(2..=1000)),
            1..10 => (rng.within(62..=130), long_side(rng)),
            10..100 => (rng.within(21..=66), rng.within(21..=130)),
            100..250 => (rng.within(7..=18), long_side(rng)),
            _ => (rng.within(2..=6), long_side(rng)),
        };
        either_way(rng, short, long)
    });
    // A long thin board is cut in two by most terrains, so half of them get few walls.
    let sparse = Terrain::Scattered {
        in_256: draw.rng.within(0..=(12 * size.rows.min(size.cols)).min(110)),
    };
    let terrain = if draw.rng.percent(50) { sparse } else { Terrain::any(draw.rng) };
    draw.board(size, terrain)
}

pub(super) fn extremes() -> Vec<(&'static str, Layout)> {
    let corner_to_corner = |rows: usize, cols: usize, is_wall: fn(usize, usize) -> bool| {
        let exit = (rows - 1, cols - 1);
        Layout::new(
            PUZZLE,
            Size::new(rows, cols),
            |row, col| (row, col) != exit && is_wall(row, col),
            &[(0, 0), exit],
        )
    };
    // Walls two thick, which the wand cannot cut, with gaps at alternate ends.
    let winding = |row: usize, col: usize| {
        !row.is_multiple_of(3) && col != if (row / 3).is_multiple_of(2) { 999 } else { 0 }
    };
    let boards = [
        ("wide", corner_to_corner(2, 1000, |row, col| col % 4 == 1 + 2 * row)),
        ("tall", corner_to_corner(1000, 2, |row, col| row % 4 == 1 + 2 * col)),
        ("open", corner_to_corner(1000, 1000, |_, _| false)),
        (
            "pillars-no-way",
            corner_to_corner(1000, 1000, |row, col| {
                row + col > 1994 || (row % 4, col % 4) == (1, 1)
            }),
        ),
        ("long-corridor", corner_to_corner(1000, 1000, winding)),
    ];
    boards.into_iter().map(|(name, board)| (name, board.expect("it is legal"))).collect()
}
