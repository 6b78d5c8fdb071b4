//! A board of up to 20×20: after each round, the planes hold what the statement reaches in as many steps.
//!
//! The kernel knows no edge. It takes the outside for wall, and breaks into it, where the statement
//! cannot. So the proof is by induction, and carries along that each such *stray* cell lies next to one
//! that was reached with the wand. It holds at the start, where the walker is on floor and nothing strays.

use super::{
    prove, same,
    statement::{Board, Walker, stepped},
};
use crate::{
    logic::{Bit, Plane, Prover, SymbolicVector, all},
    packing::Packing,
    refutation::Proof,
};
use gridproof_fast::{
    Backend,
    probe::breach::{ALL, Reach, round},
};
use gridproof_reference::Direction;

const SIDE: isize = 20;
/// The layout has room for four rows below the largest board.
const ROWS: isize = 24;

/// A rectangle of any size, in the top left corner.
fn any_rectangle() -> Plane {
    let has = |name, line: isize| all((0..=line).map(|index| Bit::input(name, index as usize)));
    Plane::new(ROWS, SIDE, |(y, x)| Bit::from(y < SIDE) & has("row", y) & has("column", x))
}

fn prove_round(backend: Backend, inside: Plane) -> Proof {
    let board = Board::with_any_walls(inside);
    let packing = Packing::new(ROWS);
    let walker = Walker::unknown(ROWS, SIDE);
    let stray = Plane::input("stray", ROWS, SIDE);
    let outside = board.inside.like(|cell| !board.inside.at(cell));
    let invariant = |walker: &Walker, stray: &Plane| {
        let beside = stepped(&walker.with_wand, &Direction::ALL);
        stray.like(|cell| {
            walker.with_wand.at(cell).implies(board.floor.at(cell))
                & walker.without.at(cell).implies(board.inside.at(cell))
                & stray.at(cell).implies(outside.at(cell) & beside.at(cell))
        })
    };
    let with_strays = |walker: &Walker, stray: &Plane| {
        let either_way = walker.either_way();
        stray.like(|cell| either_way.at(cell) | stray.at(cell))
    };
    let given = all(invariant(&walker, &stray).bits().iter().copied());
    assert!(Prover::assuming(given).find(stray.has_any()).is_some(), "nothing can stray");

    let [kept, any, floor] = [&walker.with_wand, &with_strays(&walker, &stray), &board.floor]
        .map(|plane| packing.pack(backend, plane));
    let all = ALL.map(|words| SymbolicVector::constant(backend, words));
    let got = round(Reach { kept, any }, floor, all);

    let next = board.step(&walker, &Direction::ALL);
    let [kept, any] = [got.kept, got.any].map(|lines| packing.unpack(lines, &stray));
    let stray = any.like(|cell| any.at(cell) & outside.at(cell));
    let holds = invariant(&next, &stray);
    let bits = [got.kept, got.any].map(|lines| lines.map(|vector| vector.bits));
    let spare = bits.as_flattened().as_flattened().iter().zip(packing.0.iter().cycle());
    let claims = [
        same(&kept, &next.with_wand),
        same(&any, &with_strays(&next, &stray)),
        holds.cells().map(|cell| (cell, holds.at(cell))).collect(),
        spare.filter(|(_, cell)| cell.is_none()).map(|(&bit, _)| ((0, 0), !bit)).collect(),
    ];
    prove(&format!("in {backend:?}, `round` is not a step"), given, &board.floor, &claims.concat())
}

#[test]
fn a_round_is_one_step_at_every_size() -> Proof {
    Backend::all().try_for_each(|backend| prove_round(backend, any_rectangle()))
}

/// The canary. Breaking into the outside is harmless only because a board is a rectangle.
#[test]
fn a_board_with_a_notch_is_refuted() {
    let notched = Plane::new(ROWS, SIDE, |(y, x)| Bit::from(y < 5 && x < 5 && (y, x) != (0, 2)));
    assert!(prove_round(Backend::default(), notched).is_err());
}
