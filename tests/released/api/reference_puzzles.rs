//! The items of `gridproof_reference`: the five puzzles.

use super::AutoTraits;
use gridproof_reference::{
    BoardError, Direction, Grid, ParseError, Pos, breach, carts, carts::rules::Cart, coins,
    falling, marbles, search::Game,
};
use std::{
    fmt::{Debug, Display},
    hash::Hash,
    ops::RangeInclusive,
    str::FromStr,
};

fn breach_items() {
    let _: fn(&breach::Board) -> i32 = breach::blog::solve;
    const _: RangeInclusive<usize> = breach::SIDES;
}

fn breach_state() {
    fn fields(mut it: breach::rules::State) -> breach::rules::State {
        let _: &mut Pos = &mut it.walker;
        let _: &mut bool = &mut it.has_wand;
        breach::rules::State { walker: it.walker, has_wand: it.has_wand }
    }
    implements!(breach::rules::State: AutoTraits + Clone + Copy + Debug + PartialEq + Eq + Hash);
}

fn breach_board() {
    let _: fn(Grid, Pos, Pos) -> Result<breach::Board, BoardError> = breach::Board::new;
    let _: fn(&breach::Board) -> &Grid = breach::Board::grid;
    let _: fn(&breach::Board) -> [Pos; 2] = breach::Board::ends;
    implements!(breach::Board: AutoTraits + Game<State = breach::rules::State, Move = Direction> + Clone + Debug + PartialEq + Eq + Hash + Display + FromStr<Err = ParseError>);
}

fn carts_items() {
    let _: fn(&carts::Board) -> i32 = carts::blog::solve;
    const _: RangeInclusive<usize> = carts::SIDES;
}

fn carts_cart() {
    let _: fn(Cart) -> Pos = Cart::at;
    implements!(Cart: AutoTraits + Clone + Copy + Debug + PartialEq + Eq + Hash);
}

fn carts_state() {
    fn fields(mut it: carts::rules::State) -> carts::rules::State {
        let _: &mut Cart = &mut it.red;
        let _: &mut Cart = &mut it.blue;
        carts::rules::State { red: it.red, blue: it.blue }
    }
    implements!(carts::rules::State: AutoTraits + Clone + Copy + Debug + PartialEq + Eq + Hash);
}

fn carts_move() {
    fn fields(mut it: carts::rules::Move) -> carts::rules::Move {
        let _: &mut Option<Direction> = &mut it.red;
        let _: &mut Option<Direction> = &mut it.blue;
        carts::rules::Move { red: it.red, blue: it.blue }
    }
    implements!(carts::rules::Move: AutoTraits + Clone + Copy + Debug + PartialEq + Eq);
}

fn carts_board() {
    let _: fn(Grid) -> Result<carts::Board, BoardError> = carts::Board::new;
    let _: fn(&carts::Board) -> &Grid = carts::Board::grid;
    let _: fn(&carts::Board) -> [Pos; 2] = carts::Board::starts;
    let _: fn(&carts::Board) -> [Pos; 2] = carts::Board::goals;
    implements!(carts::Board: AutoTraits + Game<State = carts::rules::State, Move = carts::rules::Move> + Clone + Debug + PartialEq + Eq + Hash + Display + FromStr<Err = ParseError>);
}

fn coins_items() {
    let _: fn(&coins::Board) -> i32 = coins::blog::solve;
    let _: fn(&coins::Board) -> i32 = coins::blog::solve_as_posted;
    fn state(it: coins::rules::State) -> [Option<Pos>; 2] {
        it
    }
    const _: RangeInclusive<usize> = coins::SIDES;
}

fn coins_board() {
    let _: fn(Grid) -> Result<coins::Board, BoardError> = coins::Board::new;
    let _: fn(&coins::Board) -> &Grid = coins::Board::grid;
    let _: fn(&coins::Board) -> [Pos; 2] = coins::Board::coins;
    implements!(coins::Board: AutoTraits + Game<State = [Option<Pos>; 2], Move = Direction> + Clone + Debug + PartialEq + Eq + Hash + Display + FromStr<Err = ParseError>);
}

fn falling_items() {
    let _: fn(&falling::Board) -> i32 = falling::blog::solve;
    fn step(it: falling::rules::Move) -> (i8, i8) {
        it
    }
    const _: RangeInclusive<usize> = falling::SIDES;
}

fn falling_state() {
    fn fields(mut it: falling::rules::State) -> falling::rules::State {
        let _: &mut Pos = &mut it.walker;
        let _: &mut u8 = &mut it.dropped;
        falling::rules::State { walker: it.walker, dropped: it.dropped }
    }
    implements!(falling::rules::State: AutoTraits + Clone + Copy + Debug + PartialEq + Eq + Hash);
}

fn falling_board() {
    let _: fn(&falling::Board, Pos, u8) -> bool = falling::Board::is_wall;
    let _: fn(Grid) -> Result<falling::Board, BoardError> = falling::Board::new;
    let _: fn(&falling::Board) -> &Grid = falling::Board::grid;
    implements!(falling::Board: AutoTraits + Game<State = falling::rules::State, Move = (i8, i8)> + Clone + Debug + PartialEq + Eq + Hash + Display + FromStr<Err = ParseError>);
}

fn marbles_items() {
    let _: fn(&marbles::Board) -> i32 = marbles::blog::solve;
    let _: fn(&marbles::Board) -> i32 = marbles::blog::solve_dfs;
    const _: RangeInclusive<usize> = marbles::SIDES;
}

fn marbles_state() {
    fn fields(mut it: marbles::rules::State) -> marbles::rules::State {
        let _: &mut Option<Pos> = &mut it.red;
        let _: &mut Option<Pos> = &mut it.blue;
        marbles::rules::State { red: it.red, blue: it.blue }
    }
    implements!(marbles::rules::State: AutoTraits + Clone + Copy + Debug + PartialEq + Eq + Hash);
}

fn marbles_board() {
    let _: fn(Grid) -> Result<marbles::Board, BoardError> = marbles::Board::new;
    let _: fn(&marbles::Board) -> &Grid = marbles::Board::grid;
    let _: fn(&marbles::Board) -> [Pos; 2] = marbles::Board::marbles;
    let _: fn(&marbles::Board) -> Pos = marbles::Board::hole;
    implements!(marbles::Board: AutoTraits + Game<State = marbles::rules::State, Move = Direction> + Clone + Debug + PartialEq + Eq + Hash + Display + FromStr<Err = ParseError>);
}
