//! Every child process starts and ends here.
//!
//! A child gets a process group of its own, and files for its three [`streams`]. The thread that
//! started it blocks until it ends, while the [`watchdog`] ends it early if need be. Then its group
//! is killed, and so are the [`orphans`] that left the group.

mod caps;
mod folder;
mod launch;
mod orphans;
mod procfs;
mod relay;
mod streams;
mod sys;
mod watchdog;
mod worker;

use std::{
    fs::File,
    io::{self, Seek},
    process::Stdio,
    time::Duration,
};

pub use caps::Caps;
pub use folder::RunFolder;
pub use launch::{LOCALE, Launch, find_executable};
pub use orphans::without_spawning;
pub use relay::{Speaker, converse};
pub use sys::stack_allowed;
pub use worker::Worker;

use crate::{Ending, Job, Mode, Run, Stop, limits::MIB};
use streams::Streams;

/// Processor time, and resident memory in bytes.
#[derive(Clone, Copy, Debug, Default)]
struct Usage {
    time: Duration,
    memory: u64,
}

/// Runs `launch` to its end in a process of its own. `folder` already holds the job's input.
pub fn run(launch: &Launch, folder: &RunFolder, job: &Job, stop: &Stop) -> io::Result<Run> {
    let mut stdin = File::open(&folder.streams.stdin.path)?;
    let caps = launch.caps.within(job.time);
    let pipes = [stdin.try_clone()?.into(), folder.streams.stdout.append()?.into()];
    let mut run = Child::start(launch, caps, folder, job, pipes, stop)?.finish(folder)?;
    run.has_read_input = stdin.stream_position()? > 0;
    Ok(run)
}

/// A process for one run, under watch.
struct Child {
    pid: u32,
    caps: Caps,
    claim: orphans::Claim,
    watch: watchdog::Guard,
}

impl Child {
    fn start(
        launch: &Launch,
        caps: Caps,
        folder: &RunFolder,
        job: &Job,
        [stdin, stdout]: [Stdio; 2],
        stop: &Stop,
    ) -> io::Result<Self> {
        let mut command = launch.command(folder, launch.caps.last_resort_seconds());
        command.args(job.args).stdin(stdin).stdout(stdout).stderr(folder.streams.stderr.append()?);
        let (child, claim) = orphans::spawn(&mut command)?;
        let watch = watchdog::watch(child.id(), watchdog::Age::New, caps, &folder.streams, stop);
        Ok(Self { pid: child.id(), caps, claim, watch })
    }

    /// Waits for its end.
    fn finish(self, folder: &RunFolder) -> io::Result<Run> {
        // Until the child is reaped its number cannot be reused, so it is safe to signal.
        sys::wait_without_reaping(self.pid);
        let seen = self.watch.end();
        sys::kill_with_group(self.pid);
        let reaped = sys::reap(self.pid);
        drop(self.claim);
        let (ending, usage) = reaped?;
        conclude(self.caps, &folder.streams, seen, ending, usage)
    }
}

/// Puts together what the watchdog saw and what the kernel counted, and takes the output.
fn conclude(
    caps: Caps,
    streams: &Streams,
    seen: watchdog::Seen,
    ending: Ending,
    usage: Usage,
) -> io::Result<Run> {
    let [printed, logged] = [&streams.stdout, &streams.stderr].map(|stream| stream.length());
    let cut = seen.cut.or(caps.exceeded(usage, printed.max(logged)));
    // What a run printed before it was cut is only ever shown.
    let output = streams.stdout.take(if cut.is_some() { printed.min(MIB) } else { printed })?;
    Ok(Run {
        ending: cut.map_or(ending, Ending::Cut),
        time: usage.time.max(seen.usage.time),
        memory: usage.memory.max(seen.usage.memory),
        mode: Mode::Fresh,
        output: output.into(),
        stderr: streams.stderr.take_ends(logged)?,
        collected: None,
        has_read_input: true,
    })
}
