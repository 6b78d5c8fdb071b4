//! One of several equal parts of a run.

use serde::{Deserialize, Serialize};
use std::{fmt, ops::Range, str::FromStr};

/// Shard I of N, written `I/N`, with I from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "[u32; 2]", into = "[u32; 2]")]
pub struct Shard {
    number: u32,
    count: u32,
}

impl Shard {
    /// The whole run.
    pub const WHOLE: Self = Self { number: 1, count: 1 };

    /// The I of `I/N`.
    pub fn number(self) -> u32 {
        self.number
    }

    /// The N of `I/N`.
    pub fn count(self) -> u32 {
        self.count
    }

    /// This shard's indices among `total` cases.
    pub fn range(self, total: u64) -> Range<u64> {
        let edge =
            |shards: u32| (u128::from(total) * u128::from(shards) / u128::from(self.count)) as u64;
        edge(self.number - 1)..edge(self.number)
    }
}

impl TryFrom<[u32; 2]> for Shard {
    type Error = String;

    fn try_from([number, count]: [u32; 2]) -> Result<Self, String> {
        if !(1..=count).contains(&number) {
            return Err(format!("there is no shard {number} of {count}: shards count from 1"));
        }
        Ok(Self { number, count })
    }
}

impl From<Shard> for [u32; 2] {
    fn from(shard: Shard) -> Self {
        [shard.number, shard.count]
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let parts = text
            .split_once('/')
            .and_then(|(number, count)| Some([number.parse().ok()?, count.parse().ok()?]));
        parts.ok_or("expected I/N, such as 2/8")?.try_into()
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}
