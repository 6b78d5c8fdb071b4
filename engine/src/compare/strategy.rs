//! The two ways to give a comparison its cases, and the case that a seed and an index stand for.

use proptest::{
    strategy::{BoxedStrategy, Strategy},
    test_runner::{RngAlgorithm, TestRng},
};
use std::{fmt, str::FromStr, sync::Arc};

/// A proptest strategy that threads can share, or a function that makes any strategy.
///
/// `prop_recursive`, a long `prop_oneof!` and a derived strategy cannot be shared, so write
/// `|| strategy`. It is called once for each thread. `Marker` only tells the two ways apart.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is neither a strategy that threads can share, nor a function that makes a strategy",
    note = "if it is a strategy, put `||` in front of it"
)]
pub trait IntoStrategy<Marker>: Send + Sync + 'static {
    /// The type of the cases.
    type Value;

    /// The strategy, for this thread.
    fn make(self: Arc<Self>) -> BoxedStrategy<Self::Value>;
}

pub struct Shared;
pub struct PerThread;

impl<S: Strategy + Send + Sync + 'static> IntoStrategy<Shared> for S {
    type Value = S::Value;

    fn make(self: Arc<Self>) -> BoxedStrategy<S::Value> {
        self.boxed()
    }
}

impl<S: Strategy + 'static, F: Fn() -> S + Send + Sync + 'static> IntoStrategy<PerThread> for F {
    type Value = S::Value;

    fn make(self: Arc<Self>) -> BoxedStrategy<S::Value> {
        self().boxed()
    }
}

/// All that a case depends on, besides the strategy.
#[derive(Clone, Copy)]
pub(super) struct CaseId {
    pub seed: u64,
    pub index: u64,
}

impl CaseId {
    /// The case's own ChaCha stream. Kept failures rely on this key.
    pub(super) fn rng(self) -> TestRng {
        let key = [self.seed, self.index, 0, 0].map(u64::to_le_bytes);
        TestRng::from_seed(RngAlgorithm::ChaCha, key.as_flattened())
    }
}

impl fmt::Display for CaseId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}", self.seed, self.index)
    }
}

impl FromStr for CaseId {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let parse = |(seed, index): (&str, &str)| {
            Some(Self { seed: seed.parse().ok()?, index: index.parse().ok()? })
        };
        text.split_once(':')
            .and_then(parse)
            .ok_or_else(|| "expected SEED:INDEX, such as 1:37".into())
    }
}
