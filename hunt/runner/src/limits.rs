//! What a program may use on one case.

use std::time::Duration;

pub const MIB: u64 = 1 << 20;

/// The longest input, in bytes.
pub const MAX_INPUT: u64 = 64 * MIB;
/// The longest output, in bytes. More than this, on either stream, ends a run.
pub const MAX_OUTPUT: u64 = 64 * MIB;

/// What a program may use on one case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// Processor time, so that a busy machine does not change a verdict.
    pub time: Duration,
    /// Memory in use, in bytes.
    pub memory: u64,
}

/// How the judge stretches its limits for a slower language.
#[derive(Clone, Copy, Debug)]
pub struct Allowance {
    time_factor: u32,
    extra_seconds: u64,
    memory_factor: u64,
}

impl Allowance {
    pub const NONE: Self = Self { time_factor: 1, extra_seconds: 0, memory_factor: 1 };
    pub const JAVA: Self = Self { time_factor: 2, extra_seconds: 1, memory_factor: 2 };
    pub const SCRIPT: Self = Self { time_factor: 3, extra_seconds: 2, memory_factor: 2 };

    pub fn stretch(self, limits: Limits) -> Limits {
        Limits {
            time: limits
                .time
                .saturating_mul(self.time_factor)
                .saturating_add(Duration::from_secs(self.extra_seconds)),
            memory: limits.memory.saturating_mul(self.memory_factor),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slower_languages_get_the_judges_allowance() {
        let limits =
            |seconds, mib| Limits { time: Duration::from_secs(seconds), memory: mib * MIB };
        assert_eq!(Allowance::NONE.stretch(limits(2, 512)), limits(2, 512));
        assert_eq!(Allowance::JAVA.stretch(limits(2, 512)), limits(5, 1024));
        assert_eq!(Allowance::SCRIPT.stretch(limits(2, 512)), limits(8, 1024));
    }
}
