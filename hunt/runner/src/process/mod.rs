//! Every child process starts and ends here.
//!
//! A child gets a process group of its own, and files for its three streams: a file never fills up
//! as a pipe does, and has a length to ask for. The thread that started it blocks until it ends,
//! while the [`watchdog`] ends it early if need be. Then its group is killed, and so are the
//! [`orphans`] that left the group.

mod caps;
mod folder;
mod launch;
mod orphans;
mod procfs;
mod sys;
mod watchdog;
mod worker;

use std::{io, time::Duration};

pub use caps::Caps;
pub use folder::{RunFolder, read_ends};
pub use launch::{LOCALE, Launch, find_executable};
pub use orphans::without_spawning;
pub use sys::stack_allowed;
pub use worker::Worker;

pub use crate::{Cut, Ending, Job, Run, Stop};

/// Processor time, and resident memory in bytes.
#[derive(Clone, Copy, Debug, Default)]
struct Usage {
    time: Duration,
    memory: u64,
}

/// Runs `launch` to its end in a process of its own. `folder` already holds the job's input.
pub fn run(launch: &Launch, folder: &RunFolder, job: &Job, stop: &Stop) -> io::Result<Run> {
    let [stdin, stdout, stderr] = folder.open_streams()?;
    let mut command = launch.command(folder, true);
    command.args(job.args).stdin(stdin).stdout(stdout).stderr(stderr);
    let (child, claim) = orphans::spawn(&mut command)?;
    let caps = launch.caps.within(job.time);
    let watch = watchdog::watch(child.id(), Duration::ZERO, caps, folder, stop);

    // Until the child is reaped its number cannot be reused, so it is safe to signal.
    sys::wait_without_reaping(child.id());
    let seen = watch.end();
    sys::kill_with_group(child.id());
    let reaped = sys::reap(child.id());
    drop(claim);
    let (ending, usage) = reaped?;
    conclude(caps, folder, seen, ending, usage)
}

/// Puts together what the watchdog saw and what the kernel counted, and reads the output.
fn conclude(
    caps: Caps,
    folder: &RunFolder,
    seen: watchdog::Seen,
    ending: Ending,
    usage: Usage,
) -> io::Result<Run> {
    let cut = seen.cut.or_else(|| caps.exceeded(usage, folder));
    Ok(Run {
        ending: cut.map_or(ending, Ending::Cut),
        time: usage.time.max(seen.time),
        memory: usage.memory,
        mode: crate::Mode::Fresh,
        output: std::fs::read(folder.stdout()).unwrap_or_default().into(),
        collected: None,
        stdout: folder::read_stream(&folder.stdout())?,
        stderr: folder::read_stream(&folder.stderr())?,
    })
}
