//! The statement of `falling` as a formula: where the walker can be, second by second.

use crate::{
    logic::{Bit, Plane, Prover, any},
    samples,
};
use gridproof_oracle_tests::Puzzle;

const START: (isize, isize) = (7, 0);
const GOAL: (isize, isize) = (0, 7);

/// The seconds that are played. `the_horizon_is_long_enough` shows that no more are needed.
const HORIZON: usize = 15;

pub fn walls() -> Plane {
    Plane::input("wall", 8, 8)
}

pub fn is_legal() -> Bit {
    !walls().at(START)
}

pub fn can_win() -> Bit {
    any((0..=HORIZON).map(|seconds| after(seconds).walker.at(GOAL)))
}

struct Moment {
    walls: Plane,
    /// The cells that the walker can be on.
    walker: Plane,
}

fn after(seconds: usize) -> Moment {
    let start = Moment { walls: walls(), walker: Plane::new(8, 8, |cell| (cell == START).into()) };
    (0..seconds).fold(start, |moment, _| a_second_later(&moment))
}

fn a_second_later(Moment { walls, walker }: &Moment) -> Moment {
    // The walker moves to a neighbouring cell that holds no wall, or stays.
    let moved = walker.like(|(row, column)| {
        let near =
            (-1..=1).flat_map(|down| (-1..=1).map(move |right| (row + down, column + right)));
        any(near.map(|from| walker.at(from))) & !walls.at((row, column))
    });
    // Then every wall drops one row, and a walker that one drops onto is out.
    let walls = walls.like(|(row, column)| walls.at((row - 1, column)));
    Moment { walker: moved.like(|cell| moved.at(cell) & !walls.at(cell)), walls }
}

/// A moment depends only on the one before. So once a second changes nothing, no later one does.
#[test]
fn the_horizon_is_long_enough() {
    let is_settled = |seconds| {
        let now = after(seconds);
        let next = after(seconds + 1);
        let claims = [now.walls.same_as(&next.walls), now.walker.same_as(&next.walker)];
        Prover::assuming(is_legal()).prove(claims.concat()).is_ok()
    };
    assert!(is_settled(HORIZON));
    assert!(!is_settled(8), "the walker is still spreading when the last walls go");
}

#[test]
fn the_formula_answers_as_rules_does() {
    let walls = walls();
    let is_legal = is_legal();
    let can_win = can_win();
    let board = samples::boards("falling", "default");
    let rules = Puzzle::named("falling").unwrap().rules();
    let mut wins = 0;
    samples::evaluate(
        |values, lane, index| {
            let board = board(index);
            let is_wall = |&(row, column): &_| board.is_wall(row as usize, column as usize);
            walls.set(values, lane, walls.cells().filter(is_wall));
            board
        },
        |values, lane, board| {
            assert!(values.get(is_legal, lane), "\n{board}");
            assert_eq!(i32::from(values.get(can_win, lane)), rules.solve(&board), "\n{board}");
            wins += u64::from(values.get(can_win, lane));
        },
    );
    assert!((samples::BOARDS / 10..samples::BOARDS * 9 / 10).contains(&wins), "{wins} wins");
}
