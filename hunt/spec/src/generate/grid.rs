//! Pictures for grids: noise of any density, mazes, corridors and rooms.

use super::{Builder, catalogue::Picture, style::Style};
use crate::{model::Range, random::Random, table::Table};

impl Builder<'_> {
    /// The cells of a grid, from `range`.
    pub(super) fn grid(&mut self, table: &Table, range: Range, style: Style) -> Vec<i64> {
        let is_picture = self.is_varied()
            && range.size() > 1
            && self.random.percent(if range.size() <= 4 { 85 } else { 35 });
        let random = &mut *self.random;
        if !is_picture {
            return style.column(range, table.len, random);
        }
        let mut walls =
            Walls { height: table.height, width: table.width, is_wall: vec![true; table.len] };
        match Picture::draw(random) {
            Picture::Maze => walls.maze(random),
            Picture::Corridors => walls.corridors(random),
            Picture::Walk => walls.walk(random),
            Picture::Rooms => walls.rooms(random),
            Picture::Chequered => walls.paint(|row, column| (row + column) % 2 == 0),
            Picture::Noise => {
                let density = random.below(101);
                walls.paint(|_, _| random.percent(density));
            }
        }
        let pair = random.distinct(range, 2);
        let noise = if range.size() > 2 {
            random.pick(&[0, 5, 20, 40])
        } else {
            random.pick(&[0, 0, 0, 10])
        };
        let cell = |&is_wall: &bool| {
            if noise > 0 && random.percent(noise) {
                random.within(range)
            } else {
                pair[usize::from(is_wall)]
            }
        };
        walls.is_wall.iter().map(cell).collect()
    }
}

/// Which cells of a grid are walls. At first all are.
struct Walls {
    height: usize,
    width: usize,
    is_wall: Vec<bool>,
}

impl Walls {
    fn paint(&mut self, mut is_wall: impl FnMut(usize, usize) -> bool) {
        for (row, cells) in self.is_wall.chunks_mut(self.width).enumerate() {
            for (column, cell) in cells.iter_mut().enumerate() {
                *cell = is_wall(row, column);
            }
        }
    }

    /// The cell `distance` away in one of four directions, if the grid has it.
    fn step(&self, cell: usize, direction: usize, distance: usize) -> Option<usize> {
        let row = cell / self.width;
        let column = cell % self.width;
        match direction {
            0 => (row >= distance).then(|| cell - distance * self.width),
            1 => (column + distance < self.width).then_some(cell + distance),
            2 => (row + distance < self.height).then_some(cell + distance * self.width),
            _ => (column >= distance).then(|| cell - distance),
        }
    }

    /// Digs depth first through every other cell, which leaves a single long path between any two.
    fn maze(&mut self, random: &mut Random) {
        let start = if random.one_in(2) { 0 } else { random.below(self.is_wall.len()) };
        self.is_wall[start] = false;
        let mut path = vec![start];
        while let Some(&cell) = path.last() {
            let first = random.below(4);
            let mut ahead = (0..4).filter_map(|turn| self.step(cell, (first + turn) % 4, 2));
            if let Some(next) = ahead.find(|&next| self.is_wall[next]) {
                self.is_wall[cell.midpoint(next)] = false;
                self.is_wall[next] = false;
                path.push(next);
            } else {
                path.pop();
            }
        }
    }

    /// Parallel walls with a gap in each: at alternate ends, which makes a snake, or anywhere.
    fn corridors(&mut self, random: &mut Random) {
        let is_upright = random.one_in(2);
        let is_snake = random.one_in(2);
        let parity = usize::from(!random.one_in(3));
        let (lines, length) =
            if is_upright { (self.width, self.height) } else { (self.height, self.width) };
        let gap = |line: usize| {
            if is_snake { (1 - line / 2 % 2) * (length - 1) } else { random.below(length) }
        };
        let gaps: Vec<usize> = (0..lines).map(gap).collect();
        self.paint(|row, column| {
            let (line, along) = if is_upright { (column, row) } else { (row, column) };
            line % 2 == parity && along != gaps[line]
        });
    }

    /// Digs along a walk that turns now and then.
    fn walk(&mut self, random: &mut Random) {
        let mut cell = random.below(self.is_wall.len());
        let mut direction = 0;
        for _ in 0..=random.below(2 * self.is_wall.len()) {
            self.is_wall[cell] = false;
            if random.one_in(2) {
                direction = random.below(4);
            }
            cell = self.step(cell, direction, 1).unwrap_or(cell);
        }
    }

    /// Flips a few rectangles.
    fn rooms(&mut self, random: &mut Random) {
        for _ in 0..=random.below(5) {
            let top = random.below(self.height);
            let left = random.below(self.width);
            let bottom = top + random.below(self.height - top);
            let right = left + random.below(self.width - left);
            for row in top..=bottom {
                for cell in &mut self.is_wall[row * self.width..][left..=right] {
                    *cell = !*cell;
                }
            }
        }
    }
}
