//! `coins`: each layer of the flood is the set of cells from which the statement lets a coin fall.
//!
//! `rim` is proved to be the first layer, at each of the 400 sizes, and `spread` to make the next of
//! any layer. All 512 bits are compared, so that nothing may leak into a spare one.

use crate::{
    logic::{Bit, Cell, Plane, Prover, SymbolicVector, any},
    packing::{Lines, Packing},
    refutation::{Proof, Refutation},
    samples::{self, noise, towards},
};
use gridproof_fast::{Backend, probe};
use gridproof_oracle_tests::{Layout, Puzzle, Size};
use gridproof_reference::{Direction, coins, search};

const SIDE: isize = 20;

/// A board in the top left of 20×20 cells.
struct Board {
    inside: Plane,
    open: Plane,
}

impl Board {
    fn with_any_walls(inside: Plane) -> Self {
        let floor = Plane::input("floor", SIDE, SIDE);
        Self { open: inside.like(|cell| inside.at(cell) & floor.at(cell)), inside }
    }

    fn of_size(rows: isize, columns: isize) -> Self {
        Self::with_any_walls(Plane::new(SIDE, SIDE, |(y, x)| (y < rows && x < columns).into()))
    }

    /// The statement. If a coin can fall within some number of presses from the cells of `layer`,
    /// these are the cells from which it can within one more.
    fn next_layer(&self, layer: &Plane) -> Plane {
        let press = |cell, direction| {
            let ahead = towards(cell, direction, 1);
            // A coin facing the edge falls, and one facing a wall stays.
            !self.inside.at(ahead) | self.open.at(ahead).choose(layer.at(ahead), layer.at(cell))
        };
        layer.like(|cell| {
            layer.at(cell) | self.open.at(cell) & any(Direction::ALL.map(|way| press(cell, way)))
        })
    }

    fn first_layer(&self) -> Plane {
        self.next_layer(&self.open.cleared())
    }
}

/// Proves claims of [`Packing::same`] about a real layer of a board of that size. If one breaks, a
/// coin is put on its cell, and the other coin is tried on every cell.
fn prove(packing: &Packing, fault: &str, board: &Board, size: Size, claims: &[Bit]) -> Proof {
    let Err(model) = Prover::assuming(Bit::TRUE).prove(claims.to_vec()) else { return Ok(()) };
    let broken = claims.iter().position(|&claim| !model.holds(claim)).unwrap();
    let (row, column) = packing.0[broken].unwrap_or((0, 0));
    let first = ((row as usize).min(size.rows - 1), (column as usize).min(size.cols - 1));
    let puzzle = Puzzle::named("coins").unwrap();
    let is_wall = |row, column| !model.holds(board.open.at(samples::signed((row, column))));
    let seconds = (0..size.cells()).map(|index| (index / size.cols, index % size.cols));
    let mut boards = seconds.filter_map(|it| Layout::new(puzzle, size, is_wall, &[first, it]));
    let witness = boards.next().expect("two cells");
    Err(Refutation::new(fault, &puzzle.backends(), witness, boards))
}

#[test]
fn the_rim_is_the_first_layer_at_every_size() -> Proof {
    let packing = Packing::new(SIDE);
    // A board of one cell has no room for two coins.
    for (y, x) in Board::of_size(SIDE, SIDE).inside.cells().skip(1) {
        let board = Board::of_size(y + 1, x + 1);
        let last = [y as usize, x as usize];
        // `rim` moves no bit, so it is one formula in all the back ends.
        let backend = Backend::default();
        let open = packing.pack(backend, &board.open);
        let rim = probe::coins_rim(open, last, |words| SymbolicVector::constant(backend, words));
        let size = Size::new(last[0] + 1, last[1] + 1);
        let claims = packing.same(rim, &board.first_layer());
        prove(&packing, "`rim` is not the first layer", &board, size, &claims)?;
    }
    Ok(())
}

/// Whether `spread` makes the next layer of any layer, on a board of any shape.
fn spreads_rightly(backend: Backend, spread: fn(Lines, Lines) -> Lines) -> bool {
    let board = Board::with_any_walls(Plane::input("inside", SIDE, SIDE));
    let layer = Plane::input("layer", SIDE, SIDE);
    let first = board.first_layer();
    let next = board.next_layer(&layer);
    let is_layer = |plane: &Plane| first.is_within(plane) & plane.is_within(&board.open);
    assert!(Prover::assuming(Bit::TRUE).prove([is_layer(&first)]).is_ok());
    let mut prover = Prover::assuming(is_layer(&layer));
    assert!(prover.prove([is_layer(&next)]).is_ok());

    let packing = Packing::new(SIDE);
    let spread = spread(packing.pack(backend, &layer), packing.pack(backend, &board.open));
    prover.prove(packing.same(spread, &next)).is_ok()
}

#[test]
fn a_spread_makes_the_next_layer_across_every_seam() -> Proof {
    let is_wrong = |&backend: &Backend| !spreads_rightly(backend, probe::coins_spread);
    let Some(backend) = Backend::all().find(is_wrong) else { return Ok(()) };

    // The set that broke the proof may be no board's layer. Look among the real layers for a board.
    let fault = format!("in {backend:?}, `spread` does not make the next layer");
    let packing = Packing::new(SIDE);
    let board = Board::of_size(SIDE, SIDE);
    let mut layer = board.first_layer();
    for _ in 1..10 {
        let open = packing.pack(backend, &board.open);
        let spread = probe::coins_spread(packing.pack(backend, &layer), open);
        layer = board.next_layer(&layer);
        prove(&packing, &fault, &board, Size::new(20, 20), &packing.same(spread, &layer))?;
    }
    panic!("{fault}, though it does for the first ten layers of every 20×20 board");
}

/// The canary: one cell, on the seam between rows 7 and 8, is never gained.
#[test]
fn a_lost_cell_is_found() {
    assert!(!spreads_rightly(Backend::default(), |layer, open| {
        let mut spread = probe::coins_spread(layer, open);
        spread[0].bits[21 + 13] = layer[0].bits[21 + 13];
        spread
    }));
}

/// With a random set as the layer, and read at the cells of the two coins.
#[test]
fn the_formula_presses_as_rules_does() {
    let board = Board::with_any_walls(Plane::input("inside", SIDE, SIDE));
    let [floor, layer] = ["floor", "layer"].map(|name| Plane::input(name, SIDE, SIDE));
    let next = board.next_layer(&layer);
    let in_layer =
        |index: u64, (y, x): Cell| noise(index << 10 | (y << 5 | x) as u64).is_multiple_of(4);
    let sample = samples::boards("coins", "swarm");
    let mut gains = 0;
    samples::evaluate(
        |values, lane, index| {
            let sample = sample(index);
            let (rows, columns) = samples::signed((sample.size().rows, sample.size().cols));
            let inside = (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column)));
            board.inside.set(values, lane, inside.clone());
            layer.set(values, lane, inside.filter(|&cell| in_layer(index, cell)));
            floor.set(values, lane, samples::open_cells(&sample));
            (index, sample)
        },
        |values, lane, (index, sample)| {
            let game: coins::Board = sample.to_string().parse().unwrap();
            // `rules` refuses a press that drops both coins.
            let press = |way| search::replay(&game, &[way]).map_or([None; 2], |states| states[1]);
            let ends = Direction::ALL.map(press);
            for (coin, start) in game.coins().map(samples::cell).into_iter().enumerate() {
                let arrives = |end: &[_; 2]| {
                    Option::is_none_or(end[coin], |to| in_layer(index, samples::cell(to)))
                };
                let expected = in_layer(index, start) || ends.iter().any(arrives);
                assert_eq!(values.get(next.at(start), lane), expected, "{start:?}\n{sample}");
                gains += u64::from(expected);
            }
        },
    );
    assert!((samples::BOARDS / 5..samples::BOARDS * 9 / 5).contains(&gains), "{gains} gains");
}
