//! The planted faults of `breach`: one search, with a switch for each mistake.

use crate::{
    Layout,
    planted::{Next, around, fewest_moves},
    spec::{Fault, or_minus_one},
};
use Mistake::*;

#[rustfmt::skip]
pub(super) const ALL: &[Fault] = &[
    Fault::new("one-visited-flag", |b| solve(b, OneVisitedFlag), "a search whose visited marks ignore the wand"),
    Fault::new("no-wand", |b| solve(b, NoWand), "a search that never breaks a wall"),
    Fault::new("wand-twice", |b| solve(b, WandTwice), "a search that may break two walls"),
    Fault::new("one-wand-for-all", |b| solve(b, OneWandForAll), "a search in which all paths share one wand, spent on the first wall met"),
    Fault::new("wand-must-be-used", |b| solve(b, WandMustBeUsed), "a search that accepts only paths that have broken a wall"),
    Fault::new("square-board", |b| solve(b, SquareBoard), "a search that checks the column against the number of rows"),
    Fault::new("counts-cells", |b| solve(b, CountsCells), "a search that counts the start as a step"),
    Fault::new("row-wrap", |b| solve(b, RowWrap), "a bitboard whose shift to the side wraps round into the next row"),
    Fault::new("lost-carry", |b| solve(b, LostCarry), "a bitboard that loses the carry from one 64-bit word of a row to the next"),
];

#[derive(Clone, Copy, PartialEq)]
enum Mistake {
    Nothing,
    OneVisitedFlag,
    NoWand,
    WandTwice,
    OneWandForAll,
    WandMustBeUsed,
    SquareBoard,
    CountsCells,
    RowWrap,
    LostCarry,
}

pub(super) fn faultless(board: &Layout) -> i32 {
    solve(board, Nothing)
}

fn steps(board: &Layout, mistake: Mistake, cell: usize) -> [Option<usize>; 4] {
    let [up, down, left, right] = around(board, cell);
    let (col, size) = (board.place(cell).1, board.size());
    match mistake {
        RowWrap => {
            [up, down, cell.checked_sub(1), Some(cell + 1).filter(|&next| next < size.cells())]
        }
        LostCarry => [up, down, left, right.filter(|_| col % 64 != 63)],
        SquareBoard => {
            [up, down, left, right].map(|next| next.filter(|&next| board.place(next).1 < size.rows))
        }
        _ => [up, down, left, right],
    }
}

fn solve(board: &Layout, mistake: Mistake) -> i32 {
    let wands = match mistake {
        NoWand => 0,
        WandTwice => 2,
        _ => 1,
    };
    let mut seen = vec![0_u8; board.size().cells()];
    let is_new = |(cell, broken): (usize, u8)| {
        let flag = if mistake == OneVisitedFlag { 1 } else { 1 << broken };
        let is_new = seen[cell] & flag == 0;
        seen[cell] |= flag;
        is_new
    };
    let mut spent_by_anyone = false;
    let length = fewest_moves((board.piece(0), 0), u32::MAX, is_new, |(cell, broken), moves| {
        for next in steps(board, mistake, cell).into_iter().flatten() {
            let is_wall = board.walled(next);
            let broken = broken + u8::from(is_wall);
            if broken > wands || (is_wall && spent_by_anyone) {
                continue;
            }
            spent_by_anyone |= is_wall && mistake == OneWandForAll;
            let wins = next == board.piece(1) && !(mistake == WandMustBeUsed && broken == 0);
            moves.push(if wins { Next::Win } else { Next::State((next, broken)) });
        }
    });
    or_minus_one(length.map(|length| length + u32::from(mistake == CountsCells)))
}
