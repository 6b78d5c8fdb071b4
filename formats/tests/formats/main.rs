//! The tests of `gridproof-formats`, in one binary. The page is tested in a browser: see `.ci/page`.

mod boards;
mod damage;
mod disguise;
mod errors;
mod explain;
mod files;
mod forms;
mod limits;
mod literals;
mod many;

use gridproof_formats::{Format, ReadError, Reading};
use proptest::test_runner::{Config, RngSeed};

const PUZZLES: [&str; 5] = ["carts", "marbles", "coins", "falling", "breach"];

fn format(puzzle: &str) -> &'static Format {
    Format::named(puzzle).unwrap()
}

fn read(puzzle: &str, input: impl AsRef<[u8]>) -> Result<Reading, ReadError> {
    format(puzzle).read(input.as_ref(), "f")
}

/// A fixed seed and that many cases, unless `PROPTEST_RNG_SEED` or `PROPTEST_CASES` say otherwise.
fn seeded(cases: u32) -> Config {
    let usual = Config::default();
    Config {
        cases: if std::env::var_os("PROPTEST_CASES").is_some() { usual.cases } else { cases },
        rng_seed: if usual.rng_seed == RngSeed::Random {
            RngSeed::Fixed(1)
        } else {
            usual.rng_seed
        },
        failure_persistence: None,
        max_local_rejects: u32::MAX,
        max_global_rejects: u32::MAX,
        ..usual
    }
}
