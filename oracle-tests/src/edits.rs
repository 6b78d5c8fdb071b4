//! The shrinker's candidates for a board.
//!
//! A board is simpler if it has fewer cells, then if it has fewer walls, then if its pieces come
//! earlier in reading order. Every candidate is legal and strictly simpler, so shrinking ends.

use crate::{Layout, Puzzle, Size, generate};
use std::{iter, ops::Range};

/// The shrinker draws no new boards of sizes with more cells: a few hundred boards would find
/// nothing there.
const MOST_CELLS_AFRESH: usize = 64;

/// `length`, then its half, and so on down to 1.
fn halvings(length: usize) -> impl Iterator<Item = usize> {
    iter::successors(Some(length), |&length| (length > 1).then(|| length.div_ceil(2)))
        .filter(|&length| length > 0)
}

/// The range cut into runs of `length`.
fn runs(range: Range<usize>, length: usize) -> impl Iterator<Item = Range<usize>> {
    range.clone().step_by(length).map(move |start| start..range.end.min(start + length))
}

pub(crate) fn simpler(board: &Layout) -> impl Iterator<Item = Layout> {
    let Size { rows, cols } = board.size();
    let border = board.shape().border;
    let crops = halvings(rows.max(cols)).flat_map(move |length| {
        let without_rows =
            runs(border..rows - border, length).filter_map(|rows| without(board, rows, 0..0));
        without_rows.chain(
            runs(border..cols - border, length).filter_map(|cols| without(board, 0..0, cols)),
        )
    });

    let walls: Vec<usize> = (0..rows * cols)
        .filter(|&cell| board.is_wall_cell(cell) && board.may_be_wall(cell))
        .collect();
    let wall_runs = halvings(walls.len()).flat_map({
        let count = walls.len();
        move |length| runs(0..count, length)
    });
    let clearings = wall_runs.map(move |run| {
        let mut cleared = board.clone();
        for &cell in &walls[run] {
            cleared.set_wall(cell, false);
        }
        cleared
    });

    let piece_moves = board.piece_cells().enumerate().flat_map(move |(number, from)| {
        let (row, col) = board.place(from);
        let targets = halvings(row)
            .map(move |up| from - up * cols)
            .chain(halvings(col).map(move |left| from - left));
        targets.filter(|&to| !board.is_wall_cell(to)).filter_map(move |to| {
            let mut moved = board.clone();
            moved.move_piece(number, to).then_some(moved)
        })
    });
    crops.chain(clearings).chain(piece_moves)
}

/// The board without those rows and columns. A piece that stood on them goes to the nearest cell
/// that is left and has no other.
fn without(board: &Layout, rows: Range<usize>, cols: Range<usize>) -> Option<Layout> {
    let size = Size::new(board.size().rows - rows.len(), board.size().cols - cols.len());
    if !board.shape().allows(size) {
        return None;
    }
    let border = board.shape().border;
    let old =
        |new: usize, gone: &Range<usize>| if new < gone.start { new } else { new + gone.len() };
    let new =
        |old: usize, gone: &Range<usize>| old - old.saturating_sub(gone.start).min(gone.len());

    let stood = board.pieces();
    let is_kept = |&(row, col): &(usize, usize)| !rows.contains(&row) && !cols.contains(&col);
    let mut pieces: Vec<_> =
        stood.iter().map(|&(row, col)| (new(row, &rows), new(col, &cols))).collect();
    let mut taken: Vec<_> =
        iter::zip(&stood, &pieces).filter(|(old, _)| is_kept(old)).map(|(_, &new)| new).collect();
    for (_, piece) in iter::zip(&stood, &mut pieces).filter(|(old, _)| !is_kept(old)) {
        let near =
            |at: usize, side: usize| at.saturating_sub(4).max(border)..(side - border).min(at + 5);
        let (row, col) = *piece;
        let cells =
            near(row, size.rows).flat_map(|row| near(col, size.cols).map(move |col| (row, col)));
        *piece = cells
            .filter(|cell| !taken.contains(cell))
            .min_by_key(|cell| row.abs_diff(cell.0) + col.abs_diff(cell.1))?;
        taken.push(*piece);
    }
    Layout::new(
        board.puzzle(),
        size,
        |row, col| board.is_wall(old(row, &rows), old(col, &cols)),
        &pieces,
    )
}

/// About `count` boards with fewer cells, smallest first: all the boards of a size where they are
/// few enough, and otherwise some from the default generator.
pub(crate) fn afresh(board: &Layout, count: usize) -> impl Iterator<Item = Layout> {
    let puzzle = board.puzzle();
    let sizes = board.shape().sizes_up_to((board.size().cells() - 1).min(MOST_CELLS_AFRESH));
    let mut left = count as u64;
    let mut sizes_left = sizes.len() as u64;
    sizes.into_iter().flat_map(move |size| {
        let share = left / sizes_left;
        let (generator, cases) = match puzzle.domain(size) {
            Ok(domain) if domain.boards().is_some_and(|boards| boards <= share) => {
                (domain.generator(), domain.boards().unwrap_or(0))
            }
            _ => (
                generate::named(puzzle, Puzzle::DEFAULT_GENERATOR, 0, Some(size))
                    .expect("it exists"),
                share,
            ),
        };
        left -= cases;
        sizes_left -= 1;
        (0..cases).map(move |index| generator.case(index))
    })
}
