//! The planted faults of `breach`: one search, with a switch for each mistake.

use crate::{
    Layout,
    definition::or_minus_one,
    planted::{Fault, Next, Switches, around, fewest_moves},
};
use Mistake::*;

#[rustfmt::skip]
pub(super) const ALL: &[Fault] = &[
    Fault::switch("one-visited-flag", solve, OneVisitedFlag as u8, "a search whose visited marks ignore the wand"),
    Fault::switch("no-wand", solve, NoWand as u8, "a search that never breaks a wall"),
    Fault::switch("wand-twice", solve, WandTwice as u8, "a search that may break two walls"),
    Fault::switch("one-wand-for-all", solve, OneWandForAll as u8, "a search in which all paths share one wand, spent on the first wall met"),
    Fault::switch("wand-must-be-used", solve, WandMustBeUsed as u8, "a search that accepts only paths that have broken a wall"),
    Fault::switch("square-board", solve, SquareBoard as u8, "a search that checks the column against the number of rows"),
    Fault::switch("counts-cells", solve, CountsCells as u8, "a search that counts the start as a step"),
    Fault::switch("row-wrap", solve, RowWrap as u8, "a bitboard whose shift to the side wraps round into the next row"),
    Fault::switch("lost-carry", solve, LostCarry as u8, "a bitboard that loses the carry from one 64-bit word of a row to the next"),
];

enum Mistake {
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
    solve(board, Switches::OFF)
}

fn steps(board: &Layout, switches: Switches, cell: usize) -> [Option<usize>; 4] {
    let on = |mistake: Mistake| switches.has(mistake as u8);
    let [up, down, mut left, mut right] = around(board, cell);
    let col = board.place(cell).1;
    let size = board.size();
    if on(RowWrap) {
        left = cell.checked_sub(1);
        right = Some(cell + 1).filter(|&next| next < size.cells());
    }
    if on(LostCarry) && col % 64 == 63 {
        right = None;
    }
    let is_inside = |&next: &usize| !on(SquareBoard) || board.place(next).1 < size.rows;
    [up, down, left, right].map(|next| next.filter(is_inside))
}

fn solve(board: &Layout, switches: Switches) -> i32 {
    let on = |mistake: Mistake| switches.has(mistake as u8);
    let wands = 1 - u8::from(on(NoWand)) + u8::from(on(WandTwice));
    let mut seen = vec![0_u8; board.size().cells()];
    let is_new = |(cell, broken): (usize, u8)| {
        let flag = if on(OneVisitedFlag) { 1 } else { 1 << broken };
        let is_new = seen[cell] & flag == 0;
        seen[cell] |= flag;
        is_new
    };
    let mut spent_by_anyone = false;
    let length = fewest_moves((board.piece(0), 0), u32::MAX, is_new, |(cell, broken), moves| {
        for next in steps(board, switches, cell).into_iter().flatten() {
            let is_wall = board.is_wall_cell(next);
            let broken = broken + u8::from(is_wall);
            if broken > wands || (is_wall && spent_by_anyone) {
                continue;
            }
            spent_by_anyone |= is_wall && on(OneWandForAll);
            let wins = next == board.piece(1) && !(on(WandMustBeUsed) && broken == 0);
            moves.push(if wins { Next::Win } else { Next::State((next, broken)) });
        }
    });
    or_minus_one(length.map(|length| length + u32::from(on(CountsCells))))
}
