//! The rules, a cell at a time, under a plain breadth-first search.

use super::{Case, Cell, Puzzle::*};
use std::collections::BTreeSet;

pub const WAYS: [(isize, isize); 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];

/// The answer as `fast` gives it, with `falling`'s yes as `Some(1)`.
pub fn answer(case: &Case) -> Option<u32> {
    match case.puzzle {
        Marbles | Coins => moves(case, 10),
        Falling => moves(case, u32::MAX).and(Some(1)),
        Carts | Breach => moves(case, u32::MAX),
    }
}

/// The fewest moves that win, up to `cap`.
pub fn moves(case: &Case, cap: u32) -> Option<u32> {
    [carts, marbles, coins, falling, breach][case.puzzle as usize](case, cap)
}

/// `next` gives each move's state, with `None` for a win.
pub fn search<S: Copy + Ord>(
    start: S,
    cap: u32,
    next: impl Fn(S) -> Vec<Option<S>>,
) -> Option<u32> {
    let (mut seen, mut layer) = (BTreeSet::from([start]), vec![start]);
    for moves in 1..=cap {
        let Some(reached) = layer.into_iter().flat_map(&next).collect::<Option<Vec<S>>>() else {
            return Some(moves);
        };
        layer = reached.into_iter().filter(|&state| seen.insert(state)).collect();
        if layer.is_empty() {
            break;
        }
    }
    None
}

impl Case {
    pub fn at(&self, (y, x): Cell) -> u8 {
        self.rows[y][x]
    }

    pub fn find(&self, piece: u8) -> Vec<Cell> {
        self.puzzle.inside(self.size()).into_iter().filter(|&cell| self.at(cell) == piece).collect()
    }

    /// The next cell that way, if it is on the board.
    pub fn step(&self, (y, x): Cell, (dy, dx): (isize, isize)) -> Option<Cell> {
        let (y, x) = (y.checked_add_signed(dy)?, x.checked_add_signed(dx)?);
        self.rows.get(y)?.get(x).map(|_| (y, x))
    }
}

fn carts(case: &Case, cap: u32) -> Option<u32> {
    let [red, blue, red_goal, blue_goal] = b"1234".map(|piece| case.find(piece)[0]);
    let bit = |(y, x): Cell| 1u16 << (4 * y + x);
    let options = |(cell, visited): (Cell, u16), goal| -> Vec<(Cell, u16)> {
        if cell == goal {
            return vec![(cell, 0)];
        }
        let near = WAYS.iter().filter_map(|&way| case.step(cell, way));
        let free = near.filter(|&to| case.at(to) != b'5' && visited & bit(to) == 0);
        free.map(|to| (to, visited | bit(to))).collect()
    };
    search(((red, bit(red)), (blue, bit(blue))), cap, |(red, blue)| {
        let mut next = Vec::new();
        for r in options(red, red_goal) {
            for b in options(blue, blue_goal) {
                if r.0 != b.0 && (r.0, b.0) != (blue.0, red.0) {
                    next.push(((r.0, b.0) != (red_goal, blue_goal)).then_some((r, b)));
                }
            }
        }
        next
    })
}

fn marbles(case: &Case, cap: u32) -> Option<u32> {
    search(b"RB".map(|piece| case.find(piece)[0]), cap, |start| {
        let tilt = |way| {
            let (mut at, mut before) = (start.map(Some), [None; 2]);
            while at != before {
                before = at;
                for marble in 0..2 {
                    let to = at[marble].and_then(|cell| case.step(cell, way));
                    if to.is_some_and(|to| case.at(to) != b'#') && to != at[1 - marble] {
                        at[marble] = to.filter(|&to| case.at(to) != b'O');
                    }
                }
            }
            at[1].map(|blue| at[0].map(|red| [red, blue]))
        };
        WAYS.into_iter().filter_map(tilt).collect()
    })
}

fn coins(case: &Case, cap: u32) -> Option<u32> {
    let coins = case.find(b'o');
    search([coins[0], coins[1]], cap, |coins| {
        let press = |way| {
            let slide =
                |cell| case.step(cell, way).map(|to| [to, cell][usize::from(case.at(to) == b'#')]);
            match coins.map(slide) {
                [Some(a), Some(b)] => Some(Some([a, b])),
                [None, None] => None,
                _ => Some(None),
            }
        };
        WAYS.into_iter().filter_map(press).collect()
    })
}

fn falling(case: &Case, cap: u32) -> Option<u32> {
    let wall = |(y, x): Cell, time: usize| y >= time && case.at((y - time, x)) == b'#';
    search(((7, 0), 0), cap, |(cell, time)| {
        let near = (0..9).filter_map(|way| case.step(cell, (way / 3 - 1, way % 3 - 1)));
        let safe = near.filter(|&to| !wall(to, time) && !wall(to, time + 1));
        safe.map(|to| (to != (0, 7)).then_some((to, 8.min(time + 1)))).collect()
    })
}

/// The boards are large, so this one keeps a grid in place of a set.
fn breach(case: &Case, _cap: u32) -> Option<u32> {
    let (height, width) = case.size();
    let mut seen = vec![[false; 2]; height * width];
    let mut queue = std::collections::VecDeque::from([(case.start, 0, 0)]);
    while let Some((cell, broken, steps)) = queue.pop_front() {
        if cell == case.exit {
            return Some(steps);
        }
        for to in WAYS.into_iter().filter_map(|way| case.step(cell, way)) {
            let broken = broken + usize::from(case.at(to) == b'1' && to != case.start);
            if broken < 2 && !std::mem::replace(&mut seen[to.0 * width + to.1][broken], true) {
                queue.push_back((to, broken, steps + 1));
            }
        }
    }
    None
}
