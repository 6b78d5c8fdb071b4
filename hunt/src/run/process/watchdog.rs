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
    age: Duration,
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
    let (streams, stop, age) = (streams.clone(), stop.clone(), Duration::ZERO);
    state.children.push(Watched {
        pid,
        caps,
        streams,
        stop,
        age,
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
        let asleep = Instant::now();
        thread::sleep(TICK);
        // After Ctrl-Z and `fg`, the time between is not the children's doing.
        let pause = asleep.elapsed().min(10 * TICK);
        let mut state = state();
        state.children.iter_mut().for_each(|child| child.inspect(pause));
        if state.children.is_empty() {
            state.on_duty = false;
            return;
        }
    }
}

impl Watched {
    fn inspect(&mut self, pause: Duration) {
        // Most children are gone before a second round, and are not worth measuring.
        let is_new = self.age.is_zero();
        self.age += pause;
        if self.seen.cut.is_some() || is_new {
            return;
        }
        let mut usage = procfs::usage(self.pid);
        usage.time = usage.time.saturating_sub(self.used_before);
        self.seen.time = self.seen.time.max(usage.time);
        let used = cfg!(target_os = "linux").then_some(usage.time);
        self.seen.cut = ((self.stop)().then_some(Cut::Stopped))
            .or_else(|| self.caps.exceeded(usage, &self.streams))
            .or_else(|| self.caps.overdue(self.age, used));
        if self.seen.cut.is_some() {
            sys::kill_with_group(self.pid);
        }
    }
}

fn state() -> MutexGuard<'static, State> {
    STATE.lock().unwrap_or_else(PoisonError::into_inner)
}
