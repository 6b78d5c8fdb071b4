//! A process that serves many runs. The files `embedded/*orker.*` are the other end.
//!
//! In its environment, `GRIDPROOF_WORKER` says whether to `fork` or to `reset` for each run, and
//! `GRIDPROOF_STDIN`, `GRIDPROOF_STDOUT` and `GRIDPROOF_STDERR` are the paths of a run's streams.
//! Its own standard streams carry the protocol:
//!
//! 1. Once it is ready it prints a line: 1 if it forks for each run, and 0 if it runs them itself.
//! 2. A request is four bytes, which hold a length with its high byte first, and then that many
//!    bytes: the run's arguments, each ended by a zero byte.
//! 3. One that forks prints a line with the number of the new process.
//! 4. It prints a line with the run's wait status, microseconds and `ru_maxrss`.

use std::{
    io::{self, BufRead, BufReader, Write},
    process::{Child, ChildStdin, ChildStdout, Stdio},
    sync::Arc,
    time::{Duration, Instant},
};

use super::{
    Caps, Launch, RunFolder, Streams, Usage, conclude,
    orphans::{self, Claim},
    sys,
    watchdog::{self, Age, Seen},
};
use crate::{Cut, Ending, Job, Run, Stop};

/// A worker is replaced after this long, so that it too can have a limit on its processor time, which
/// ends an endless loop even if gridproof itself is killed.
const LIFETIME: Duration = Duration::from_secs(30);

pub struct Worker {
    began: Instant,
    child: Child,
    requests: ChildStdin,
    replies: BufReader<ChildStdout>,
    caps: Caps,
    streams: Arc<Streams>,
    forks: bool,
    /// A compiled program cannot change the number of its arguments.
    argument_count: usize,
    /// The most memory that the process has ever had. Only a run that raises it can be measured.
    peak: u64,
    /// The processor time of all runs so far.
    spent: Duration,
    is_alive: bool,
    _claim: Claim,
}

impl Worker {
    /// Starts a worker for jobs such as `job`, and waits until it is ready.
    pub fn start(launch: &Launch, folder: &RunFolder, job: &Job, stop: &Stop) -> io::Result<Self> {
        let streams = folder.streams.clone();
        // A runtime's compilers and collectors keep more than one core busy.
        let seconds = launch.caps.last_resort_seconds() + 3 * LIFETIME.as_secs();
        let mut command = launch.command(folder, seconds);
        command.args(job.args).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        command.env("GRIDPROOF_STDIN", &streams.stdin.path);
        command.env("GRIDPROOF_STDOUT", &streams.stdout.path);
        command.env("GRIDPROOF_STDERR", &streams.stderr.path);
        let (mut child, claim) = orphans::spawn(&mut command)?;
        let mut worker = Self {
            requests: child.stdin.take().expect("asked for a pipe"),
            replies: BufReader::new(child.stdout.take().expect("asked for a pipe")),
            child,
            caps: launch.caps,
            streams,
            began: Instant::now(),
            forks: false,
            argument_count: job.args.len(),
            peak: sys::own_peak(),
            spent: Duration::ZERO,
            is_alive: true,
            _claim: claim,
        };
        let watch = watchdog::watch(worker.child.id(), Age::New, Caps::TOOL, &worker.streams, stop);
        let greeting = worker.reply();
        watch.end();
        worker.forks = greeting? == [1];
        Ok(worker)
    }

    /// Whether it can run `job`. A run that crashes or is cut may take the worker with it.
    pub fn can_run(&self, job: &Job) -> bool {
        self.is_alive && job.args.len() == self.argument_count && self.began.elapsed() < LIFETIME
    }

    /// Runs one job, whose input the folder already holds. After an error the worker is of no more
    /// use.
    pub fn run(&mut self, job: &Job, stop: &Stop) -> io::Result<Run> {
        self.request(job)?;
        let caps = self.caps.within(job.time);
        let (seen, ending, usage) =
            if self.forks { self.await_fork(caps, stop)? } else { self.await_own_run(caps, stop)? };
        self.spent += usage.time;
        let run = conclude(caps, &self.streams, seen, ending, usage)?;
        // Its peak is now over the limit, and would hide any later run that is.
        if run.ending == Ending::Cut(Cut::Memory) && !self.forks {
            self.end();
        }
        Ok(run)
    }

    fn await_fork(&mut self, caps: Caps, stop: &Stop) -> io::Result<(Seen, Ending, Usage)> {
        let [pid] = self.reply()?;
        let pid = u32::try_from(pid).map_err(io::Error::other)?;
        let _claim = Claim::new(pid);
        let watch = watchdog::watch(pid, Age::New, caps, &self.streams, stop);
        let result = self.result();
        let seen = watch.end();
        result.map(|(ending, usage)| (seen, ending, usage))
    }

    fn await_own_run(&mut self, caps: Caps, stop: &Stop) -> io::Result<(Seen, Ending, Usage)> {
        let pid = self.child.id();
        let watch = watchdog::watch(pid, Age::Used, caps, &self.streams, stop);
        let result = self.result();
        let seen = watch.end();
        let (ending, mut usage) = match result {
            Ok(result) if seen.cut.is_none() => result,
            // The worker died or was killed during the run, so its ending is the run's ending.
            _ => {
                let (ending, usage) = self.end().ok_or_else(stopped_answering)?;
                (ending, Usage { time: usage.time.saturating_sub(self.spent), ..usage })
            }
        };
        // Java's worker goes by the clock, which runs on while another process has the core.
        usage.time = usage.time.min(seen.time_at_most.unwrap_or(Duration::MAX));
        if usage.memory > self.peak {
            self.peak = usage.memory;
        } else {
            usage.memory = 0;
        }
        Ok((seen, ending, usage))
    }

    fn request(&mut self, job: &Job) -> io::Result<()> {
        let mut request = vec![0; 4];
        for word in job.args {
            request.extend(word.as_encoded_bytes());
            request.push(0);
        }
        let length = u32::try_from(request.len() - 4).map_err(io::Error::other)?;
        request[..4].copy_from_slice(&length.to_be_bytes());
        self.requests.write_all(&request)
    }

    fn result(&mut self) -> io::Result<(Ending, Usage)> {
        let [status, micros, peak] = self.reply()?;
        let usage = Usage { time: Duration::from_micros(micros), memory: sys::peak_bytes(peak) };
        Ok((sys::ending(status as i32), usage))
    }

    fn reply<const N: usize>(&mut self) -> io::Result<[u64; N]> {
        let mut line = String::new();
        self.replies.read_line(&mut line)?;
        let numbers: Vec<u64> = line.split_ascii_whitespace().flat_map(str::parse).collect();
        numbers.try_into().map_err(|_| stopped_answering())
    }

    /// Kills it, unless it is already on its way out, and says how it ended.
    fn end(&mut self) -> Option<(Ending, Usage)> {
        if !std::mem::replace(&mut self.is_alive, false) {
            return None;
        }
        sys::kill_with_group(self.child.id());
        sys::reap(self.child.id()).ok()
    }
}

fn stopped_answering() -> io::Error {
    io::Error::other("the worker stopped answering")
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.end();
    }
}
