//! The AVX2 search: 32 games in the bytes of a vector, and no record of where they have been.
//!
//! Since tilts alternate between the axes, there are only 2^(n + 1) games of `n` tilts. Those in a
//! vector's low half begin across, and those in its high half begin down. In the first four tilts
//! each of a half's 16 lanes goes its own way. From then on a tilt makes two vectors of one.
//!
//! A marble is a *line* along which it is about to roll, and a *place* in that line. Where it ends
//! is its line for the next tilt, and its line becomes its place.
//!
//! **The hole is floor to a roll.** A marble that would cross it is found before the tilt, and that
//! game is won or lost, so where the roll takes it does not matter.

#[cfg(feature = "unstable-probe")]
pub(super) mod probe;

use super::{Board, MAX_TILTS, Thresholds, hopeful};
use crate::list::List;
use crate::simd::{Avx2, Simd, Tile, Vector};
use crate::word::Word;
use std::mem::MaybeUninit;

/// The tilts after which no two lanes have played alike.
const FAN_OUT: u8 = 4;
/// The bit of a marble that drops by rolling to higher places, and of one that drops the other way.
const FORWARD: u8 = 1;
const BACKWARD: u8 = 2;

/// A vector with the same table in each half, worked out at compile time.
macro_rules! table {
    ($simd:expr, |$n:ident| $entry:expr) => {
        $simd.bytes(
            &const {
                let mut bytes = [0u8; 32];
                let mut lane = 0;
                while lane != 32 {
                    let $n = lane as u32 % 16;
                    bytes[lane] = ($entry) as u8;
                    lane += 1;
                }
                bytes
            },
        )
    };
}

#[derive(Clone, Copy)]
struct Marble {
    line: Vector,
    place: Vector,
}

#[derive(Clone, Copy)]
struct Games {
    red: Marble,
    blue: Marble,
    /// All ones while blue has not dropped.
    alive: Vector,
}

/// The board as one tilt sees it: by rows in one half of each vector, and by columns in the other.
#[derive(Clone, Copy)]
struct View {
    simd: Avx2,
    /// For each line, the walls among places 0 to 3, and among places 4 to 7.
    walls: [Vector; 2],
    hole_line: Vector,
    /// For each place in the hole's line, the way that drops a marble from there, if any.
    drops: Vector,
}

#[inline(always)]
pub(super) fn search(simd: Avx2, board: &Board, thresholds: Thresholds) -> Option<u32> {
    let first = View::new(simd, board);
    // Indexed by the parity of a tilt's number.
    let views = [first.turned(), first];
    let red = Marble::at(simd, board.red);
    let blue = Marble::at(simd, board.blue);
    let mut games = Games { red, blue, alive: simd.all(0xff) };
    for tilts in 1..=FAN_OUT {
        let view = &views[usize::from(tilts % 2)];
        if !view.wins(&games).is_empty() {
            return Some(tilts.into());
        }
        // Each of these tilts splits the lanes by another bit of their numbers.
        let bit = simd.all(1 << (tilts % FAN_OUT));
        games = Games::choose((table!(simd, |n| n) & bit).equals(bit), view.tilt(&games));
    }
    if !first.wins(&games).is_empty() {
        return Some(u32::from(FAN_OUT + 1));
    }
    if thresholds.checks_hope && !hopeful(board) {
        return None;
    }
    // The games after four to eight tilts fill 31 vectors. Those after nine need not be kept.
    let mut slots = [MaybeUninit::uninit(); 1 << (MAX_TILTS - FAN_OUT - 1)];
    let mut tree = List::new(&mut slots);
    tree.push_if(true, games);
    let mut level = 0..1;
    for tilts in FAN_OUT + 2..=MAX_TILTS {
        let before = &views[usize::from(1 - tilts % 2)];
        let view = &views[usize::from(tilts % 2)];
        let mut wins = simd.all(0);
        for node in level.clone() {
            let [forward, backward] = before.tilt(&tree.items()[node]);
            wins = wins | view.wins(&forward) | view.wins(&backward);
            if tilts != MAX_TILTS {
                tree.push_if(true, forward);
                tree.push_if(true, backward);
            }
        }
        if !wins.is_empty() {
            return Some(tilts.into());
        }
        level = level.end..tree.items().len();
    }
    None
}

/// Makes rows of the columns, by swapping ever larger squares across the diagonal.
#[inline(always)]
pub(super) fn transposed<W: Word>(mut cells: W) -> W {
    for (by, lower) in [(7, 0x00aa_00aa_00aa_00aa), (14, 0xcccc_0000_cccc), (28, 0xf0f0_f0f0)] {
        let differing = (cells ^ cells >> by) & W::from(lower);
        cells = cells ^ differing ^ differing << by;
    }
    cells
}

impl Marble {
    #[inline(always)]
    fn at(simd: Avx2, cell: u8) -> Self {
        let across = simd.words([u64::MAX, u64::MAX, 0, 0]);
        let cell = simd.all(cell);
        let three_bits = simd.all(7);
        let row = cell.left(3) & three_bits;
        let column = cell & three_bits;
        Self { line: across.choose(row, column), place: across.choose(column, row) }
    }
}

impl Games {
    /// The first's games in the lanes that are all ones, and the second's in the rest. The two come
    /// from one tilt, so their places are the same.
    #[inline(always)]
    fn choose(lanes: Vector, [first, second]: [Self; 2]) -> Self {
        Self {
            red: Marble { line: lanes.choose(first.red.line, second.red.line), ..first.red },
            blue: Marble { line: lanes.choose(first.blue.line, second.blue.line), ..first.blue },
            alive: lanes.choose(first.alive, second.alive),
        }
    }
}

impl View {
    /// The view of the first tilt.
    #[inline(always)]
    fn new(simd: Avx2, board: &Board) -> Self {
        let lines = simd.words([!board.open, 0, transposed(!board.open), 0]);
        let nibble = simd.all(15);
        let hole = Marble::at(simd, board.hole);
        let places = table!(simd, |n| n);
        let walls = [lines & nibble, lines.left(4) & nibble];
        let [last, first] = ends(simd, walls, hole);
        let before = hole.place.exceeds(places).without(first.exceeds(places));
        let after = places.exceeds(hole.place).without(places.exceeds(last));
        let drops = before & simd.all(FORWARD) | after & simd.all(BACKWARD);
        Self { simd, walls, hole_line: hole.line, drops }
    }

    /// The view of the next tilt.
    #[inline(always)]
    fn turned(self) -> Self {
        Self {
            simd: self.simd,
            walls: [self.walls[0].swap_halves(), self.walls[1].swap_halves()],
            hole_line: self.hole_line.swap_halves(),
            drops: self.drops.swap_halves(),
        }
    }

    #[inline(always)]
    fn drops(&self, marble: Marble) -> Vector {
        self.drops.look_up(marble.place) & marble.line.equals(self.hole_line)
    }

    /// Not 0 for the games in which this tilt can drop red and not blue.
    #[inline(always)]
    fn wins(&self, games: &Games) -> Vector {
        self.drops(games.red).without(self.drops(games.blue)) & games.alive
    }

    /// The games after a tilt forward, and after one backward. None of them may be won by it.
    #[inline(always)]
    fn tilt(&self, &Games { red, blue, alive }: &Games) -> [Games; 2] {
        let reds = ends(self.simd, self.walls, red);
        let blues = ends(self.simd, self.walls, blue);
        // If they meet, the marble with the lower place has -1 here.
        let meeting = red.line.equals(blue.line) & reds[0].equals(blues[0]);
        let red_lower = meeting & blue.place.exceeds(red.place);
        let blue_lower = meeting.without(red_lower);
        let drops = self.drops(blue);
        [
            Games {
                red: Marble { line: reds[0].plus(red_lower), place: red.line },
                blue: Marble { line: blues[0].plus(blue_lower), place: blue.line },
                alive: alive.without(drops.equals(self.simd.all(FORWARD))),
            },
            Games {
                red: Marble { line: reds[1].minus(blue_lower), place: red.line },
                blue: Marble { line: blues[1].minus(red_lower), place: blue.line },
                alive: alive.without(drops.equals(self.simd.all(BACKWARD))),
            },
        ]
    }
}

/// The places where a lone marble ends, forward and backward: next to the nearest wall that way.
#[inline(always)]
fn ends(simd: Avx2, walls: [Vector; 2], Marble { line, place }: Marble) -> [Vector; 2] {
    let low = walls[0].look_up(line);
    let high = walls[1].look_up(line);
    let low_ahead = low & table!(simd, |n| 0xff << n).look_up(place);
    let high_ahead = high & table!(simd, |n| 0xff << n >> 4).look_up(place);
    // A half of the line with no wall sends the marble to the line's end.
    let low_stop = table!(simd, |n| (n + 0x100).trailing_zeros().saturating_sub(1));
    let high_stop = table!(simd, |n| (n + 0x10).trailing_zeros() + 3);
    let low_back = table!(simd, |n| (2 * n + 1).ilog2());
    let high_back = table!(simd, |n| (32 * n + 1).ilog2());
    [
        low_stop.look_up(low_ahead).least(high_stop.look_up(high_ahead)),
        low_back.look_up(low ^ low_ahead).greatest(high_back.look_up(high ^ high_ahead)),
    ]
}
