//! `breach` boards whose ends are far apart, where `fast` first tries the direct way, boards
//! with very long answers, and boards on which the wand is spent at once.

use super::PUZZLE;
use crate::{
    Layout, Size,
    generate::{Aim, Draw, terrain::Terrain, uniform_size},
};
use gridproof_engine::Rng;

pub(super) const FAR: Aim = Aim {
    name: "far",
    about: "aimed: far ends on sides of 65 to 200, with the direct way open, just shut or one detour long",
    one_in: 400,
    images: 14,
    make: far,
};

pub(super) const LONG: Aim = Aim {
    name: "long",
    about: "aimed: winding corridors and mazes, with answers up to 100,000 and beyond",
    one_in: 800,
    images: 3,
    make: long,
};

pub(super) const SPENT: Aim = Aim {
    name: "spent",
    about: "aimed: a walled-in start on sides of 30 to 70, so that all the way is without the wand",
    one_in: 400,
    images: 7,
    make: spent,
};

type Cell = (usize, usize);

/// How a walk gets through a barrier that lies across every direct way.
#[derive(Clone, Copy, PartialEq)]
enum Gate {
    Open,
    /// By breaking one wall.
    Walled,
    /// By one step away from the exit, which the wand cannot spare.
    Hooked,
}

/// A barrier takes this many diagonals, and a walk needs [`GATE_EVERY`] steps for each.
const BARRIER: usize = 12;
const GATE_EVERY: usize = 2 * BARRIER;

/// Scattered walls, a walk from the top left to the bottom right that is kept clear, and barriers
/// across the walk with a gate in each.
fn far(draw: &mut Draw) -> Layout {
    use Gate::*;
    let side = |rng: &mut Rng| rng.within(65..=200).min(rng.within(65..=200));
    let size = draw.size(|rng| Size::new(side(rng), side(rng)));
    let rng = &mut *draw.rng;
    let [(top, bottom), (left, right)] = [size.rows, size.cols].map(|side| {
        let slack = side.saturating_sub(65).min(40);
        let first = rng.within(0..=slack);
        (first, side - 1 - rng.within(0..=slack - first))
    });
    let in_256 = if rng.percent(40) { rng.within(0..=100) } else { rng.within(100..=256) };
    let mut cells = Terrain::Scattered { in_256 }.paint(PUZZLE.shape(), size, rng);

    let gates: &[Gate] = rng.pick(&[
        &[][..],
        &[Open],
        &[Walled],
        &[Open, Walled],
        &[Walled, Walled],
        &[Walled, Walled],
        &[Hooked],
        &[Hooked],
        &[Walled, Hooked],
        &[Hooked, Walled],
        &[Hooked, Hooked],
    ]);
    let length = bottom - top + right - left;
    let stretch = length / gates.len().max(1);
    // Each gate, and the diagonal on which its barrier begins.
    let gates: Vec<(Gate, usize)> = (gates.iter().enumerate())
        .filter(|_| stretch >= GATE_EVERY)
        .map(|(n, &gate)| (gate, top + left + 1 + n * stretch + rng.below(stretch - BARRIER)))
        .collect();
    // A barrier may end soon after the ends' own rectangle, and then a longer way can pass it.
    let overhang = rng.pick(&[0, 1, 2, usize::MAX / 2]);
    for &(_, first) in &gates {
        for row in top.saturating_sub(overhang)..size.rows.min(bottom + overhang + 1) {
            let from = first.saturating_sub(row).max(left.saturating_sub(overhang));
            let to = (first + BARRIER).saturating_sub(row).min(size.cols.min(right + overhang + 1));
            (from..to).for_each(|col| cells[row * size.cols + col] = b'1');
        }
    }
    for (row, col) in walk((top, left), (bottom, right), &gates, rng) {
        let is_gate =
            |&(gate, first): &(Gate, usize)| gate == Walled && row + col == first + BARRIER / 2;
        cells[row * size.cols + col] = if gates.iter().any(is_gate) { b'1' } else { b'0' };
    }
    let ends = [top * size.cols + left, bottom * size.cols + right];
    draw.turned(Layout::assemble(PUZZLE, size, cells, ends))
}

/// Steps down and right, with a hook in each gate that has one. Half of all walks keep near the
/// diagonal, and the others bow away from it.
fn walk(start: Cell, exit: Cell, gates: &[(Gate, usize)], rng: &mut Rng) -> Vec<Cell> {
    let (down_weight, right_weight) =
        rng.pick(&[(1, 1), (1, 1), (1, 1), (1, 1), (2, 3), (3, 2), (1, 3), (3, 1)]);
    let mut cells = vec![start];
    let (mut row, mut col) = start;
    while (row, col) != exit {
        if gates.contains(&(Gate::Hooked, (row + col).wrapping_sub(3))) {
            if row > 0 && col + 5 <= exit.1 {
                cells.extend(HOOK.map(|(back, on)| (row - back, col + on)));
            } else if col > 0 && row + 5 <= exit.0 {
                cells.extend(HOOK.map(|(back, on)| (row + on, col - back)));
            }
            if cells[cells.len() - 1] != (row, col) {
                let last = cells[cells.len() - 1];
                row = last.0;
                col = last.1;
                continue;
            }
        }
        let down = (exit.0 - row) * down_weight;
        let right = (exit.1 - col) * right_weight;
        if rng.below(down + right) < down {
            row += 1;
        } else {
            col += 1;
        }
        cells.push((row, col));
    }
    cells
}

/// A hook's cells: how far back to the side, and how far on. Two walls lie under its arch.
const HOOK: [Cell; 7] = [(0, 1), (0, 2), (1, 2), (1, 3), (1, 4), (1, 5), (0, 5)];

/// A maze, or one corridor that winds through every second or third row. The ends are in corners.
fn long(draw: &mut Draw) -> Layout {
    let size = draw.size(|rng| match rng.below(100) {
        ..2 => uniform_size(rng, 420, 500),
        2..12 => uniform_size(rng, 90, 200),
        _ => uniform_size(rng, 20, 90),
    });
    let Size { rows, cols } = size;
    let rng = &mut *draw.rng;
    let mut cells = vec![b'1'; size.cells()];
    let pitch = rng.within(2..=3);
    if pitch == 2 && size.cells() < 100_000 && rng.percent(50) {
        cells = Terrain::Maze.paint(PUZZLE.shape(), size, rng);
    } else {
        for (lap, row) in (0..rows).step_by(pitch).enumerate() {
            cells[row * cols..][..cols].fill(b'0');
            let inset = rng.below(cols.min(3));
            let gap = if lap % 2 == 0 { cols - 1 - inset } else { inset };
            (row..rows.min(row + pitch)).for_each(|row| cells[row * cols + gap] = b'0');
        }
    }
    let last_row = (rows - 1) / pitch * pitch;
    let exit = last_row * cols + ((cols - 1) / 2 * 2).max(1);
    draw.turned(Layout::assemble(PUZZLE, size, cells, [0, exit]))
}

/// A maze or a thicket, in which the first step has to break a wall.
fn spent(draw: &mut Draw) -> Layout {
    let size = draw.size(|rng| uniform_size(rng, 30, 70));
    let Size { rows, cols } = size;
    let rng = &mut *draw.rng;
    let terrain = if rng.percent(70) { Terrain::Maze } else { Terrain::Scattered { in_256: 96 } };
    let mut cells = terrain.paint(PUZZLE.shape(), size, rng);
    // A maze has floor wherever both row and column are even.
    let [(row, col), exit] = [(); 2].map(|()| (rng.below(rows) / 2 * 2, rng.below(cols) / 2 * 2));
    for row in row.saturating_sub(1)..rows.min(row + 2) {
        cells[row * cols..][col.saturating_sub(1)..cols.min(col + 2)].fill(b'1');
    }
    let start = row * cols + col;
    let mut exit = exit.0 * cols + exit.1;
    if exit == start {
        exit = (start + 1) % cells.len();
    }
    cells[start] = b'0';
    cells[exit] = b'0';
    draw.turned(Layout::assemble(PUZZLE, size, cells, [start, exit]))
}
