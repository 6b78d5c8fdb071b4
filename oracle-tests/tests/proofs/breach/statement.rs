//! The statement of `breach` as a formula: where the walker can be, step by step.

use crate::{
    logic::{Bit, Plane, any},
    samples::{self, towards},
};
use gridproof_oracle_tests::{Puzzle, Size};
use gridproof_reference::Direction;

pub struct Board {
    pub inside: Plane,
    /// The cells of the inside that are no wall.
    pub floor: Plane,
}

/// The cells that the walker can have been on, with the wand unused and with it spent.
#[derive(Clone)]
pub struct Walker {
    pub with_wand: Plane,
    pub without: Plane,
}

impl Walker {
    /// Any two sets of cells.
    pub fn unknown(rows: isize, columns: isize) -> Self {
        let [with_wand, without] =
            ["with wand", "without"].map(|name| Plane::input(name, rows, columns));
        Self { with_wand, without }
    }

    pub fn either_way(&self) -> Plane {
        self.with_wand.like(|cell| self.with_wand.at(cell) | self.without.at(cell))
    }
}

/// The cells that a step in one of these ways leads to, whatever is on them.
pub fn stepped(cells: &Plane, ways: &[Direction]) -> Plane {
    cells.like(|cell| any(ways.iter().map(|&way| cells.at(towards(cell, way, -1)))))
}

impl Board {
    pub fn with_any_walls(inside: Plane) -> Self {
        let floor = Plane::input("floor", inside.rows, inside.columns);
        Self { floor: inside.like(|cell| inside.at(cell) & floor.at(cell)), inside }
    }

    /// Allows one more step, in one of these ways.
    pub fn step(&self, Walker { with_wand, without }: &Walker, ways: &[Direction]) -> Walker {
        let by_wand = stepped(with_wand, ways);
        let by_spent = stepped(without, ways);
        let is_wall = |cell| self.inside.at(cell) & !self.floor.at(cell);
        Walker {
            with_wand: with_wand
                .like(|cell| with_wand.at(cell) | by_wand.at(cell) & self.floor.at(cell)),
            without: without.like(|cell| {
                let walks = by_spent.at(cell) & self.floor.at(cell);
                let breaks = by_wand.at(cell) & is_wall(cell);
                without.at(cell) | walks | breaks
            }),
        }
    }
}

/// On boards of up to 8×8, where no shortest walk has more than 63 steps: it visits no cell twice.
#[test]
fn the_formula_answers_as_rules_does() {
    let board = Board::with_any_walls(Plane::input("inside", 8, 8));
    let [floor, start, exit] = ["floor", "start", "exit"].map(|name| Plane::input(name, 8, 8));
    let mut walker = Walker { with_wand: start.clone(), without: start.cleared() };
    let mut arrives_within: Vec<Bit> = Vec::new();
    for _ in 0..64 {
        arrives_within.push(walker.either_way().meets(&exit));
        walker = board.step(&walker, &Direction::ALL);
    }

    let puzzle = Puzzle::named("breach").unwrap();
    let sizes = (2..=8).flat_map(|rows| (2..=8).map(move |columns| Size::new(rows, columns)));
    let generators =
        Vec::from_iter(sizes.map(|it| puzzle.generator("swarm", 1, Some(it)).unwrap()));
    let rules = puzzle.rules();
    let mut stuck = 0;
    samples::evaluate(
        |values, lane, index| {
            let sample = generators[index as usize % generators.len()].case(index);
            let (rows, columns) = samples::signed((sample.size().rows, sample.size().cols));
            board.inside.set(values, lane, floor.cells().filter(|&(y, x)| y < rows && x < columns));
            floor.set(values, lane, samples::open_cells(&sample));
            for (plane, piece) in [&start, &exit].into_iter().zip(sample.pieces()) {
                plane.set(values, lane, [samples::signed(piece)]);
            }
            sample
        },
        |values, lane, sample| {
            let steps = arrives_within.iter().position(|&arrives| values.get(arrives, lane));
            assert_eq!(steps.map_or(-1, |it| it as i32), rules.solve(&sample), "\n{sample}");
            stuck += u64::from(steps.is_none());
        },
    );
    assert!((samples::BOARDS / 100..samples::BOARDS / 2).contains(&stuck), "{stuck} have no way");
}
