//! Hard `falling` boards: a single way through, that way shut by one wall, or a way that doubles
//! back. A board is a `u64` here, with bit `8 * row + col`.

use super::PUZZLE;
use crate::{
    Layout,
    engine::Rng,
    generate::{Draw, Recipe},
};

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
    let mut score = choices(walls, Walker::Free);
    for cell in others {
        let with_wall = choices(walls | 1 << cell, Walker::Free);
        if with_wall < score {
            (walls, score) = (walls | 1 << cell, with_wall);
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
    let miss = |walls: u64| match (choices(walls, Walker::Free), choices(walls, Walker::Onward)) {
        (0, _) => i64::MAX,
        (_, 0) => i64::MIN,
        (all, onward) => 3 * i64::from(onward) - 2 * i64::from(all),
    };
    let mut walls = rng.word() & rng.word() & rng.word() & !START;
    let mut best = miss(walls);
    for _ in 0..300 {
        let [first, second, both, ..] = rng.word().to_le_bytes();
        let changed = (walls ^ 1 << (first % 64) ^ u64::from(both & 1) << (second % 64)) & !START;
        let missed = miss(changed);
        if missed <= best {
            (walls, best) = (changed, missed);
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
    let (mut row, mut col) = (7_usize, 0_usize);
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

/// The scorer: how many (cell, second) pairs lie on some way through, among the walls' rows.
/// It is 0 only if there is no way.
fn choices(walls: u64, walker: Walker) -> u32 {
    const LEFT_COLUMN: u64 = 0x0101_0101_0101_0101;
    let spread = |cells: u64| {
        let wide = cells | (cells & !LEFT_COLUMN) >> 1 | (cells << 1) & !LEFT_COLUMN;
        wide | wide << 8 | wide >> 8
    };
    let mut reached = [START; 9];
    let mut old_ground = 0;
    for second in 0..8 {
        old_ground |= if walker == Walker::Onward { reached[second] } else { 0 };
        let before = walls << (8 * second);
        reached[second + 1] =
            (reached[second] | spread(reached[second]) & !old_ground) & !before & !(before << 8);
    }
    let (mut alive, mut count) = (reached[8], u32::from(reached[8] != 0));
    for second in (1..8).rev() {
        alive = spread(alive) & reached[second];
        count += (alive >> (8 * second)).count_ones();
    }
    count
}

pub(super) fn extremes() -> Vec<(&'static str, Layout)> {
    // With few walls or none, a search with no visited set queues nine times as much each second.
    vec![
        ("open", from_bits(0)),
        ("top-row-only", from_bits(0xff)),
        ("all-walls", from_bits(u64::MAX)),
    ]
}
