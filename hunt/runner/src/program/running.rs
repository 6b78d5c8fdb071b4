//! Runs a program in the mode that was asked for, from any number of threads.

use std::{
    fs, io,
    sync::{PoisonError, atomic::Ordering::Relaxed},
};

use super::{Program, audit};
use crate::{
    Cut, Ending, Error, Job, Mode, Run, Stop,
    process::{self, Launch, RunFolder, Worker},
};

/// Whether a program can run under the sanitizers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sanitizers {
    /// It cannot, or they were not asked for.
    None,
    /// A run in [`Mode::Sanitized`] would wait for the build.
    Building,
    /// They are built.
    Ready,
}

/// What one thread needs to run a program.
pub(super) struct Slot {
    worker: Option<Worker>,
    folder: RunFolder,
}

impl Program {
    /// Runs one job. An error is never the doing of a program that has started.
    pub fn run(&self, mode: Mode, job: &Job, stop: &Stop) -> Result<Run, Error> {
        let idle = self.idle.lock().unwrap_or_else(PoisonError::into_inner).pop();
        let mut slot = idle.unwrap_or_else(|| Slot { worker: None, folder: self.new_run_folder() });
        let run = match mode {
            Mode::Quick => self.run_quick(&mut slot, job, stop),
            Mode::Fresh => self.run_process(&self.launches.fresh, &slot, job, stop),
            Mode::Sanitized => self.run_sanitized(&slot, job, stop),
        };
        self.idle.lock().unwrap_or_else(PoisonError::into_inner).push(slot);
        Ok(run?)
    }

    /// Drops the program to a slower mode, on all threads: a fresh process did something else.
    pub fn distrust_quick(&self) {
        self.is_distrusted.store(true, Relaxed);
    }

    /// Whether a run in [`Mode::Sanitized`] can be had, and at once.
    pub fn sanitizers(&self) -> Sanitizers {
        let Some(build) = &self.launches.sanitized else { return Sanitizers::None };
        match build.get() {
            None => Sanitizers::Building,
            Some(Ok(_)) => Sanitizers::Ready,
            Some(Err(_)) => Sanitizers::None,
        }
    }

    fn run_sanitized(&self, slot: &Slot, job: &Job, stop: &Stop) -> io::Result<Run> {
        match self.launches.sanitized.as_ref().and_then(|build| build.wait(stop)) {
            Some(Ok(launch)) => {
                Ok(Run { mode: Mode::Sanitized, ..self.run_process(launch, slot, job, stop)? })
            }
            _ => self.run_process(&self.launches.fresh, slot, job, stop),
        }
    }

    fn run_quick(&self, slot: &mut Slot, job: &Job, stop: &Stop) -> io::Result<Run> {
        let Some(quick) = self.run_unaudited(slot, job, stop)? else {
            return self.run_process(&self.launches.fresh, slot, job, stop);
        };
        if quick.ending == Ending::Cut(Cut::Stopped) {
            return Ok(quick);
        }
        let is_doubtful = audit::is_doubtful(&quick, job, self.limits);
        if !is_doubtful && !self.audit.draws(&quick) {
            return Ok(quick);
        }
        let fresh = self.run_process(&self.launches.fresh, slot, job, stop)?;
        if !is_doubtful {
            self.audit.charge(&fresh);
        }
        if audit::agree(&quick, &fresh) {
            return Ok(Run { time: quick.time, ..fresh });
        }
        // A fresh process may need more of a short slice, only to start.
        if audit::is_out_of_slice(&fresh, job, self.limits) && !is_doubtful {
            return Ok(quick);
        }
        if fresh.ending != Ending::Cut(Cut::Stopped) {
            self.distrust_quick();
        }
        Ok(fresh)
    }

    /// `None` if there is no quick way, or it broke down.
    fn run_unaudited(&self, slot: &mut Slot, job: &Job, stop: &Stop) -> io::Result<Option<Run>> {
        let worker = slot.worker.take();
        if self.is_distrusted.load(Relaxed) {
            return Ok(None);
        }
        let run = match (&self.launches.worker, &self.launches.quick) {
            (Some(launch), _) => {
                let job = self.lay_out(&slot.folder, job)?;
                let worker = worker.map_or_else(|| Worker::start(launch, &slot.folder), Ok);
                match worker.and_then(|mut worker| Ok((worker.run(&job, stop)?, worker))) {
                    Ok((run, worker)) => {
                        slot.worker = (!worker.was_killed()).then_some(worker);
                        self.gather(&slot.folder, &job, run)?
                    }
                    Err(_) => {
                        if !stop() {
                            self.distrust_quick();
                        }
                        return Ok(None);
                    }
                }
            }
            (None, Some(launch)) => self.run_process(launch, slot, job, stop)?,
            (None, None) => return Ok(None),
        };
        Ok(Some(Run { mode: Mode::Quick, ..run }))
    }

    fn run_process(&self, launch: &Launch, slot: &Slot, job: &Job, stop: &Stop) -> io::Result<Run> {
        let job = self.lay_out(&slot.folder, job)?;
        self.gather(&slot.folder, &job, process::run(launch, &slot.folder, &job, stop)?)
    }

    fn lay_out<'a>(&self, folder: &RunFolder, job: &Job<'a>) -> io::Result<Job<'a>> {
        let file = self.judge.input_file.as_deref();
        self.clean(folder, if file.is_some() { b"" } else { job.input })?;
        for (name, content) in job.files.iter().chain(&file.map(|name| (name, job.input))) {
            fs::write(folder.work().join(name), content)?;
        }
        Ok(*job)
    }

    fn gather(&self, folder: &RunFolder, job: &Job, mut run: Run) -> io::Result<Run> {
        folder.check_room()?;
        self.start.after_run(folder, &run)?;
        if let Some(name) = &self.judge.output_file {
            run.output = fs::read(folder.work().join(name)).unwrap_or_default().into();
        }
        run.collected = job.collect.and_then(|name| fs::read(folder.work().join(name)).ok());
        Ok(run)
    }
}
