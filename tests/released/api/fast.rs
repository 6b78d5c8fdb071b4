//! The items of `gridproof_fast`.

use super::AutoTraits;
use gridproof_fast::{BoardError, breach, carts, coins, falling, marbles};
use std::{
    error,
    fmt::{Debug, Display},
};

fn breach_board() {
    fn from_rows(
        rows: &[impl AsRef<[u8]>],
        start: (usize, usize),
        exit: (usize, usize),
    ) -> Result<breach::Board, BoardError> {
        breach::Board::from_rows(rows, start, exit)
    }
    implements!(breach::Board: AutoTraits + Clone + Debug + PartialEq + Eq);
}

fn breach_items() {
    let _: fn(&breach::Board) -> Option<u32> = breach::solve;
    let _: fn(&[breach::Board]) -> Vec<Option<u32>> = breach::solve_all;
}

fn carts_board() {
    fn from_rows(rows: &[impl AsRef<[u8]>]) -> Result<carts::Board, BoardError> {
        carts::Board::from_rows(rows)
    }
    implements!(carts::Board: AutoTraits + Clone + Copy + Debug + PartialEq + Eq);
}

fn carts_items() {
    let _: fn(&carts::Board) -> Option<u32> = carts::solve;
    let _: fn(&[carts::Board]) -> Vec<Option<u32>> = carts::solve_all;
}

fn coins_board() {
    fn from_rows(rows: &[impl AsRef<[u8]>]) -> Result<coins::Board, BoardError> {
        coins::Board::from_rows(rows)
    }
    implements!(coins::Board: AutoTraits + Clone + Copy + Debug + PartialEq + Eq);
}

fn coins_items() {
    let _: fn(&coins::Board) -> Option<u32> = coins::solve;
    let _: fn(&[coins::Board]) -> Vec<Option<u32>> = coins::solve_all;
}

fn falling_board() {
    fn from_rows(rows: &[impl AsRef<[u8]>]) -> Result<falling::Board, BoardError> {
        falling::Board::from_rows(rows)
    }
    implements!(falling::Board: AutoTraits + Clone + Copy + Debug + PartialEq + Eq);
}

fn falling_items() {
    let _: fn(&falling::Board) -> bool = falling::solve;
    let _: fn(&[falling::Board]) -> Vec<bool> = falling::solve_all;
}

fn marbles_board() {
    fn from_rows(rows: &[impl AsRef<[u8]>]) -> Result<marbles::Board, BoardError> {
        marbles::Board::from_rows(rows)
    }
    implements!(marbles::Board: AutoTraits + Clone + Copy + Debug + PartialEq + Eq);
}

fn marbles_items() {
    let _: fn(&marbles::Board) -> Option<u32> = marbles::solve;
    let _: fn(&[marbles::Board]) -> Vec<Option<u32>> = marbles::solve_all;
}

fn board_error() {
    fn variants(it: BoardError) -> BoardError {
        match it {
            BoardError::Size { rows, columns, min, max } => {
                let _: &usize = &rows;
                let _: &usize = &columns;
                let _: &usize = &min;
                let _: &usize = &max;
                BoardError::Size { rows, columns, min, max }
            }
            BoardError::Ragged { row, found, expected } => {
                let _: &usize = &row;
                let _: &usize = &found;
                let _: &usize = &expected;
                BoardError::Ragged { row, found, expected }
            }
            BoardError::Cell { row, column, byte } => {
                let _: &usize = &row;
                let _: &usize = &column;
                let _: &u8 = &byte;
                BoardError::Cell { row, column, byte }
            }
            BoardError::Count { piece, found, expected } => {
                let _: &char = &piece;
                let _: &u32 = &found;
                let _: &u32 = &expected;
                BoardError::Count { piece, found, expected }
            }
            BoardError::OpenBorder { row, column } => {
                let _: &usize = &row;
                let _: &usize = &column;
                BoardError::OpenBorder { row, column }
            }
            BoardError::WalledStart => BoardError::WalledStart,
            BoardError::StartOutside { row, column } => {
                let _: &usize = &row;
                let _: &usize = &column;
                BoardError::StartOutside { row, column }
            }
            BoardError::ExitOutside { row, column } => {
                let _: &usize = &row;
                let _: &usize = &column;
                BoardError::ExitOutside { row, column }
            }
            BoardError::StartIsExit => BoardError::StartIsExit,
            BoardError::Unsteady => BoardError::Unsteady,
            other => other,
        }
    }
    implements!(BoardError: AutoTraits + Clone + Copy + Debug + PartialEq + Eq + Display + error::Error);
}
