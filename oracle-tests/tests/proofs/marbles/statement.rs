//! The statement of `marbles` as a formula: a tilt, played a cell at a time.
//!
//! A board here is the inside of the border, and all around it is wall. A smaller board is one of
//! 8×8 with more walls.

use crate::{
    logic::{Bit, Cell, Model, Plane, Prover, all},
    samples::{self, towards},
};
use gridproof_oracle_tests::{Layout, Puzzle, Size};
use gridproof_reference::{Direction, Pos, marbles, search};

/// The moments that a tilt lasts. `a_tilt_is_played_to_its_end` shows that no more are needed.
const HORIZON: usize = 8;

#[derive(Clone)]
pub struct Board {
    /// The cells that are no wall. The hole is one.
    pub open: Plane,
    pub hole: Plane,
}

/// Each plane has one cell, or none when its marble has dropped.
#[derive(Clone)]
pub struct Marbles {
    pub red: Plane,
    pub blue: Plane,
}

/// A board with its marbles on it, of which nothing is known.
pub fn unknown(rows: isize, columns: isize) -> (Board, Marbles) {
    let [open, hole, red, blue] =
        ["open", "hole", "red", "blue"].map(|name| Plane::input(name, rows, columns));
    (Board { open, hole }, Marbles { red, blue })
}

impl Board {
    /// One hole, one red and one blue, each on an open cell of its own.
    pub fn is_legal(&self, Marbles { red, blue }: &Marbles) -> Bit {
        let pieces = [&self.hole, red, blue].map(|it| it.has_one() & it.is_within(&self.open));
        all(pieces) & !red.meets(blue) & !red.meets(&self.hole) & !blue.meets(&self.hole)
    }

    pub fn tilt(&self, marbles: &Marbles, direction: Direction) -> Marbles {
        self.after(HORIZON, marbles, direction)
    }

    fn after(&self, moments: usize, marbles: &Marbles, direction: Direction) -> Marbles {
        (0..moments).fold(marbles.clone(), |Marbles { red, blue }, _| {
            let red = self.nudge(&red, &blue, direction);
            Marbles { blue: self.nudge(&blue, &red, direction), red }
        })
    }

    /// Where a marble is a moment later: one cell on, through the hole, or where it was.
    fn nudge(&self, marble: &Plane, other: &Plane, direction: Direction) -> Plane {
        let is_free = |cell| self.open.at(cell) & !other.at(cell);
        marble.like(|cell| {
            let stays = marble.at(cell) & !is_free(towards(cell, direction, 1));
            let arrives = marble.at(towards(cell, direction, -1)) & is_free(cell);
            stays | arrives & !self.hole.at(cell)
        })
    }

    /// The board that the solver found.
    pub fn layout(&self, marbles: &Marbles, model: &Model) -> Layout {
        let pieces = [&marbles.red, &marbles.blue, &self.hole].map(|plane| model.cells(plane)[0]);
        layout(|cell| model.holds(self.open.at(cell)), pieces).unwrap()
    }
}

impl Marbles {
    pub fn same_as(&self, other: &Self) -> Vec<Bit> {
        [self.red.same_as(&other.red), self.blue.same_as(&other.blue)].concat()
    }
}

pub fn puzzle() -> Puzzle {
    Puzzle::named("marbles").unwrap()
}

/// The 10×10 board with that inside. The pieces are red, blue and the hole.
pub fn layout(is_open: impl Fn(Cell) -> bool, pieces: [Cell; 3]) -> Option<Layout> {
    let is_wall = |row, column| !is_open(inside(samples::signed((row, column))));
    let pieces = pieces.map(|(row, column)| (row as usize + 1, column as usize + 1));
    Layout::new(puzzle(), Size::new(10, 10), is_wall, &pieces)
}

/// A cell of the judge's board, counted from inside the border.
fn inside((row, column): Cell) -> Cell {
    (row - 1, column - 1)
}

#[test]
fn a_tilt_is_played_to_its_end() {
    let (board, marbles) = unknown(8, 8);
    for direction in Direction::ALL {
        let is_settled = |moments| {
            let [now, next] = [moments, moments + 1].map(|it| board.after(it, &marbles, direction));
            Prover::assuming(board.is_legal(&marbles)).prove(now.same_as(&next)).is_ok()
        };
        assert!(is_settled(HORIZON), "{direction}");
        assert!(!is_settled(6), "a marble can roll seven cells {direction}");
    }
}

#[test]
fn the_formula_tilts_as_rules_does() {
    let (board, marbles) = unknown(8, 8);
    let is_legal = board.is_legal(&marbles);
    let tilted = Direction::ALL.map(|direction| (direction, board.tilt(&marbles, direction)));
    // The default mix climbs towards long games, which is slow and does nothing for one tilt.
    let sample = samples::boards("marbles", "swarm");
    let mut won = 0;
    let mut lost = 0;
    samples::evaluate(
        |values, lane, index| {
            let sample = sample(index);
            board.open.set(values, lane, samples::open_cells(&sample).map(inside));
            for (plane, piece) in
                [&marbles.red, &marbles.blue, &board.hole].iter().zip(sample.pieces())
            {
                plane.set(values, lane, [inside(samples::signed(piece))]);
            }
            sample
        },
        |values, lane, sample| {
            assert!(values.get(is_legal, lane), "\n{sample}");
            let game: marbles::Board = sample.to_string().parse().unwrap();
            for (direction, after) in &tilted {
                let red = after.red.get(values, lane);
                let blue = after.blue.get(values, lane);
                // `rules` refuses a tilt that drops blue.
                let Some(states) = search::replay(&game, &[*direction]) else {
                    assert_eq!(blue, [], "{direction}\n{sample}");
                    lost += 1;
                    continue;
                };
                let cells = |pos: Option<Pos>| Vec::from_iter(pos.map(samples::cell).map(inside));
                let end = states.last().unwrap();
                assert_eq!((red, blue), (cells(end.red), cells(end.blue)), "{direction}\n{sample}");
                won += u64::from(end.red.is_none());
            }
        },
    );
    assert!(won > 1000 && lost > 1000, "{won} won and {lost} lost");
}
