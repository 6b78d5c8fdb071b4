//! The steps inside a 16×16 tile, from any two planes and on any floor, in each back end.

use super::{
    prove, same,
    statement::{Board, Walker, stepped},
};
use crate::{
    logic::{Bit, Plane, SymbolicVector},
    refutation::Proof,
};
use gridproof_fast::{
    Backend,
    probe::breach::{Reach, first_step, neighbours, step_around, step_downstream},
};
use gridproof_reference::Direction::{self, Down, Left, Right, Up};

const SIDE: isize = 16;

type Step<'a> = &'a dyn Fn(Reach<SymbolicVector>, SymbolicVector) -> Reach<SymbolicVector>;

fn packed(backend: Backend, plane: &Plane) -> SymbolicVector {
    SymbolicVector::new(backend, |bit| plane.bits()[bit])
}

fn unpacked(tile: SymbolicVector) -> Plane {
    Plane::new(SIDE, SIDE, |(row, column)| tile.bits[(SIDE * row + column) as usize])
}

fn unknown(side: isize) -> (Board, Walker) {
    (Board::with_any_walls(Plane::new(side, side, |_| Bit::TRUE)), Walker::unknown(side, side))
}

/// Proves that the kernel's planes stand for the statement's.
fn prove_same(fault: &str, floor: &Plane, got: Reach<SymbolicVector>, right: &Walker) -> Proof {
    let kept = same(&unpacked(got.kept), &right.with_wand);
    prove(fault, Bit::TRUE, floor, &[kept, same(&unpacked(got.any), &right.either_way())].concat())
}

/// Proves that `step` is the statement's step in those ways, on a board that is one tile.
fn prove_within(name: &str, backend: Backend, ways: &[Direction], step: Step) -> Proof {
    let (board, walker) = unknown(SIDE);
    let [kept, any, floor] =
        [&walker.with_wand, &walker.either_way(), &board.floor].map(|it| packed(backend, it));
    let fault = format!("in {backend:?}, `{name}` is not a step {ways:?}");
    prove_same(&fault, &board.floor, step(Reach { kept, any }, floor), &board.step(&walker, ways))
}

#[test]
fn a_step_around_is_a_step_in_every_direction() -> Proof {
    for backend in Backend::all() {
        prove_within("step_around", backend, &Direction::ALL, &step_around)?;
        let (board, Walker { without, .. }) = unknown(SIDE);
        let beside = unpacked(neighbours(packed(backend, &without)));
        let claims = same(&beside, &stepped(&without, &Direction::ALL));
        prove(&format!("in {backend:?}, `neighbours` is wrong"), Bit::TRUE, &board.floor, &claims)?;
    }
    Ok(())
}

#[test]
fn a_step_downstream_is_a_step_in_its_two_directions() -> Proof {
    for backend in Backend::all() {
        for ways in [[Down, Right], [Down, Left], [Up, Right], [Up, Left]] {
            prove_within("step_downstream", backend, &ways, &|reach, floor| {
                step_downstream(reach, floor, ways[0] == Down, ways[1] == Right)
            })?;
        }
    }
    Ok(())
}

/// The board here is the tile with a ring of one cell around it.
#[test]
fn the_first_step_also_comes_in_over_every_edge() -> Proof {
    let (board, walker) = unknown(SIDE + 2);
    let tile = |plane: &Plane, (down, right): (isize, isize)| {
        Plane::new(SIDE, SIDE, |(row, column)| plane.at((row + 1 + down, column + 1 + right)))
    };
    let next = board.step(&walker, &Direction::ALL);
    let [floor, with_wand, without] =
        [&board.floor, &next.with_wand, &next.without].map(|plane| tile(plane, (0, 0)));
    let right = Walker { with_wand, without };
    let either_way = walker.either_way();

    for backend in Backend::all() {
        let centre = |plane: &Plane| packed(backend, &tile(plane, (0, 0)));
        // From the sides, the kernel is given the one column that lies beyond the tile.
        let around = |plane: &Plane| {
            [(Up, 0..SIDE), (Down, 0..SIDE), (Left, 0..1), (Right, SIDE - 1..SIDE)].map(
                |(way, columns)| {
                    let beyond = tile(plane, way.offset());
                    let is_given = |(_, column)| Bit::from(columns.contains(&column));
                    packed(backend, &beyond.like(|cell| beyond.at(cell) & is_given(cell)))
                },
            )
        };
        let got = first_step(
            Reach { kept: centre(&walker.with_wand), any: centre(&either_way) },
            Reach { kept: around(&walker.with_wand), any: around(&either_way) },
            packed(backend, &floor),
        );
        prove_same(&format!("in {backend:?}, `first_step` is not a step"), &floor, got, &right)?;
    }
    Ok(())
}

/// The canary: on one cell, a wall does not use up the wand.
#[test]
fn a_wand_that_lasts_is_found() {
    let planted: Step = &|reach, floor| {
        let mut next = step_around(reach, floor);
        next.kept.bits[16 * 5 + 9] = next.kept.bits[16 * 5 + 9] | reach.kept.bits[16 * 5 + 8];
        next
    };
    let refutation = prove_within("planted", Backend::default(), &Direction::ALL, planted);
    let printed = format!("{:?}", refutation.unwrap_err());
    assert!(printed.contains("at row 5 and column 9"), "{printed}");
}
