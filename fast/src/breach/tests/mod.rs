//! The parts of a large board's search, each against its definition. Whole answers hide many of their
//! slips, since another tile, a later sweep or the other search makes up for them.

mod thin;

use super::large::{Large, SIDE};
use super::tile::{Leads, Planes};
use super::{Board, Cell, Packed, Thresholds, direct};
use crate::BoardError;
use crate::simd::Portable;
use crate::tests::{Rng, on_each_back_end};
use std::array::from_fn;

const SHIPPED: Thresholds = Thresholds::SHIPPED;

/// Three tiles each way. The visit is to the middle one.
type Grid = [[bool; 3 * SIDE]; 3 * SIDE];

fn large(rows: &[impl AsRef<[u8]>], start: Cell, exit: Cell) -> Large {
    match Board::from_rows(rows, start, exit).unwrap().0 {
        Packed::Large(board) => board,
        Packed::Small(_) => panic!("the board is small"),
    }
}

fn middle() -> impl Iterator<Item = Cell> {
    (SIDE..2 * SIDE).flat_map(|y| (SIDE..2 * SIDE).map(move |x| (y, x)))
}

/// Above, below, left and right.
fn around((y, x): Cell) -> [Cell; 4] {
    [(y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1)]
}

fn visit(floor: &Grid, old: [Grid; 2], start: Cell, down: bool, right: bool) -> ([Grid; 2], Leads) {
    let [mut kept, mut any] = old;
    let every_way = |grid: &Grid, cell| around(cell).iter().any(|&(y, x)| grid[y][x]);
    for (y, x) in middle() {
        let by_kept = every_way(&old[0], (y, x)) || (y, x) == start;
        kept[y][x] |= by_kept && floor[y][x];
        any[y][x] |= by_kept || every_way(&old[1], (y, x)) && floor[y][x];
    }
    let inside = |(y, x): Cell| (y / SIDE, x / SIDE) == (1, 1);
    let mut upstream_first: Vec<Cell> = middle().collect();
    upstream_first.sort_by_key(|&(y, x)| (if down { y } else { !y }, if right { x } else { !x }));
    for (y, x) in upstream_first {
        let sources =
            [usize::from(!down), 2 + usize::from(!right)].map(|side| around((y, x))[side]);
        for (v, u) in sources.into_iter().filter(|&source| inside(source)) {
            kept[y][x] |= kept[v][u] && floor[y][x];
            any[y][x] |= kept[v][u] || any[v][u] && floor[y][x];
        }
    }
    let (mut within, mut across) = (false, [false; 4]);
    for (y, x) in middle() {
        let (new_kept, new_any) = (kept[y][x] != old[0][y][x], any[y][x] != old[1][y][x]);
        for (side, (v, u)) in around((y, x)).into_iter().enumerate() {
            let gains = new_any && floor[v][u] && !any[v][u];
            if inside((v, u)) {
                within |= new_kept || gains;
            } else {
                across[side] |= gains || new_kept && !(if floor[v][u] { kept } else { any })[v][u];
            }
        }
    }
    ([kept, any], Leads { within, across: across.contains(&true).then_some(across) })
}

#[test]
fn a_visit_gains_and_marks_just_what_it_should() {
    let mut rng = Rng(15);
    for round in 0..400 {
        let mut grid = |in_1000| -> Grid { from_fn(|_| from_fn(|_| rng.below(1000) < in_1000)) };
        let (mut floor, reached) =
            (grid([200, 500, 800][round % 3]), [0, 3, 30, 500, 980][round % 5]);
        let (mut any, with_wand) = (grid(reached), grid([0, 300, 1000][round / 15 % 3]));
        let mut coordinate = || SIDE + [0, SIDE - 1, rng.below(SIDE)][rng.below(3)];
        let (start, down, right) = ((coordinate(), coordinate()), round & 1 == 0, round & 2 == 0);
        floor[start.0][start.1] = true;
        any[start.0][start.1] = round % 7 == 0;
        let kept = from_fn(|y| from_fn(|x| any[y][x] && with_wand[y][x] && floor[y][x]));

        // A board is kept as the mirror of its rows.
        let rows: [[u8; 3 * SIDE]; 3 * SIDE] =
            from_fn(|x| from_fn(|y| b'1' - u8::from(floor[y][x])));
        let board = large(&rows, (start.1, start.0), (0, 0));
        let pack = |grids: [Grid; 2]| {
            let mut words = vec![0u16; 2 * board.floor.len()];
            for (plane, grid) in words.chunks_mut(board.floor.len()).zip(grids) {
                for (at, _) in grid.as_flattened().iter().enumerate().filter(|(_, set)| **set) {
                    plane[board.index((at / grid.len(), at % grid.len()))] |= 1 << (at % SIDE);
                }
            }
            words
        };
        let (grids, leads) = visit(&floor, [kept, any], start, down, right);
        let (before, after) = (pack([kept, any]), pack(grids));
        let outcomes = on_each_back_end!(|simd| {
            let (mut words, at) = (before.clone(), board.index((SIDE, SIDE)));
            (Planes::new(simd, &board, &mut words).visit(at, down, right), words)
        });
        for (name, (found, words)) in outcomes {
            assert!(words == after, "{name}: other cells gained in round {round}");
            assert_eq!(found, leads, "{name}: round {round}");
        }
    }
}

#[test]
fn the_direct_way_floods_the_diagonal_and_a_tile_to_each_side() {
    let picture = ["####......", ".#####....", "...#####..", ".....#####", ".......###"];
    let (near, far) = ((3, 5), (5 * SIDE - 2, 10 * SIDE - 7));
    for (up, left) in [(false, false), (false, true), (true, false), (true, true)] {
        let flip = |(y, x): Cell| {
            (if up { 5 * SIDE - 1 - y } else { y }, if left { 10 * SIDE - 1 - x } else { x })
        };
        let [start, exit] = [near, far].map(flip).map(|(y, x)| (x, y));
        let board = large(&[[b'0'; 5 * SIDE]; 10 * SIDE], start, exit);
        assert!(direct::is_worth_a_try(&board, SHIPPED));
        let mut words = vec![0; 2 * board.floor.len()];
        assert!(direct::reaches_exit(&board, Planes::new(Portable, &board, &mut words)));
        let flooded = |y: usize, x: usize| {
            let word = words[board.index(flip((SIDE * y + 8, SIDE * x + 8)))];
            if word == 0 { '.' } else { '#' }
        };
        let found: [String; 5] = from_fn(|y| (0..10).map(|x| flooded(y, x)).collect());
        assert_eq!(found, picture, "up: {up}, left: {left}");
    }
}

#[test]
fn the_direct_way_is_not_tried_between_near_ends() {
    for (exit, is_tried) in [((63, 99), false), ((99, 63), false), ((64, 64), true)] {
        let board = large(&[[b'0'; 100]; 100], (0, 0), exit);
        assert_eq!(direct::is_worth_a_try(&board, SHIPPED), is_tried, "{exit:?}");
    }
}

fn scattered((height, width): Cell, percent: usize, rng: &mut Rng) -> Vec<Vec<u8>> {
    let mut cell = || b'0' + u8::from(rng.below(100) < percent);
    (0..height).map(|_| (0..width).map(|_| cell()).collect()).collect()
}

#[test]
fn every_width_is_packed_cell_for_cell_and_refuses_a_stray_byte_anywhere() {
    let mut rng = Rng(18);
    for width in (2..=35).chain([63, 64, 65]) {
        let (height, start, exit) = (21 + width % 14, (0, 0), (1, 1));
        let mut rows = scattered((height, width), 50, &mut rng);
        rows[0][0] = b'0';
        for (name, board) in on_each_back_end!(|simd| Large::pack(
            simd,
            &rows,
            width,
            start,
            exit,
            SHIPPED.mapped_bytes
        )) {
            let board = board.unwrap();
            let mut floor = vec![0; board.floor.len()];
            for (y, x) in (0..height).flat_map(|y| (0..width).map(move |x| (y, x))) {
                floor[board.index((x, y))] |= u16::from(rows[y][x] == b'0') << (y % SIDE);
            }
            assert!(board.floor == floor, "{name}: width {width}");
        }
        // A second stray byte is 1 or 8 rows on, where it could cancel the first.
        for (column, gap) in (0..width).zip([0, 1, 8].into_iter().cycle()) {
            let (mut rows, row) = (rows.clone(), rng.below(height - gap));
            let byte = b'1' ^ 2 << rng.below(7);
            rows[row][column] = byte;
            rows[row + gap][column] = byte;
            for (name, board) in on_each_back_end!(|simd| Large::pack(
                simd,
                &rows,
                width,
                start,
                exit,
                SHIPPED.mapped_bytes
            )) {
                assert_eq!(board, Err(BoardError::Cell { row, column, byte }), "{name}");
            }
        }
    }
}

#[test]
fn the_count_is_of_every_cell_reached() {
    let (board, mut rng) = (large(&[[b'0'; 40]; 40], (0, 0), (1, 1)), Rng(20));
    let mut word = || if rng.below(12) == 0 { rng.below(1 << 16) as u16 } else { 0 };
    let mut words: Vec<u16> = (0..2 * board.floor.len()).map(|_| word()).collect();
    let right = words[board.floor.len()..].iter().map(|row| row.count_ones() as usize).sum();
    for (name, found) in on_each_back_end!(|simd| Planes::new(simd, &board, &mut words).count()) {
        assert_eq!(found, right, "{name}");
    }
}

#[test]
fn a_walled_start_is_packed_as_floor() {
    let (mut rows, start, exit) = ([[b'1'; 40]; 40], (19, 21), (0, 0));
    let walled = large(&rows, start, exit);
    rows[start.0][start.1] = b'0';
    assert_eq!(walled, large(&rows, start, exit));
}
