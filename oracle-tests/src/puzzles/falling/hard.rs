//! Hard `falling` boards: a single way through, that way shut by one wall, or a way that doubles
//! back. A board is a `u64` here, with bit `8 * row + col`.

use super::PUZZLE;
use crate::{
    Layout,
    generate::{Draw, Recipe},
};
use gridproof_engine::Rng;

pub(super) const fn climbing(percent: usize) -> Recipe {
    Recipe {
        name: "climb",
        about: "boards with a single way through, one just shut, or one that doubles back",
        percent,
        make,
    }
}

const START: u64 = 1 << 56;

fn make(draw: &mut Draw) -> Layout {
    from_bits(if draw.rng.percent(65) { single_way(draw.rng) } else { doubling_back(draw.rng) })
}

/// Draws a walk, keeps its cells clear, and adds each other wall that takes a choice away.
fn single_way(rng: &mut Rng) -> u64 {
    let needs = walk(rng);
    let clear = needs.iter().fold(START, |clear, cells| clear | cells);
    let mut others: Vec<u32> = (0..64).filter(|cell| clear >> cell & 1 == 0).collect();
    rng.shuffle(&mut others);
    let mut walls =
        others[..rng.below(others.len())].iter().fold(0, |walls, cell| walls | 1 << cell);
    let mut score = ways(walls, Walker::Free);
    for cell in others {
        if score.in_the_way >> cell & 1 == 0 {
            continue;
        }
        let with_wall = ways(walls | 1 << cell, Walker::Free);
        if with_wall.count < score.count {
            walls |= 1 << cell;
            score = with_wall;
        }
    }
    if rng.percent(70) {
        // Late steps more often than early ones, so that the walker gets far before it is stopped.
        let late = rng.below(needs.len()).max(rng.below(needs.len()));
        let step = if rng.percent(50) { needs.len() - 1 } else { late };
        let cells: Vec<u32> = (0..64).filter(|cell| needs[step] >> cell & 1 == 1).collect();
        walls |= 1 << rng.pick(&cells);
    }
    walls
}

/// Climbs until every way through has to go back over ground that could be reached sooner.
fn doubling_back(rng: &mut Rng) -> u64 {
    // How far the walls are from forcing the walker to double back, and the cells on which that
    // depends.
    let distance = |walls: u64| {
        let all = ways(walls, Walker::Free);
        if all.count == 0 {
            return (i64::MAX, all.looked_at);
        }
        match ways(walls, Walker::Onward).count {
            0 => (i64::MIN, all.looked_at),
            onward => (3 * i64::from(onward) - 2 * i64::from(all.count), all.looked_at),
        }
    };
    let mut walls = rng.word() & rng.word() & rng.word() & !START;
    let (mut best, mut looked_at) = distance(walls);
    for _ in 0..300 {
        let [first, second, both, ..] = rng.word().to_le_bytes();
        let changed = (walls ^ 1 << (first % 64) ^ u64::from(both & 1) << (second % 64)) & !START;
        let matters = (changed ^ walls) & looked_at != 0;
        let new_distance = if matters { distance(changed) } else { (best, looked_at) };
        if new_distance.0 <= best {
            walls = changed;
            best = new_distance.0;
            looked_at = new_distance.1;
        }
        if best == i64::MIN {
            break;
        }
    }
    walls
}

fn from_bits(walls: u64) -> Layout {
    let is_wall = |row: usize, col: usize| walls >> (8 * row + col) & 1 == 1;
    Layout::new(PUZZLE, PUZZLE.largest(), is_wall, &[]).expect("any walls are legal")
}

/// A random walk, until it is above every wall. For each step, the cells that must start empty.
fn walk(rng: &mut Rng) -> Vec<u64> {
    let rights: &[isize] =
        rng.pick(&[&[1][..], &[1], &[1, 1, 0], &[1, 0, -1], &[1, -1], &[0, 0, 1, -1]]);
    let downs: &[isize] = rng.pick(&[&[0][..], &[0, 0, 1, -1], &[1, 1, -1], &[1, 0, -1], &[0, -1]]);
    let mut row = 7_usize;
    let mut col = 0_usize;
    let mut needs = Vec::new();
    for second in 0..8 {
        row = row.saturating_add_signed(rng.pick(downs)).min(7);
        col = col.saturating_add_signed(rng.pick(rights)).min(7);
        let cell = 1_u64 << (8 * row + col);
        match cell >> (8 * second) {
            0 => break,
            before_the_drop => needs.push(before_the_drop | before_the_drop >> 8),
        }
    }
    needs
}

#[derive(Clone, Copy, PartialEq)]
enum Walker {
    Free,
    /// It waits, or steps to a cell that it could not have reached before.
    Onward,
}

/// The ways through a board's walls.
struct Ways {
    /// The (cell, second) pairs that lie on some way through, among the walls' rows. It is 0 only
    /// if there is no way.
    count: u32,
    /// The cells on which a wall would shut one of those ways.
    in_the_way: u64,
    /// The cells on which a wall would stop any step at all. No other can change the count.
    looked_at: u64,
}

/// The scorer. It is inlined, so that each caller pays only for the fields that it reads.
#[inline(always)]
fn ways(walls: u64, walker: Walker) -> Ways {
    const LEFT_COLUMN: u64 = 0x0101_0101_0101_0101;
    let spread = |cells: u64| {
        let wide = cells | (cells & !LEFT_COLUMN) >> 1 | (cells << 1) & !LEFT_COLUMN;
        wide | wide << 8 | wide >> 8
    };
    // Where the walls began that stand on these cells before or after a drop.
    let origins = |cells: u64, drop: usize| (cells | cells >> 8) >> (8 * drop);
    let mut reached = [START; 9];
    let mut old_ground = 0;
    let mut looked_at = 0;
    for second in 0..8 {
        old_ground |= if walker == Walker::Onward { reached[second] } else { 0 };
        let before = walls << (8 * second);
        let tried = reached[second] | spread(reached[second]) & !old_ground;
        looked_at |= origins(tried, second);
        reached[second + 1] = tried & !(before | before << 8);
    }
    let mut alive = reached;
    let mut in_the_way = origins(alive[8], 7);
    for second in (1..8).rev() {
        alive[second] &= spread(alive[second + 1]);
        in_the_way |= origins(alive[second], second - 1);
    }
    // The walls' rows of two seconds that add up to 8 fill one word.
    let both = |second: usize| {
        alive[second] >> (8 * second) | alive[8 - second] & u64::MAX << (8 * (8 - second))
    };
    let count = both(1).count_ones() + both(2).count_ones() + both(3).count_ones();
    let count = count + (alive[4] >> 32).count_ones() + u32::from(alive[8] != 0);
    Ways { count, in_the_way, looked_at }
}

pub(super) fn extremes() -> Vec<(&'static str, Layout)> {
    // With few walls or none, a search with no visited set queues nine times as much each second.
    vec![
        ("open", from_bits(0)),
        ("top-row-only", from_bits(0xff)),
        ("all-walls", from_bits(u64::MAX)),
    ]
}
