//! Ways to lay out walls. Each takes time in proportion to the cells.

use crate::{Size, shape::Shape};
use gridproof_engine::Rng;

#[derive(Clone, Copy)]
pub(crate) enum Terrain {
    /// Each cell is a wall by itself, with this chance.
    Scattered { in_256: usize },
    /// Scattered walls inside a ring that has a few gaps, so that little can fall off the edge.
    Fenced { in_256: usize },
    /// Straight passages dug through solid rock.
    Corridors,
    /// Long walls with doors.
    Rooms,
    /// A depth-first maze, perhaps with a few walls knocked through.
    Maze,
}

impl Terrain {
    pub(crate) fn any(rng: &mut Rng) -> Self {
        match rng.below(100) {
            ..5 => Self::Scattered { in_256: rng.pick(&[0, 0, 256]) },
            5..15 => Self::Scattered { in_256: rng.within(0..=256) },
            15..45 => Self::Scattered { in_256: rng.within(0..=128) },
            45..55 => Self::Fenced { in_256: rng.within(0..=100) },
            55..70 => Self::Corridors,
            70..85 => Self::Rooms,
            _ => Self::Maze,
        }
    }

    /// The cells, each floor or wall.
    pub(crate) fn paint(self, shape: &Shape, size: Size, rng: &mut Rng) -> Vec<u8> {
        let cells = Vec::with_capacity(size.cells().next_multiple_of(8));
        let mut canvas = Canvas { cells, size, floor: shape.floor, wall: shape.wall, rng };
        match self {
            Self::Scattered { in_256 } => canvas.scatter(in_256),
            Self::Fenced { in_256 } => canvas.fence(in_256),
            Self::Corridors => canvas.corridors(),
            Self::Rooms => canvas.rooms(),
            Self::Maze => canvas.maze(shape.border),
        }
        canvas.cells
    }
}

const STEPS: [(isize, isize); 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];

struct Canvas<'a> {
    cells: Vec<u8>,
    size: Size,
    floor: u8,
    wall: u8,
    rng: &'a mut Rng,
}

impl Canvas<'_> {
    fn at(&mut self, (row, col): (usize, usize)) -> &mut u8 {
        &mut self.cells[row * self.size.cols + col]
    }

    fn step(
        &self,
        (row, col): (usize, usize),
        (down, right): (isize, isize),
    ) -> Option<(usize, usize)> {
        let next = (row.wrapping_add_signed(down), col.wrapping_add_signed(right));
        (next.0 < self.size.rows && next.1 < self.size.cols).then_some(next)
    }

    fn anywhere(&mut self) -> (usize, usize) {
        (self.rng.below(self.size.rows), self.rng.below(self.size.cols))
    }

    /// One random byte decides each cell.
    fn scatter(&mut self, in_256: usize) {
        let floor = self.floor;
        let wall = self.wall;
        let threshold = in_256 as u16;
        while self.cells.len() < self.size.cells() {
            self.cells.extend_from_slice(&self.rng.word().to_le_bytes());
        }
        self.cells.truncate(self.size.cells());
        self.cells
            .iter_mut()
            .for_each(|cell| *cell = if u16::from(*cell) < threshold { wall } else { floor });
    }

    fn fence(&mut self, in_256: usize) {
        self.scatter(in_256);
        let Size { rows, cols } = self.size;
        let across = (0..cols).flat_map(|col| [(0, col), (rows - 1, col)]);
        let ring: Vec<_> =
            across.chain((0..rows).flat_map(|row| [(row, 0), (row, cols - 1)])).collect();
        for &cell in &ring {
            *self.at(cell) = self.wall;
        }
        for _ in 0..self.rng.within(1..=ring.len().div_ceil(6)) {
            let gap = self.rng.pick(&ring);
            *self.at(gap) = self.floor;
        }
    }

    fn corridors(&mut self) {
        self.cells.resize(self.size.cells(), self.wall);
        let longest = self.rng.within(2..=self.size.rows.max(self.size.cols).max(2));
        let mut digger = self.anywhere();
        let mut left = self.size.cells() * self.rng.within(50..=150) / 100 + 1;
        while left > 0 {
            let heading = self.rng.pick(&STEPS);
            for _ in 0..self.rng.within(1..=longest).min(left) {
                *self.at(digger) = self.floor;
                left -= 1;
                let Some(next) = self.step(digger, heading) else { break };
                digger = next;
            }
        }
    }

    fn rooms(&mut self) {
        self.cells.resize(self.size.cells(), self.floor);
        let Size { rows, cols } = self.size;
        let widest = self.rng.within(2..=(rows.max(cols) / 2).max(3));
        let door_every = self.rng.within(2..=2 * widest + 2);
        for (lines, length, is_row) in [(rows, cols, true), (cols, rows, false)] {
            let mut line = self.rng.below(widest + 1);
            while line < lines {
                for along in 0..length {
                    let letter =
                        if self.rng.below(door_every) == 0 { self.floor } else { self.wall };
                    *self.at(if is_row { (line, along) } else { (along, line) }) = letter;
                }
                line += self.rng.within(2..=widest + 1);
            }
        }
    }

    /// The junctions are every other cell, counted from just inside the border.
    fn maze(&mut self, border: usize) {
        self.cells.resize(self.size.cells(), self.wall);
        let mut path = vec![(border, border)];
        *self.at(path[0]) = self.floor;
        while let Some(&here) = path.last() {
            let mut ways = [(here, here); 4];
            let mut count = 0;
            for step in STEPS {
                let way = self
                    .step(here, step)
                    .and_then(|between| Some((between, self.step(between, step)?)));
                if let Some(way) = way.filter(|&(_, beyond)| *self.at(beyond) == self.wall) {
                    ways[count] = way;
                    count += 1;
                }
            }
            if count == 0 {
                path.pop();
                continue;
            }
            let (between, beyond) = self.rng.pick(&ways[..count]);
            *self.at(between) = self.floor;
            *self.at(beyond) = self.floor;
            path.push(beyond);
        }
        for _ in 0..self.size.cells() * self.rng.pick(&[0, 0, 5, 20]) / 100 {
            let cell = self.anywhere();
            *self.at(cell) = self.floor;
        }
    }
}
