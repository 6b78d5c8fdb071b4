//! `marbles`, as the blog post headed "구슬 탈출 2" solves it: breadth-first and depth-first.
//!
//! **Follows the post:** no state is remembered, which makes both exponential; they only skip a
//! tilt that moves nothing. A tilt rolls each marble as if it were alone, counting its cells. If
//! both stop on one cell, the one that travelled further steps back. A marble that drops stays on
//! the hole's cell, and a state is judged when it is taken up, not when it is made.
//!
//! **Departs:** the post spells the roll out four times and tests bounds that the border makes
//! needless; here there is one roll. Its globals are arguments.

use super::Board;
use std::collections::VecDeque;

const TILTS: [Cell; 4] = [(-1, 0), (0, -1), (1, 0), (0, 1)];

type Cell = (i32, i32);

#[derive(Clone, Copy, PartialEq)]
struct Marbles {
    red: Cell,
    blue: Cell,
}

struct Map(Vec<Vec<u8>>);

impl Map {
    /// The map with the marbles lifted off it, and the marbles.
    fn read(board: &Board) -> (Self, Marbles) {
        let mut rows: Vec<Vec<u8>> = board.grid().rows().map(<[u8]>::to_vec).collect();
        let [red, blue] = board.marbles().map(|marble| {
            rows[marble.row()][marble.col()] = b'.';
            (marble.row() as i32, marble.col() as i32)
        });
        (Self(rows), Marbles { red, blue })
    }

    fn get(&self, (y, x): Cell) -> u8 {
        self.0[y as usize][x as usize]
    }

    /// Where a lone marble ends, and how many cells it travelled.
    fn roll(&self, mut at: Cell, (dy, dx): Cell) -> (Cell, u32) {
        let mut travelled = 0;
        while self.get(at) != b'O' && self.get((at.0 + dy, at.1 + dx)) != b'#' {
            at = (at.0 + dy, at.1 + dx);
            travelled += 1;
        }
        (at, travelled)
    }

    fn tilt(&self, marbles: Marbles, (dy, dx): Cell) -> Marbles {
        let (mut red, red_travelled) = self.roll(marbles.red, (dy, dx));
        let (mut blue, blue_travelled) = self.roll(marbles.blue, (dy, dx));
        if red == blue && self.get(red) != b'O' {
            let behind = if red_travelled < blue_travelled { &mut blue } else { &mut red };
            *behind = (behind.0 - dy, behind.1 - dx);
        }
        Marbles { red, blue }
    }

    fn descend(&self, marbles: Marbles, tilts: i32, best: &mut i32) {
        if tilts > 10 || self.get(marbles.blue) == b'O' {
            return;
        }
        if self.get(marbles.red) == b'O' {
            *best = tilts.min(*best);
            return;
        }
        for tilt in TILTS {
            let next = self.tilt(marbles, tilt);
            if next != marbles {
                self.descend(next, tilts + 1, best);
            }
        }
    }
}

/// The fewest tilts or -1, breadth-first.
pub fn solve(board: &Board) -> i32 {
    let (map, start) = Map::read(board);
    let mut queue = VecDeque::from([(start, 0)]);
    while let Some((marbles, tilts)) = queue.pop_front() {
        if tilts > 10 || map.get(marbles.blue) == b'O' {
            continue;
        }
        if map.get(marbles.red) == b'O' {
            return tilts;
        }
        let successors = TILTS.into_iter().map(|tilt| map.tilt(marbles, tilt));
        queue.extend(successors.filter(|&next| next != marbles).map(|next| (next, tilts + 1)));
    }
    -1
}

/// The fewest tilts or -1, depth-first.
pub fn solve_dfs(board: &Board) -> i32 {
    let (map, start) = Map::read(board);
    let mut best = 11;
    map.descend(start, 0, &mut best);
    if best == 11 { -1 } else { best }
}
