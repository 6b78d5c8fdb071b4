//! The limits that are enforced on one child.

use std::time::Duration;

use super::Usage;
use crate::{
    Cut, Limits,
    limits::{MAX_OUTPUT, MIB},
};

/// The limits that are enforced on one child.
///
/// Memory is the pages that it touches, as on a judge. There is no `RLIMIT_DATA` or `RLIMIT_AS`:
/// those count what is only reserved, such as the stack of each idle thread.
#[derive(Clone, Copy, Debug)]
pub struct Caps {
    /// Processor time.
    pub time: Duration,
    /// Resident memory, in bytes.
    pub memory: u64,
    /// `RLIMIT_STACK`.
    pub stack: Option<u64>,
    /// Whether the size of every file that it writes is capped, not only its output.
    pub small_files: bool,
    /// Whether it may sleep for any time, as one side of a dialogue does while the other works.
    pub may_wait: bool,
}

impl Caps {
    /// For compilers: loose enough for any real build, and still an end to one that runs away.
    pub const TOOL: Self = Self {
        time: Duration::from_secs(120),
        memory: 8192 * MIB,
        stack: None,
        small_files: false,
        may_wait: false,
    };

    /// The caps on a program. As on a judge, its stack may take all of its memory.
    pub fn of(limits: Limits) -> Self {
        let Limits { time, memory } = limits;
        Self { time, memory, stack: Some(memory), small_files: true, may_wait: false }
    }

    /// These caps, with no more processor time than `time`.
    pub(super) fn within(self, time: Option<Duration>) -> Self {
        Self { time: time.map_or(self.time, |time| time.min(self.time)), ..self }
    }

    /// `factor` times the time limit, and a second.
    fn stretched(self, factor: u32) -> Duration {
        self.time.saturating_mul(factor).saturating_add(Duration::from_secs(1))
    }

    /// How long it may sleep.
    pub(super) fn patience(self) -> Duration {
        self.stretched(1)
    }

    /// `RLIMIT_CPU`, which ends an endless loop even if gridproof itself is killed.
    pub(super) fn last_resort_seconds(self) -> u64 {
        self.stretched(2).as_secs().min(1 << 30) + 1
    }

    /// The limit by the clock, which ends a child that sleeps. `asleep` leaves out the time that it
    /// spent in the queue for a core or the disk, so a busy machine cannot use this limit up. Only
    /// Linux tells the two apart.
    pub(super) fn overdue(self, age: Duration, asleep: Duration) -> Option<Cut> {
        if self.may_wait {
            None
        } else if cfg!(target_os = "linux") {
            (asleep > self.patience()).then_some(Cut::Idle)
        } else {
            (age > self.stretched(2)).then_some(Cut::Time)
        }
    }

    pub(super) fn exceeded(self, usage: Usage, longest_output: u64) -> Option<Cut> {
        if longest_output > MAX_OUTPUT {
            Some(Cut::Output)
        } else if usage.memory > self.memory {
            Some(Cut::Memory)
        } else if usage.time > self.time {
            Some(Cut::Time)
        } else {
            None
        }
    }
}
