//! What is particular to each puzzle: its syntax, and the words for its moves.

mod breach;
mod carts;
mod coins;
mod falling;
mod marbles;

pub(crate) static ALL: &[crate::Format] =
    &[carts::FORMAT, marbles::FORMAT, coins::FORMAT, falling::FORMAT, breach::FORMAT];
