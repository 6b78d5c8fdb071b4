//! `gridproof export`.

use crate::exit::{Error, Outcome};

/// Not available yet
#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: &Args) -> Outcome {
    Err(Error::NotStarted("`export` is not available yet".into()))
}
