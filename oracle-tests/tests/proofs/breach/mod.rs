//! `breach`: each step that the searches take moves the walker as the statement does.
//!
//! The statement has the cells that the walker can be on with the wand, and those without. The
//! kernels' `kept` stands for the first, and their `any` for both together.

mod small;
mod statement;
mod tiles;

use crate::{
    logic::{Bit, Cell, Plane, Prover},
    refutation::{Proof, Refutation},
    samples,
};
use gridproof_oracle_tests::{Layout, Puzzle, Size};

/// Proves claims about cells. `floor` is the board that they speak of.
///
/// The planes that break a claim may be those of no search. So the witness is that floor, with the
/// exit on the cell and the start beside it, and a wrong answer is also looked for on generated boards.
fn prove(fault: &str, given: Bit, floor: &Plane, claims: &[(Cell, Bit)]) -> Proof {
    let Err(model) = Prover::assuming(given).prove(claims.iter().map(|&(_, claim)| claim)) else {
        return Ok(());
    };
    let (cell, _) = claims.iter().find(|&&(_, claim)| !model.holds(claim)).unwrap();
    let puzzle = Puzzle::named("breach").unwrap();
    let exit = (cell.0 as usize, cell.1 as usize);
    let size = Size::new(floor.rows as usize, floor.columns as usize);
    let is_wall = |row, column| !model.holds(floor.at(samples::signed((row, column))));
    let witness = Layout::new(puzzle, size, is_wall, &[(exit.0, exit.1 ^ 1), exit]).unwrap();
    let small = (0..5000).map(samples::boards("breach", "default"));
    let large = (0..300).map(samples::boards("breach", "large"));
    let fault = format!("{fault}, at row {} and column {}", exit.0, exit.1);
    Err(Refutation::new(&fault, &puzzle.backends(), witness, small.chain(large)))
}

/// For each cell, that it is in both planes or in neither.
fn same(kernel: &Plane, statement: &Plane) -> Vec<(Cell, Bit)> {
    kernel.cells().zip(kernel.same_as(statement)).collect()
}
