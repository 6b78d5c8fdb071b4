//! One thread that looks at every running child, and kills those that are over a limit or no
//! longer wanted.

use std::{
    sync::{Mutex, MutexGuard, PoisonError},
    thread,
    time::{Duration, Instant},
};

use super::{Caps, Cut, Stop, Streams, procfs, sys};

const TICK: Duration = Duration::from_millis(10);

static STATE: Mutex<State> = Mutex::new(State { children: Vec::new(), on_duty: false });

struct State {
    children: Vec<Watched>,
    on_duty: bool,
}

struct Watched {
    pid: u32,
    caps: Caps,
    streams: Streams,
    stop: Stop,
    started: Instant,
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
pub struct Watch(u32);

impl Watch {
    /// After this, the watchdog no longer signals the child.
    pub fn end(self) -> Seen {
        let children = &mut state().children;
        let place = children.iter().position(|child| child.pid == self.0);
        place.map(|place| children.swap_remove(place).seen).unwrap_or_default()
    }
}

pub fn watch(pid: u32, caps: Caps, streams: &Streams, stop: &Stop) -> Watch {
    enlist(pid, Duration::ZERO, caps, streams, stop)
}

/// Watches a process whose processor time so far is not to be held against it.
pub fn watch_from_now(pid: u32, caps: Caps, streams: &Streams, stop: &Stop) -> Watch {
    enlist(pid, procfs::usage(pid).time, caps, streams, stop)
}

fn enlist(pid: u32, used_before: Duration, caps: Caps, streams: &Streams, stop: &Stop) -> Watch {
    let mut state = state();
    let (streams, stop, started) = (streams.clone(), stop.clone(), Instant::now());
    state.children.push(Watched {
        pid,
        caps,
        streams,
        stop,
        started,
        used_before,
        seen: Seen::default(),
    });
    if !std::mem::replace(&mut state.on_duty, true) {
        thread::spawn(patrol);
    }
    Watch(pid)
}

/// Makes rounds until there is nobody to watch.
fn patrol() {
    loop {
        thread::sleep(TICK);
        let mut state = state();
        state.children.iter_mut().for_each(Watched::inspect);
        if state.children.is_empty() {
            state.on_duty = false;
            return;
        }
    }
}

impl Watched {
    fn inspect(&mut self) {
        let age = self.started.elapsed();
        if self.seen.cut.is_some() || age < TICK {
            return;
        }
        let mut usage = procfs::usage(self.pid);
        usage.time = usage.time.saturating_sub(self.used_before);
        self.seen.time = self.seen.time.max(usage.time);
        self.seen.cut = if (self.stop)() {
            Some(Cut::Stopped)
        } else if age > self.caps.wall_time() {
            // Where nothing can be measured, nothing says that it was idle.
            let idle = usage.memory > 0 && usage.time < self.caps.time / 4;
            Some(if idle { Cut::Idle } else { Cut::Time })
        } else {
            self.caps.exceeded(usage, &self.streams)
        };
        if self.seen.cut.is_some() {
            sys::kill_with_group(self.pid);
        }
    }
}

fn state() -> MutexGuard<'static, State> {
    STATE.lock().unwrap_or_else(PoisonError::into_inner)
}
