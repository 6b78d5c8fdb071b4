//! One thread that looks at every running child, and kills those that are over a limit or no
//! longer wanted.

use std::{
    sync::{Mutex, MutexGuard, PoisonError},
    thread,
    time::{Duration, Instant},
};

use super::{Caps, Cut, RunFolder, Stop, procfs, sys};

const TICK: Duration = Duration::from_millis(10);

static STATE: Mutex<State> = Mutex::new(State { children: Vec::new(), has_thread: false });

struct State {
    children: Vec<Watched>,
    has_thread: bool,
}

struct Watched {
    pid: u32,
    caps: Caps,
    folder: RunFolder,
    stop: Stop,
    age: Duration,
    /// The part of `age` in which none of its threads had anything to do.
    asleep: Duration,
    used_before: Duration,
    seen: Seen,
}

/// What the watchdog saw of a child.
#[derive(Clone, Copy, Default)]
pub struct Seen {
    pub cut: Option<Cut>,
    pub time: Duration,
}

/// A child under watch.
#[must_use]
pub struct Guard(u32);

impl Guard {
    /// After this, the watchdog no longer signals the child.
    pub fn end(self) -> Seen {
        let children = &mut state().children;
        match children.iter().position(|child| child.pid == self.0) {
            Some(place) => children.swap_remove(place).seen,
            None => Seen::default(),
        }
    }
}

/// Starts to watch `pid`. The processor time `used_before` is not held against it.
pub fn watch(
    pid: u32,
    used_before: Duration,
    caps: Caps,
    folder: &RunFolder,
    stop: &Stop,
) -> Guard {
    let mut state = state();
    state.children.push(Watched {
        pid,
        caps,
        folder: folder.clone(),
        stop: stop.clone(),
        age: Duration::ZERO,
        asleep: Duration::ZERO,
        used_before,
        seen: Seen::default(),
    });
    if !state.has_thread {
        state.has_thread = true;
        thread::spawn(poll);
    }
    Guard(pid)
}

/// Inspects every child once a tick, until there is none.
fn poll() {
    loop {
        let before = Instant::now();
        thread::sleep(TICK);
        // After Ctrl-Z and `fg`, the time between is not the children's doing.
        let pause = before.elapsed().min(10 * TICK);
        let mut state = state();
        for child in &mut state.children {
            child.inspect(pause);
        }
        if state.children.is_empty() {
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
        if self.seen.cut.is_some() || is_new {
            return;
        }
        let procfs::Snapshot { mut usage, busy } = procfs::snapshot(self.pid);
        usage.time = usage.time.saturating_sub(self.used_before);
        self.seen.time = self.seen.time.max(usage.time);
        if !busy {
            self.asleep += pause;
        }
        self.seen.cut = if (self.stop)() {
            Some(Cut::Stopped)
        } else {
            self.caps.exceeded(usage, &self.folder).or(self.caps.overdue(self.age, self.asleep))
        };
        if self.seen.cut.is_some() {
            sys::kill_with_group(self.pid);
        }
    }
}

fn state() -> MutexGuard<'static, State> {
    STATE.lock().unwrap_or_else(PoisonError::into_inner)
}
