//! `marbles`: the three facts at the head of its module in `fast`, and one tilt of each back end.

mod facts;
mod hopeful;
mod statement;
mod tilts;
