//! What a program may use on one case.

use std::time::Duration;

/// A judge's megabyte.
pub const MIB: u64 = 1 << 20;

/// The longest output, in bytes. More than this, on either stream, ends a run.
pub const MAX_OUTPUT: u64 = 80 * MIB;

/// What a program may use on one case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// Processor time, so that a busy machine does not change a verdict.
    pub time: Duration,
    /// Memory in use, in bytes.
    pub memory: u64,
}

/// How a judge stretches its limits for a slower language.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Allowance {
    pub time_factor: u32,
    pub extra_seconds: u32,
    pub memory_factor: u32,
    /// The memory that the language's runtime needs for itself, in MiB.
    pub extra_mib: u32,
}

impl Allowance {
    pub const NONE: Self =
        Self { time_factor: 1, extra_seconds: 0, memory_factor: 1, extra_mib: 0 };

    pub fn stretch(self, limits: Limits) -> Limits {
        let time = limits.time.saturating_mul(self.time_factor);
        let memory = limits.memory.saturating_mul(self.memory_factor.into());
        Limits {
            time: time.saturating_add(Duration::from_secs(self.extra_seconds.into())),
            memory: memory.saturating_add(u64::from(self.extra_mib) * MIB),
        }
    }
}

impl Default for Allowance {
    fn default() -> Self {
        Self::NONE
    }
}
