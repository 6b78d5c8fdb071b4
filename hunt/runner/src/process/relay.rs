//! Runs two children, and hands what each prints to the other.
//!
//! The bytes pass through this process. So it has them in order, and a side that fails because the
//! other has gone can only do so after we have seen the other go.

use std::{
    io::{self, ErrorKind, PipeReader, PipeWriter, Read, Write},
    os::fd::AsFd,
    time::Duration,
};

use super::{Caps, Child, Launch, RunFolder, procfs, sys};
use crate::{
    Cut, Dialogue, Ending, Job, Run, Side, Stop, limits::MAX_OUTPUT, transcript::Transcript,
};

/// After this long without a byte, both sides are checked for a deadlock.
const TICK: Duration = Duration::from_millis(10);

/// One side of a dialogue, ready to start.
pub struct Speaker<'a> {
    pub launch: &'a Launch,
    pub folder: &'a RunFolder,
    pub job: &'a Job<'a>,
}

/// One side that has started.
struct End<'a> {
    folder: &'a RunFolder,
    pid: u32,
    child: Option<Child>,
    run: Option<Run>,
    /// Why we ended it.
    cut: Option<Cut>,
    stdout: Option<PipeReader>,
    stdin: Option<PipeWriter>,
    /// What the other side printed, and this one's pipe has not yet taken.
    undelivered: Vec<u8>,
    printed: u64,
}

/// Runs both to their ends.
pub fn converse(program: Speaker, interactor: Speaker, stop: &Stop) -> io::Result<Dialogue> {
    let patience = program.launch.caps.within(program.job.time).patience();
    let mut ends = [End::start(program, stop)?, End::start(interactor, stop)?];
    let mut transcript = Transcript::default();
    let mut ended_first = None;
    let mut both_waited = false;
    let mut stalled = Duration::ZERO;
    while ends.iter().any(|end| end.run.is_none()) {
        let is_lively = await_bytes(&ends, TICK)?;
        for side in [Side::Program, Side::Interactor] {
            let [own, other] = match (side, &mut ends) {
                (Side::Program, [program, interactor]) => [program, interactor],
                (Side::Interactor, [program, interactor]) => [interactor, program],
            };
            own.pass_on(other, |bytes| transcript.add(side, bytes))?;
            if own.stdout.is_none() {
                ended_first.get_or_insert(side);
            }
        }
        let [program, interactor] = &mut ends;
        // A judge ends the program once it has its verdict.
        let has_verdict = interactor.run.as_ref().is_some_and(|run| run.ending != Ending::Exit(0));
        if has_verdict && ended_first == Some(Side::Interactor) {
            program.end(Cut::Stopped);
        }

        if is_lively || ends.iter().any(End::is_busy) || await_bytes(&ends, Duration::ZERO)? {
            stalled = Duration::ZERO;
            continue;
        }
        stalled += TICK;
        // The two sides are not inspected at the same instant, so one stalled tick proves nothing.
        let is_deadlock = stalled > TICK && ends.iter().all(End::is_reading);
        if is_deadlock || stalled > patience {
            both_waited |= ends.iter().all(|end| end.run.is_none());
            ends.iter_mut().for_each(|end| end.end(Cut::Idle));
        }
    }
    let [program, interactor] = ends.each_mut().map(|end| end.run.take().expect("it has ended"));
    Ok(Dialogue {
        program,
        interactor,
        is_cut_short: transcript.is_cut_short,
        transcript: transcript.into_turns(),
        ended_first: ended_first.filter(|_| !both_waited).unwrap_or(Side::Program),
        both_waited,
    })
}

/// Whether some pipe became ready within `time`.
fn await_bytes(ends: &[End], time: Duration) -> io::Result<bool> {
    let mut pipes = Vec::new();
    for end in ends {
        pipes.extend(end.stdout.iter().map(|pipe| (pipe.as_fd(), libc::POLLIN)));
        if !end.undelivered.is_empty() {
            pipes.extend(end.stdin.iter().map(|pipe| (pipe.as_fd(), libc::POLLOUT)));
        }
    }
    // A child's pipe closes a moment before the child can be reaped.
    let is_leaving = ends.iter().any(|end| end.stdout.is_none() && end.run.is_none());
    if is_leaving && !time.is_zero() && ends.iter().any(End::is_about_to_end) {
        return Ok(true);
    }
    sys::poll(&pipes, time)
}

impl<'a> End<'a> {
    fn start(speaker: Speaker<'a>, stop: &Stop) -> io::Result<Self> {
        let Speaker { launch, folder, job } = speaker;
        let (its_stdin, stdin) = io::pipe()?;
        let (stdout, its_stdout) = io::pipe()?;
        rustix::io::ioctl_fionbio(&stdin, true)?;
        rustix::io::ioctl_fionbio(&stdout, true)?;
        let caps = Caps { may_wait: true, ..launch.caps.within(job.time) };
        let pipes = [its_stdin.into(), its_stdout.into()];
        let child = Child::start(launch, caps, folder, job, pipes, stop)?;
        Ok(Self {
            folder,
            pid: child.pid,
            child: Some(child),
            run: None,
            cut: None,
            stdout: Some(stdout),
            stdin: Some(stdin),
            undelivered: Vec::new(),
            printed: 0,
        })
    }

    /// Moves on what this side has printed, and reaps it if it has ended.
    fn pass_on(&mut self, other: &mut End, mut record: impl FnMut(&[u8])) -> io::Result<()> {
        // Once it has ended, all that it printed is in the pipe.
        let has_ended = self.child.is_some() && sys::has_ended(self.pid);
        let mut piece = [0; 1 << 16];
        while let Some(pipe) = self.stdout.as_mut().filter(|_| self.printed <= MAX_OUTPUT) {
            match pipe.read(&mut piece) {
                Ok(0) => self.stdout = None,
                Ok(length) => {
                    record(&piece[..length]);
                    self.printed += length as u64;
                    other.undelivered.extend(&piece[..length]);
                }
                Err(error) if error.kind() == ErrorKind::WouldBlock => break,
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        if self.printed > MAX_OUTPUT {
            self.end(Cut::Output);
        }
        if let Some(child) = self.child.take_if(|_| has_ended) {
            let mut run = child.finish(self.folder)?;
            // One that ended by itself just before our signal keeps its own ending.
            if let (Some(cut), Ending::Signal(libc::SIGKILL)) = (self.cut, run.ending) {
                run.ending = Ending::Cut(cut);
            }
            self.run = Some(run);
            self.stdout = None;
        }
        other.deliver();
        if self.stdout.is_none() && other.undelivered.is_empty() {
            other.stdin = None;
        }
        Ok(())
    }

    /// Writes `undelivered` to this side. If it has gone, that is dropped, and the other side gets
    /// no SIGPIPE.
    fn deliver(&mut self) {
        let taken = match self.stdin.as_mut().map(|pipe| pipe.write(&self.undelivered)) {
            Some(Ok(length)) => length,
            Some(Err(error)) if error.kind() != ErrorKind::BrokenPipe => 0,
            _ => self.undelivered.len(),
        };
        self.undelivered.drain(..taken);
    }

    fn end(&mut self, cut: Cut) {
        if self.child.is_some() {
            self.cut.get_or_insert(cut);
            sys::kill_with_group(self.pid);
        }
    }

    fn is_about_to_end(&self) -> bool {
        self.child.is_some()
            && self.stdout.is_none()
            && (0..10).any(|_| {
                std::thread::sleep(TICK / 100);
                sys::has_ended(self.pid)
            })
    }

    fn is_busy(&self) -> bool {
        self.child.is_some() && procfs::snapshot(self.pid).busy
    }

    fn is_reading(&self) -> bool {
        self.child.is_some() && procfs::waits_on_pipe(self.pid)
    }
}

impl Drop for End<'_> {
    fn drop(&mut self) {
        self.end(Cut::Stopped);
        if let Some(child) = self.child.take() {
            let _ = child.finish(self.folder);
        }
    }
}
