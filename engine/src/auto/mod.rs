//! Cases from the type alone.
//!
//! A type's `Deserialize` asks for each of its numbers, lists and variants in turn. `build` answers
//! it from a source, which writes the answers on a `tape`. One source draws them at random (`draw`,
//! `scalars`). The other reads a tape back (`replay`), so a case shrinks by `edits` of its tape.

mod build;
mod draw;
mod edits;
mod replay;
mod scalars;
mod shrink;
mod tape;

pub use shrink::AutoTree;

use crate::{compare::Codec, rng::WyRand};
use draw::Draw;
use proptest::{
    prelude::Rng as _,
    strategy::{NewTree, Strategy},
    test_runner::TestRunner,
};
use serde::{Serialize, de::DeserializeOwned};
use std::{
    any::type_name,
    fmt::{self, Debug},
};

/// A list of this length is longer than 1,024, and a quadratic reference still takes only a millisecond.
const DEFAULT_MAX_LEN: usize = 1100;

/// How many values in a row a type may refuse, as `NonZeroU8` refuses 0, before `auto` gives up.
const MOST_REFUSALS: usize = 10_000;

/// A proptest strategy for any type that serde can write and read.
///
/// ```
/// use gridproof_engine::{auto, compare};
///
/// let naive = |(a, b): &(Vec<u8>, Vec<u8>)| a.len() >= b.len() && a.iter().zip(b).all(|(a, b)| a == b);
/// compare(auto::<(Vec<u8>, Vec<u8>)>(), naive, |(a, b)| a.starts_with(b)).assert_agree();
/// ```
///
/// Uniform values never repeat and never touch a bound, so each case draws settings of its own:
/// which kinds of number it has, how long its lists are, and which variants it favours. A value that
/// the type refuses, as with `#[serde(try_from)]`, is drawn again.
pub fn auto<T: Serialize + DeserializeOwned + Debug>() -> Auto<T> {
    Auto { max_len: DEFAULT_MAX_LEN, codec: Codec::new() }
}

/// The strategy that [`auto`] makes.
#[must_use = "a strategy does nothing until it is used"]
pub struct Auto<T> {
    max_len: usize,
    pub(crate) codec: Codec<T>,
}

impl<T> Auto<T> {
    /// The greatest length of each list, string, set and map. The default is 1,100.
    pub fn max_len(self, max_len: usize) -> Self {
        Self { max_len, ..self }
    }
}

impl<T> Clone for Auto<T> {
    fn clone(&self) -> Self {
        Self { max_len: self.max_len, codec: self.codec.clone() }
    }
}

impl<T> Debug for Auto<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "auto::<{}>().max_len({})", type_name::<T>(), self.max_len)
    }
}

impl<T: DeserializeOwned + Debug> Strategy for Auto<T> {
    type Tree = AutoTree<T>;
    type Value = T;

    fn new_tree(&self, runner: &mut TestRunner) -> NewTree<Self> {
        let mut refusals = 0;
        loop {
            let mut draw = Draw::new(WyRand::new(runner.rng().next_u64()), self.max_len);
            match build::value(&mut draw) {
                Ok(value) => return Ok(AutoTree::new(value, draw.into_tape(), self.max_len)),
                Err(refusal) if refusals == MOST_REFUSALS => {
                    let name = type_name::<T>();
                    let advice = "Draw a plainer type, and convert it with `prop_map`";
                    return Err(format!(
                        "`{name}` refuses what `auto` draws ({refusal}). {advice}"
                    )
                    .into());
                }
                Err(_) => refusals += 1,
            }
        }
    }
}
