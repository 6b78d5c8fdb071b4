//! One tilt of the AVX2 search, read back from its vectors.

use super::{Board, Games, Marble, View};
use crate::marbles::probe::Tilts;
use crate::simd::{Avx2, Simd, Tile, Vector, Words};

/// Plays each game in all 32 lanes: in one half as an odd tilt sees the board, and in the other as
/// an even tilt does.
#[inline(always)]
pub(crate) fn tilts(
    simd: Avx2,
    board: &Board,
    axis: usize,
    marbles: &[[u8; 2]],
    tilts: &mut Vec<Tilts>,
) {
    // No half of a vector reads the other. So the halves that play along `axis` can share one.
    let half = simd.words(if axis == 0 { [!0, !0, 0, 0] } else { [0, 0, !0, !0] });
    let odd = View::new(simd, board);
    let even = View::new(simd, board).turned();
    let view = View {
        simd,
        walls: [half.choose(odd.walls[0], even.walls[0]), half.choose(odd.walls[1], even.walls[1])],
        hole_line: half.choose(odd.hole_line, even.hole_line),
        drops: half.choose(odd.drops, even.drops),
    };
    for &[red, blue] in marbles {
        let red = in_both_halves(simd, half, red);
        let blue = in_both_halves(simd, half, blue);
        let games = Games { red, blue, alive: simd.all(0xff) };
        tilts.push(read(&view, &games, axis).unwrap_or(Tilts::Inconsistent));
    }
}

#[inline(always)]
fn in_both_halves(simd: Avx2, half: Vector, cell: u8) -> Marble {
    let Marble { line, place } = Marble::at(simd, cell);
    Marble {
        line: half.choose(line, line.swap_halves()),
        place: half.choose(place, place.swap_halves()),
    }
}

#[inline(always)]
fn read(view: &View, games: &Games, axis: usize) -> Option<Tilts> {
    let simd = view.simd;
    if every_lane(simd, view.wins(games))? != 0 {
        return Some(Tilts::Won);
    }
    let mut ends = [None; 2];
    for (end, after) in ends.iter_mut().zip(view.tilt(games)) {
        match every_lane(simd, after.alive)? {
            0 => {}
            0xff => *end = Some([cell(simd, after.red, axis)?, cell(simd, after.blue, axis)?]),
            _ => return None,
        }
    }
    Some(Tilts::End(ends))
}

/// The cell of a marble that has rolled along `axis`, and so is about to roll along the other.
#[inline(always)]
fn cell(simd: Avx2, marble: Marble, axis: usize) -> Option<u8> {
    let line = every_lane(simd, marble.line)?;
    let place = every_lane(simd, marble.place)?;
    let (row, column) = if axis == 0 { (place, line) } else { (line, place) };
    if row < 8 && column < 8 { Some(8 * row + column) } else { None }
}

/// The byte that all the lanes hold, if they agree.
#[inline(always)]
fn every_lane(simd: Avx2, vector: Vector) -> Option<u8> {
    let first = vector.words()[0] as u8;
    (vector ^ simd.all(first)).is_empty().then_some(first)
}
