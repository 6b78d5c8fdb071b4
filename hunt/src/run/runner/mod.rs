//! Runs a built program on one input after another. Each thread has a runner of its own.

use std::io;

use crate::{
    run::process::{self, Run, Stop, Streams, Worker},
    run::program::Program,
};

/// Which of a program's launches to use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mode {
    /// The fastest way that the language has: a warm worker, or flags for a quick start.
    Quick,
    /// A new process, started as a judge would. Only this can confirm a finding.
    Fresh,
    /// The sanitizer build, where there is one.
    Sanitized,
}

pub(crate) struct Runner<'a> {
    program: &'a Program,
    streams: Streams,
    worker: Option<Worker>,
    /// How many more times the quick way may fail to stand in for a fresh process.
    trust: u32,
}

impl<'a> Runner<'a> {
    pub fn new(program: &'a Program) -> io::Result<Self> {
        Ok(Self { program, streams: program.new_streams()?, worker: None, trust: 3 })
    }

    /// `mode`, or [`Mode::Fresh`] where that is what it comes to.
    pub fn actual(&self, mode: Mode) -> Mode {
        let launches = &self.program.launches;
        let has_quick = self.trust > 0 && (launches.worker.is_some() || launches.quick.is_some());
        if mode == Mode::Quick && !has_quick { Mode::Fresh } else { mode }
    }

    pub fn run(&mut self, mode: Mode, input: &str, stop: &Stop) -> io::Result<Run> {
        let launches = &self.program.launches;
        let quick = self.actual(mode) == Mode::Quick;
        let launch = match mode {
            Mode::Sanitized => launches.sanitized.as_ref(),
            _ => launches.quick.as_ref().filter(|_| quick),
        };
        if quick && let Some(run) = self.run_in_worker(input, stop) {
            return Ok(run);
        }
        process::run(launch.unwrap_or(&launches.fresh), &self.streams, input.as_bytes(), stop)
    }

    /// Notes that the quick way and a fresh process disagreed. A worker is started anew, and
    /// after a few such times every case gets a fresh process.
    pub fn doubt_quick(&mut self) {
        self.trust = self.trust.saturating_sub(1);
        self.worker = None;
    }

    fn run_in_worker(&mut self, input: &str, stop: &Stop) -> Option<Run> {
        let launch = self.program.launches.worker.as_ref()?;
        let worker = self.worker.take().map_or_else(|| Worker::start(launch, &self.streams), Ok);
        match worker.and_then(|mut worker| Ok((worker.run(input.as_bytes(), stop)?, worker))) {
            Ok((run, worker)) => {
                self.worker = Some(worker).filter(|worker| !worker.was_killed());
                return Some(run);
            }
            // A worker that was called off while it started is not at fault.
            Err(_) if stop() => {}
            Err(_) => self.doubt_quick(),
        }
        None
    }
}

#[cfg(test)]
mod tests;
