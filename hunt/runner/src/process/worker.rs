//! A warm runtime that serves many cases. `worker.py` and `GridproofWorker.java` are the other end.
//!
//! A request is four bytes, which hold a length with its high byte first, and then that many bytes:
//! the case's arguments, each ended by a zero byte. The worker answers with two lines. The first is
//! the number of the process that it forked, or 0 if it runs the case itself. The second holds a
//! wait status, microseconds and peak memory.

use std::{
    io::{self, BufRead, BufReader, Write},
    process::{Child, ChildStdin, ChildStdout, Stdio},
    time::Duration,
};

use super::{
    Caps, Job, Launch, Run, RunFolder, Stop, Usage, conclude,
    orphans::{self, Claim},
    procfs, sys, watchdog,
};

/// The most by which `/proc` rounds a processor time down.
const ROUNDING: Duration = Duration::from_millis(20);

pub struct Worker {
    child: Child,
    requests: ChildStdin,
    replies: BufReader<ChildStdout>,
    caps: Caps,
    folder: RunFolder,
    killed: bool,
    _claim: Claim,
}

impl Worker {
    pub fn start(launch: &Launch, folder: &RunFolder) -> io::Result<Self> {
        // The worker outlives many cases, so it caps the time of each child and not its own.
        let mut command = launch.command(folder, false);
        command.arg(launch.caps.last_resort_seconds().to_string()).args(folder.streams());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let (mut child, claim) = orphans::spawn(&mut command)?;
        let requests = child.stdin.take().expect("asked for a pipe");
        let replies = BufReader::new(child.stdout.take().expect("asked for a pipe"));
        let (caps, folder) = (launch.caps, folder.clone());
        Ok(Self { child, requests, replies, caps, folder, killed: false, _claim: claim })
    }

    /// Runs one case, whose input the folder already holds. After an error the worker is of no
    /// more use.
    pub fn run(&mut self, job: &Job, stop: &Stop) -> io::Result<Run> {
        self.request(job)?;
        let starting =
            watchdog::watch(self.child.id(), Duration::ZERO, Caps::TOOL, &self.folder, stop);
        let reply = self.reply();
        starting.end();
        let [pid] = reply?;

        let caps = self.caps.within(job.time);
        let (seen, [status, micros, peak]) = match u32::try_from(pid).map_err(io::Error::other)? {
            0 => self.await_own_run(caps, stop)?,
            pid => self.await_fork(pid, caps, stop)?,
        };
        let usage = Usage { time: Duration::from_micros(micros), memory: sys::peak_bytes(peak) };
        conclude(caps, &self.folder, seen, sys::ending(status as i32), usage)
    }

    /// Whether the last case could only be ended by ending the worker.
    pub fn was_killed(&self) -> bool {
        self.killed
    }

    fn await_fork(
        &mut self,
        pid: u32,
        caps: Caps,
        stop: &Stop,
    ) -> io::Result<(watchdog::Seen, [u64; 3])> {
        let _claim = Claim::new(pid);
        let watch = watchdog::watch(pid, Duration::ZERO, caps, &self.folder, stop);
        let reply = self.reply();
        Ok((watch.end(), reply?))
    }

    fn await_own_run(&mut self, caps: Caps, stop: &Stop) -> io::Result<(watchdog::Seen, [u64; 3])> {
        let pid = self.child.id();
        let before = procfs::processor_time(pid).unwrap_or_default();
        let watch = watchdog::watch(pid, before, caps, &self.folder, stop);
        let reply = self.reply();
        let seen = watch.end();
        self.killed = seen.cut.is_some();
        let [status, mut micros, peak] = if self.killed { [0; 3] } else { reply? };
        // The worker goes by the clock, which runs on while another process has the core.
        if let Some(after) = procfs::processor_time(pid) {
            micros = micros.min((after.saturating_sub(before) + ROUNDING).as_micros() as u64);
        }
        Ok((seen, [status, micros, peak]))
    }

    fn request(&mut self, job: &Job) -> io::Result<()> {
        let mut words = Vec::new();
        for word in job.args {
            words.extend(word.as_encoded_bytes());
            words.push(0);
        }
        let length = u32::try_from(words.len()).map_err(io::Error::other)?;
        self.requests.write_all(&[&length.to_be_bytes(), &words[..]].concat())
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
