//! `breach` across the edges of tiles and words, and at full size.

use super::{Case, Cell, Puzzle::Breach, Rng, naive};

/// Corridors one cell wide on the even rows and columns, with `holes` walls knocked out.
fn maze(size: Cell, holes: usize, rng: &mut Rng) -> Case {
    let mut case = Case::random(Breach, size, 100, rng);
    let mut path = vec![(0, 0)];
    while let Some(&cell) = path.last() {
        case.rows[cell.0][cell.1] = b'0';
        let ahead = naive::WAYS.iter().filter_map(|&(dy, dx)| case.step(cell, (2 * dy, 2 * dx)));
        let ahead: Vec<Cell> = ahead.filter(|&to| case.at(to) == b'1').collect();
        if ahead.is_empty() {
            path.pop();
        } else {
            let to = ahead[rng.below(ahead.len())];
            case.rows[(cell.0 + to.0) / 2][(cell.1 + to.1) / 2] = b'0';
            path.push(to);
        }
    }
    for _ in 0..holes {
        case.rows[rng.below(size.0)][rng.below(size.1)] = b'0';
    }
    case
}

/// The same board behind walls, with its corner at `(top, left)`.
fn slid(case: &Case, (top, left): Cell) -> Case {
    let mut rows = vec![vec![b'1'; left + case.size().1]; top];
    rows.extend(case.rows.iter().map(|row| [&vec![b'1'; left], &row[..]].concat()));
    let [start, exit] = [case.start, case.exit].map(|(y, x)| (top + y, left + x));
    Case { puzzle: Breach, rows, start, exit }
}

#[test]
fn small_boards_slid_across_tile_edges() {
    let mut rng = Rng(4);
    for top in 9..=16 {
        for left in (9..=16).chain(25..=32) {
            for _ in 0..4 {
                slid(&maze((7, 7), 2, &mut rng), (top, left)).check();
                slid(&Case::random(Breach, (7, 7), 40, &mut rng), (top, left)).check();
            }
        }
    }
}

#[test]
fn sides_around_each_tile_and_word() {
    let (mut rng, sides) = (Rng(5), [2, 15, 16, 17, 31, 32, 33, 47, 48, 49, 63, 64, 65]);
    for size in sides.into_iter().flat_map(|height| sides.map(|width| (height, width))) {
        maze(size, 0, &mut rng).check();
        for percent in [25, 35, 42] {
            Case::random(Breach, size, percent, &mut rng).check();
        }
    }
}

#[test]
fn the_longest_sides_from_end_to_end() {
    let mut rng = Rng(6);
    for size in [(2, 1000), (1000, 2), (19, 1000), (1000, 19), (17, 992)] {
        let (bottom, right) = (size.0 - 1, size.1 - 1);
        let corners = [(0, 0), (0, right), (bottom, 0), (bottom, right)];
        for (start, exit) in corners.into_iter().zip(corners.into_iter().rev()) {
            let percent = if bottom == 1 || right == 1 { 1 } else { 20 };
            Case { start, exit, ..Case::random(Breach, size, percent, &mut rng) }.check();
        }
    }
}

/// Ends far enough apart for the direct way to be tried, on boards where it works and where not.
#[test]
fn ends_far_apart_in_every_direction() {
    let mut rng = Rng(16);
    for (round, percent) in [5, 25, 30, 35].into_iter().flat_map(|it| [it; 8]).enumerate() {
        let size = (90 + rng.below(40), 90 + rng.below(40));
        let mut ends = |side: usize, flipped: bool| {
            let (near, far) = (rng.below(12), side - 1 - rng.below(12));
            if flipped { (far, near) } else { (near, far) }
        };
        let (rows, columns) = (ends(size.0, round & 1 == 0), ends(size.1, round & 2 == 0));
        let (start, exit) = ((rows.0, columns.0), (rows.1, columns.1));
        Case { start, exit, ..Case::random(Breach, size, percent, &mut rng) }.check();
    }
}

#[test]
fn the_largest_board() {
    let case = Case::random(Breach, (1000, 1000), 20, &mut Rng(7));
    Case { start: (999, 0), exit: (0, 999), ..case }.check();
}
