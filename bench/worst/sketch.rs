//! A large board in a few numbers: rectangles of patterns, painted over each other.

use fastrand::Rng;
use gridproof_oracle_tests::{Layout, Puzzle, Size};

/// A row and a column, in thousandths of the board's sides.
type Point = [usize; 2];

#[derive(Clone, Debug)]
pub struct Sketch {
    puzzle: Puzzle,
    sides: [usize; 2],
    ground: Pattern,
    /// Each with two opposite corners.
    patches: Vec<(Pattern, [Point; 2])>,
    pieces: Vec<Point>,
}

#[derive(Clone, Copy, Debug)]
struct Pattern {
    kind: PatternKind,
    /// The thickness of its corridors, and of its walls.
    floor: usize,
    wall: usize,
    transposed: bool,
}

#[derive(Clone, Copy, Debug)]
enum PatternKind {
    Scattered {
        percent: u8,
    },
    Pillars,
    /// Walls with a gap at alternate ends.
    Winding,
    /// The same along the diagonals.
    Slanting,
    /// Walls with a gap at the same end.
    Comb,
    /// Walls around the centre, with a gap in alternate sides.
    Rings,
    /// Each crossing opens either upwards or to the left.
    Maze,
}

impl Sketch {
    pub fn new(puzzle: Puzzle, seed: u64) -> Self {
        let rng = &mut Rng::with_seed(seed);
        let count = puzzle.extremes()[0].1.pieces().len();
        loop {
            let longest = puzzle.largest().rows >> rng.u32(..5);
            let sketch = Self {
                puzzle,
                sides: [0; 2].map(|_| rng.usize(2..=longest)),
                ground: Pattern::new(rng),
                patches: Vec::new(),
                pieces: (0..count).map(|_| point(rng)).collect(),
            };
            if sketch.is_legal() {
                return sketch;
            }
        }
    }

    pub fn edited(&self, rng: &mut Rng) -> Self {
        loop {
            let mut next = self.clone();
            for _ in 0..rng.usize(1..=2) {
                next.edit(rng);
            }
            if next.is_legal() {
                return next;
            }
        }
    }

    fn edit(&mut self, rng: &mut Rng) {
        let patches = self.patches.len();
        let pieces = self.pieces.len();
        match rng.u8(..8) {
            0 | 1 => {
                let side = &mut self.sides[rng.usize(..2)];
                *side = rng.usize(*side / 2..=*side * 2).clamp(2, self.puzzle.largest().rows);
            }
            2 => self.ground.edit(rng),
            3 if patches < 3 => self.patches.push((Pattern::new(rng), [point(rng), point(rng)])),
            3 => _ = self.patches.remove(rng.usize(..patches)),
            4 if patches > 0 => self.patches[rng.usize(..patches)].0.edit(rng),
            5 if patches > 0 => {
                shift(&mut self.patches[rng.usize(..patches)].1[rng.usize(..2)], rng)
            }
            _ => shift(&mut self.pieces[rng.usize(..pieces)], rng),
        }
    }

    fn cell(&self, [y, x]: Point) -> (usize, usize) {
        (y * self.sides[0] / 1000, x * self.sides[1] / 1000)
    }

    fn is_legal(&self) -> bool {
        self.painted(|_, _| false).is_some()
    }

    pub fn board(&self) -> Layout {
        let patches = self.patches.iter().rev().map(|&(pattern, corners)| {
            let [(y, x), (v, u)] = corners.map(|corner| self.cell(corner));
            (pattern, y.min(v)..y.max(v) + 1, x.min(u)..x.max(u) + 1)
        });
        let patches: Vec<_> = patches.collect();
        let is_wall = |y, x| match patches
            .iter()
            .find(|(_, rows, cols)| rows.contains(&y) && cols.contains(&x))
        {
            Some((pattern, rows, cols)) => {
                pattern.is_wall([y - rows.start, x - cols.start], [rows.len(), cols.len()])
            }
            None => self.ground.is_wall([y, x], self.sides),
        };
        self.painted(is_wall).expect("every sketch is legal")
    }

    fn painted(&self, is_wall: impl Fn(usize, usize) -> bool) -> Option<Layout> {
        let pieces: Vec<_> = self.pieces.iter().map(|&piece| self.cell(piece)).collect();
        // A statement may be silent about a piece on a wall.
        let is_wall = |y, x| is_wall(y, x) && !pieces.contains(&(y, x));
        Layout::new(self.puzzle, Size::new(self.sides[0], self.sides[1]), is_wall, &pieces)
    }
}

/// A point, on an edge of the board as often as not.
fn point(rng: &mut Rng) -> Point {
    [0; 2].map(|_| rng.usize(..1500).saturating_sub(250).min(999))
}

fn shift(at: &mut Point, rng: &mut Rng) {
    let reach = 1 << rng.u32(..10);
    *at = at.map(|n| (n + rng.usize(..=2 * reach)).saturating_sub(reach).min(999));
}

impl Pattern {
    fn new(rng: &mut Rng) -> Self {
        use PatternKind::*;
        let scattered = [0, rng.u8(..50), 100].map(|percent| Scattered { percent });
        let kinds = [&scattered[..], &[Pillars, Winding, Slanting, Comb, Rings, Maze]].concat();
        Self {
            kind: kinds[rng.usize(..kinds.len())],
            floor: rng.usize(1..=8).min(rng.usize(1..=8)),
            wall: rng.usize(1..=3),
            transposed: rng.bool(),
        }
    }

    fn edit(&mut self, rng: &mut Rng) {
        let other = Self::new(rng);
        match rng.u8(..4) {
            0 => self.floor = rng.usize(1..=2 * self.floor),
            1 => self.wall = rng.usize(1..=2 * self.wall),
            2 => self.transposed = !self.transposed,
            _ => self.kind = other.kind,
        }
    }

    fn is_wall(self, mut cell: [usize; 2], mut sides: [usize; 2]) -> bool {
        if self.transposed {
            cell.reverse();
            sides.reverse();
        }
        let [y, x] = cell;
        let pitch = self.floor + self.wall;
        let [below, right] = [sides[0] - 1 - y, sides[1] - 1 - x];
        let walled = |n: usize| n % pitch >= self.floor;
        // Whether the cell is in one of the walls that repeat along the coordinate `n`. `to_gaps`
        // has its distance to the gap of an even wall, and to that of an odd one.
        let winding =
            |n: usize, to_gaps: [usize; 2]| walled(n) && to_gaps[n / pitch % 2] >= self.floor;
        let noise = |y: usize, x: usize| Rng::with_seed((y << 16 | x) as u64).u8(..100);
        match self.kind {
            PatternKind::Scattered { percent } => noise(y, x) < percent,
            PatternKind::Pillars => walled(y) && walled(x),
            PatternKind::Winding => winding(y, [right, x]),
            PatternKind::Slanting => winding((y + x) / 2, [y.min(right), x.min(below)]),
            PatternKind::Comb => winding(y, [x, x]),
            PatternKind::Rings => {
                let off_middle = y.abs_diff(sides[0] / 2);
                let to_gaps =
                    [x < right, x > right].map(|here| if here { off_middle } else { usize::MAX });
                winding(y.min(x).min(below).min(right), to_gaps)
            }
            PatternKind::Maze => {
                let lane = (y + self.wall) / pitch;
                let column = (x + self.wall) / pitch;
                let opens_up = column == 0 || lane != 0 && noise(lane, column) < 50;
                walled(y) && !opens_up || walled(x) && opens_up || walled(y) && walled(x)
            }
        }
    }
}
