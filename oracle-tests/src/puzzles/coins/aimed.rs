//! `coins` boards on which the coins are equally far from the edge, and stay so for long. Only such
//! a tie makes `fast` search.

use super::{PUZZLE, scorer::Scorer};
use crate::{
    Layout, Size,
    generate::{Aim, Draw, climb::climb, terrain::Terrain, uniform_size},
};

pub(super) const TIES: Aim = Aim {
    name: "ties",
    about: "aimed: large boards on which the coins stay tied for many presses",
    one_in: 100,
    images: 14,
    make,
};

/// The coins share a row, and the walls repeat from one coin's column to the other's, so both meet
/// the same walls. The sides are closed. Only those, and the flaws that a climb adds, can part them.
fn make(draw: &mut Draw) -> Layout {
    let size =
        draw.size(|rng| if rng.percent(40) { PUZZLE.largest() } else { uniform_size(rng, 12, 20) });
    let Size { rows, cols } = size;
    let terrain = Terrain::Scattered { in_256: draw.rng.within(10..=70) };
    if cols < 4 {
        return draw.board(size, terrain);
    }
    let cells = terrain.paint(PUZZLE.shape(), size, draw.rng);
    let period = draw.rng.within(1..=(cols - 2) / 2);
    let is_wall = |row: usize, col: usize| {
        col == 0 || col == cols - 1 || cells[row * cols + col % period] == b'#'
    };
    let room = cols - 2 - period;
    let row = draw.rng.below(rows.min(7));
    let col = 1 + (draw.rng.below(room) + draw.rng.below(room)) / 2;
    let twins = Layout::new(PUZZLE, size, is_wall, &[(row, col), (row, col + period)]);

    let mut scorer = Scorer::new(size);
    let aim = draw.rng.pick(&[8, 9, 10, 10, 10, 11]);
    let board = climb(twins.expect("the coins are inside"), draw.rng, 20, |board| {
        scorer.presses(board).map_or(aim / 2, |presses| presses.abs_diff(aim))
    });
    draw.turned(board)
}
