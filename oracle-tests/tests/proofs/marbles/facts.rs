//! What both searches of `fast` take to be true of the statement's tilt, on every board.

use super::statement::{self, Board, Marbles, puzzle};
use crate::{
    logic::{Bit, Plane, Prover, any},
    refutation::{Proof, Refutation},
    samples::towards,
};
use gridproof_reference::Direction::{self, Down, Left, Right, Up};

/// The two ways of each axis: to higher cells, and to lower ones.
pub const AXES: [[Direction; 2]; 2] = [[Right, Left], [Down, Up]];

/// Proves claims about the board of [`statement::unknown`], wherever it is legal and `given` holds.
pub fn prove(fault: &str, given: Bit, claims: impl IntoIterator<Item = Bit>) -> Proof {
    let (board, marbles) = statement::unknown(8, 8);
    Prover::assuming(board.is_legal(&marbles) & given).prove(claims).map_err(|model| {
        let witness = board.layout(&marbles, &model);
        Refutation::new(fault, &puzzle().backends(), witness, [])
    })
}

/// Where each marble would end if the other were not there.
fn each_alone(board: &Board, Marbles { red, blue }: &Marbles, direction: Direction) -> Marbles {
    let alone =
        |red: &Plane| board.tilt(&Marbles { red: red.clone(), blue: red.cleared() }, direction);
    Marbles { red: alone(red).red, blue: alone(blue).red }
}

/// Whether two lone marbles reached the same stop. The hole is a stop.
fn met(Marbles { red, blue }: &Marbles) -> Bit {
    red.meets(blue) | !red.has_any() & !blue.has_any()
}

#[test]
fn each_marble_rolls_alone_unless_they_reach_one_stop() -> Proof {
    let (board, start) = statement::unknown(8, 8);
    for direction in Direction::ALL {
        let alone = each_alone(&board, &start, direction);
        // The marble that began behind ends one cell short of a stop that they share.
        let ends = |marble: &Plane, other: &Plane, stop: &Plane| {
            let has_ahead =
                |cell| any((1..8).map(|steps| other.at(towards(cell, direction, steps))));
            let is_short = met(&alone) & marble.meets(&marble.like(has_ahead));
            stop.like(|cell| is_short.choose(stop.at(towards(cell, direction, 1)), stop.at(cell)))
        };
        let expected = Marbles {
            red: ends(&start.red, &start.blue, &alone.red),
            blue: ends(&start.blue, &start.red, &alone.blue),
        };
        let fault = format!("in a tilt {direction}, the marbles hinder each other in another way");
        prove(&fault, Bit::TRUE, board.tilt(&start, direction).same_as(&expected))?;
    }
    Ok(())
}

#[test]
fn marbles_that_meet_one_way_meet_the_other_way() -> Proof {
    let (board, start) = statement::unknown(8, 8);
    for ways in AXES {
        let [forward, backward] = ways.map(|way| met(&each_alone(&board, &start, way)));
        for (given, claim) in [(forward, backward), (backward, forward)] {
            prove(&format!("the marbles meet in only one of {ways:?}"), given, [claim])?;
        }
    }
    Ok(())
}

/// A second tilt on one axis ends as it would have without the first, if `condition` holds after that.
fn second_tilt(condition: fn(&Marbles) -> Bit) -> Proof {
    let (board, start) = statement::unknown(8, 8);
    for ways in AXES {
        for first in ways {
            let between = board.tilt(&start, first);
            for second in ways {
                let claims = board.tilt(&between, second).same_as(&board.tilt(&start, second));
                let fault = format!("a tilt {first} changes the end of the tilt {second} after it");
                prove(&fault, condition(&between), claims)?;
            }
        }
    }
    Ok(())
}

/// A tilt that drops a marble ends the game. So no shortest game has two tilts running on one axis.
#[test]
#[ignore = "about half a minute"]
fn tilts_alternate_between_the_axes() -> Proof {
    second_tilt(|Marbles { red, blue }| red.has_any() & blue.has_any())
}

/// The canary. The fact is false of a first tilt that drops a marble, but `fast` is still right there.
#[test]
fn a_false_fact_is_refuted() {
    let refutation = second_tilt(|_| Bit::TRUE).unwrap_err();
    assert!(refutation.counterexample.is_none(), "{refutation:?}");
}

/// So a table of single lines, which `tilts` makes, holds the statement's tilt on every board.
#[test]
fn each_line_tilts_as_a_board_of_one_row_does() -> Proof {
    let (board, start) = statement::unknown(8, 8);
    let mut claims = Vec::new();
    for (axis, ways) in AXES.into_iter().enumerate() {
        for (way, in_a_row) in ways.into_iter().zip(AXES[0]) {
            let end = board.tilt(&start, way);
            for line in 0..8 {
                let cell = |place| if axis == 0 { (line, place) } else { (place, line) };
                let row = |plane: &Plane| Plane::new(1, 8, |(_, place)| plane.at(cell(place)));
                let rows = |it: &Marbles| Marbles { red: row(&it.red), blue: row(&it.blue) };
                let one_row = Board { open: row(&board.open), hole: row(&board.hole) };
                claims.extend(rows(&end).same_as(&one_row.tilt(&rows(&start), in_a_row)));
            }
        }
    }
    prove("a tilt depends on a line that holds no marble", Bit::TRUE, claims)
}
