//! One thread that looks at every running child, and kills those that are over a limit or no
//! longer wanted.

use std::{
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    thread,
    time::{Duration, Instant},
};

use super::{Caps, Streams, Usage, procfs, sys};
use crate::{Cut, Stop};

const TICK: Duration = Duration::from_millis(10);

/// The most by which `/proc` rounds a processor time down.
const ROUNDING: Duration = Duration::from_millis(20);

/// The thread ends after this many ticks in a row with no child. One would be too few, since most
/// ticks fall between two quick runs.
const IDLE_TICKS: u32 = 50;

static STATE: Mutex<State> = Mutex::new(State { children: Vec::new(), has_thread: false });

struct State {
    children: Vec<Watched>,
    has_thread: bool,
}

struct Watched {
    pid: u32,
    caps: Caps,
    streams: Arc<Streams>,
    stop: Stop,
    age: Duration,
    /// The part of `age` in which none of its threads had anything to do.
    asleep: Duration,
    age_at_start: Age,
    /// For a worker: its processor time at this run's first tick, and the wall-clock time from the
    /// run's start to that tick.
    first_tick: Option<(Duration, Duration)>,
    began: Instant,
    seen: Seen,
}

/// Whether a process has done other work, whose processor time is not held against this run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Age {
    New,
    Used,
}

/// What the watchdog saw of a child.
#[derive(Clone, Copy, Default)]
pub struct Seen {
    pub cut: Option<Cut>,
    pub(super) usage: Usage,
    /// For a worker's run that outlasted a tick, the most processor time that it can have taken.
    pub time_at_most: Option<Duration>,
}

/// A child under watch.
#[must_use]
pub struct Guard(u32);

impl Guard {
    /// After this, the watchdog no longer signals the child.
    pub fn end(self) -> Seen {
        let mut state = state();
        let Some(place) = state.children.iter().position(|child| child.pid == self.0) else {
            return Seen::default();
        };
        let child = state.children.swap_remove(place);
        drop(state);
        let time_at_most = child.first_tick.and_then(|(used_then, unwatched)| {
            Some(procfs::processor_time(self.0)?.saturating_sub(used_then) + unwatched + ROUNDING)
        });
        Seen { time_at_most, ..child.seen }
    }
}

/// Starts to watch `pid`.
pub fn watch(pid: u32, age: Age, caps: Caps, streams: &Arc<Streams>, stop: &Stop) -> Guard {
    let mut state = state();
    state.children.push(Watched {
        pid,
        caps,
        streams: streams.clone(),
        stop: stop.clone(),
        age: Duration::ZERO,
        asleep: Duration::ZERO,
        age_at_start: age,
        first_tick: None,
        began: Instant::now(),
        seen: Seen::default(),
    });
    if !state.has_thread {
        state.has_thread = true;
        thread::spawn(poll);
    }
    Guard(pid)
}

/// Inspects every child once a tick, until there has been none for [`IDLE_TICKS`].
fn poll() {
    let mut idle_ticks = 0;
    loop {
        let before = Instant::now();
        thread::sleep(TICK);
        // After Ctrl-Z and `fg`, the time between is not the children's doing.
        let pause = before.elapsed().min(10 * TICK);
        let mut state = state();
        for child in &mut state.children {
            child.inspect(pause);
        }
        idle_ticks = if state.children.is_empty() { idle_ticks + 1 } else { 0 };
        if idle_ticks == IDLE_TICKS {
            state.has_thread = false;
            return;
        }
    }
}

impl Watched {
    fn inspect(&mut self, pause: Duration) {
        // Most children are gone before a second tick, and are not worth measuring.
        let is_new = self.age.is_zero();
        self.age += pause;
        if is_new && self.age_at_start == Age::Used {
            self.first_tick =
                procfs::processor_time(self.pid).map(|used| (used, self.began.elapsed()));
        }
        if self.seen.cut.is_some() || is_new {
            return;
        }
        let procfs::Snapshot { mut usage, busy } = procfs::snapshot(self.pid);
        if let Some((used_then, _)) = self.first_tick {
            usage.time = usage.time.saturating_sub(used_then);
        }
        self.seen.usage.time = self.seen.usage.time.max(usage.time);
        self.seen.usage.memory = self.seen.usage.memory.max(usage.memory);
        if !busy {
            self.asleep += pause;
        }
        self.seen.cut = if (self.stop)() {
            Some(Cut::Stopped)
        } else {
            self.caps
                .exceeded(usage, self.streams.longest_output())
                .or(self.caps.overdue(self.age, self.asleep))
        };
        if self.seen.cut.is_some() {
            sys::kill_with_group(self.pid);
        }
    }
}

fn state() -> MutexGuard<'static, State> {
    STATE.lock().unwrap_or_else(PoisonError::into_inner)
}
