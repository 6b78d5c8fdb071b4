//! A warm runtime that serves many cases. `worker.py` and `GridproofWorker.java` are the other end.
//!
//! We send one byte for each case, and the worker answers with two lines. The first is the number
//! of the process that it forked, or 0 if it runs the case itself. The second holds a wait status,
//! microseconds and peak memory.

use std::{
    io::{self, BufRead, BufReader, Write},
    process::{Child, ChildStdin, ChildStdout, Stdio},
    time::Duration,
};

use super::{
    Caps, Launch, Run, Stop, Streams, Usage, conclude,
    strays::{self, Claim},
    sys, watchdog,
};

pub(crate) struct Worker {
    child: Child,
    requests: ChildStdin,
    replies: BufReader<ChildStdout>,
    caps: Caps,
    streams: Streams,
    killed: bool,
    _claim: Claim,
}

impl Worker {
    pub fn start(launch: &Launch, streams: &Streams) -> io::Result<Self> {
        // The worker outlives many cases, so it caps the time of each child and not its own.
        let mut command = launch.command(streams, false);
        command.arg(launch.caps.last_resort_seconds().to_string()).args(streams.paths());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let (mut child, claim) = strays::spawn(&mut command)?;
        let requests = child.stdin.take().expect("asked for a pipe");
        let replies = BufReader::new(child.stdout.take().expect("asked for a pipe"));
        let (caps, streams) = (launch.caps, streams.clone());
        Ok(Self { child, requests, replies, caps, streams, killed: false, _claim: claim })
    }

    /// Runs one case. After an error the worker is of no more use.
    pub fn run(&mut self, input: &[u8], stop: &Stop) -> io::Result<Run> {
        self.streams.reset(input)?;
        self.requests.write_all(b"\n")?;
        let starting = watchdog::watch(self.child.id(), Caps::TOOL, &self.streams, stop);
        let reply = self.reply();
        starting.end();
        let [pid] = reply?;
        let pid = u32::try_from(pid).map_err(io::Error::other)?;

        let claim = (pid != 0).then(|| Claim::new(pid));
        let watch = match claim {
            Some(_) => watchdog::watch(pid, self.caps, &self.streams, stop),
            None => watchdog::watch_from_now(self.child.id(), self.caps, &self.streams, stop),
        };
        let reply = self.reply();
        let seen = watch.end();
        self.killed = claim.is_none() && seen.cut.is_some();
        let [status, micros, peak] = if self.killed { [0; 3] } else { reply? };
        let usage = Usage { time: Duration::from_micros(micros), memory: sys::peak_bytes(peak) };
        Ok(conclude(self.caps, &self.streams, seen, sys::ending(status as i32), usage))
    }

    /// Whether the last case could only be ended by ending the worker.
    pub fn was_killed(&self) -> bool {
        self.killed
    }

    fn reply<const N: usize>(&mut self) -> io::Result<[u64; N]> {
        let mut line = String::new();
        self.replies.read_line(&mut line)?;
        let numbers: Vec<u64> = line.split_whitespace().flat_map(str::parse).collect();
        numbers.try_into().map_err(|_| io::Error::other("the worker stopped answering"))
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        sys::kill_with_group(self.child.id());
        let _ = self.child.wait();
    }
}
