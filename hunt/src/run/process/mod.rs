//! Every child process starts and ends here.
//!
//! A child gets a process group of its own, and files for its three streams: a file never fills up
//! as a pipe does, and has a length to ask for. The thread that started it blocks until it ends,
//! while the [`watchdog`] ends it early if need be. Then its group is killed, and so are the
//! [`strays`] that left the group.

mod launch;
mod procfs;
mod strays;
mod streams;
mod sys;
mod watchdog;
mod worker;

use std::{
    io,
    sync::Arc,
    time::{Duration, Instant},
};

pub(crate) use launch::{Caps, Launch, find_executable};
pub(crate) use streams::Streams;
pub(crate) use worker::Worker;

/// Says whether a run is no longer wanted. It is asked from another thread.
pub(crate) type Stop = Arc<dyn Fn() -> bool + Send + Sync>;

/// Stops when `stop` does, or once `patience` has passed.
pub(crate) fn or_after(stop: &Stop, patience: Duration) -> Stop {
    let (stop, started) = (stop.clone(), Instant::now());
    Arc::new(move || stop() || started.elapsed() > patience)
}

/// Why a child was not left to finish, or why its result does not count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cut {
    Time,
    /// It outlasted the clock without using its processor time.
    Idle,
    Memory,
    Output,
    Stopped,
}

/// How a child ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    Exit(i32),
    Signal(i32),
    Cut(Cut),
}

/// Processor time, and resident memory in bytes.
#[derive(Clone, Copy, Debug, Default)]
struct Usage {
    time: Duration,
    memory: u64,
}

/// What one child did.
#[derive(Clone, Debug)]
pub(crate) struct Run {
    pub ending: Ending,
    /// Processor time.
    pub time: Duration,
    pub stdout: String,
    pub stderr: String,
}

/// Runs `launch` to its end in a process of its own.
pub(crate) fn run(
    launch: &Launch,
    streams: &Streams,
    input: &[u8],
    stop: &Stop,
) -> io::Result<Run> {
    let [stdin, stdout, stderr] = streams.open(input)?;
    let mut command = launch.command(streams, true);
    command.stdin(stdin).stdout(stdout).stderr(stderr);
    let (child, claim) = strays::spawn(&mut command)?;
    let watch = watchdog::watch(child.id(), launch.caps, streams, stop);

    // Until the child is reaped its number cannot be reused, so it is safe to signal.
    sys::wait_without_reaping(child.id());
    let seen = watch.end();
    sys::kill_with_group(child.id());
    let reaped = sys::reap(child.id());
    drop(claim);
    let (ending, usage) = reaped?;
    Ok(conclude(launch.caps, streams, seen, ending, usage))
}

/// Puts together what the watchdog saw and what the kernel counted, and reads the output.
fn conclude(
    caps: Caps,
    streams: &Streams,
    seen: watchdog::Seen,
    ending: Ending,
    usage: Usage,
) -> Run {
    let cut = seen.cut.or_else(|| caps.exceeded(usage, streams));
    Run {
        ending: cut.map_or(ending, Ending::Cut),
        time: usage.time.max(seen.time),
        stdout: streams.stdout_text(),
        stderr: streams.stderr_text(),
    }
}
