//! Runs a built program on one input after another. Each thread has a runner of its own.

use std::{
    fs, io,
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{
    process::{self, Job, Launch, Run, RunFolder, Stop, Worker},
    program::Program,
};
use crate::{
    Error, Mode,
    limits::{MAX_INPUT, MIB},
};

/// An output that outlives its run. Dropping it removes the file.
#[derive(Debug)]
pub struct KeptFile {
    path: PathBuf,
    /// The file lies in its folder.
    _program: Arc<Program>,
}

impl KeptFile {
    pub fn path(&self) -> &Path {
        &self.path
    }
}

impl Drop for KeptFile {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}

pub struct Runner {
    /// It ends before `program` does, whose folder it runs in.
    worker: Option<Worker>,
    program: Arc<Program>,
    folder: RunFolder,
    /// How many more times the quick way may fail to stand in for a fresh process.
    trust: u32,
}

impl Runner {
    pub fn new(program: Arc<Program>) -> io::Result<Self> {
        let folder = program.new_run_folder();
        folder.reset(b"")?;
        Ok(Self { worker: None, program, folder, trust: 3 })
    }

    /// `mode`, or [`Mode::Fresh`] where that is what it comes to.
    pub fn actual(&self, mode: Mode) -> Mode {
        let launches = &self.program.launches;
        let has_quick = self.trust > 0 && (launches.worker.is_some() || launches.quick.is_some());
        if mode == Mode::Quick && !has_quick { Mode::Fresh } else { mode }
    }

    /// Runs one job, in a clean folder. An error is never the doing of a program that has started:
    /// it is the machine's trouble or ours, and `?` turns it into the [`Error`] that says which.
    pub fn run(&mut self, mode: Mode, job: &Job, stop: &Stop) -> io::Result<Run> {
        if job.input.len() as u64 > MAX_INPUT {
            let message = format!("an input is over the limit of {} MiB", MAX_INPUT / MIB);
            return Err(io::Error::other(Error::Request(message)));
        }
        let program = self.program.clone();
        let mut mode = self.actual(mode);
        // A run is repeated if the worker broke down, or the program wrote to a file that we took
        // for its input. Each repeat does without that worker or that file, so the loop ends.
        loop {
            let laid_out = program.before_run(&self.folder, job.input)?;
            let run = match &program.launches.worker {
                Some(launch) if mode == Mode::Quick => self.run_in_worker(launch, job, stop),
                _ => Some(process::run(self.launch(mode, stop), &self.folder, job, stop)?),
            };
            let Some(run) = run else {
                mode = Mode::Fresh;
                continue;
            };
            if program.after_run(&self.folder, job.input, &laid_out, &run)? {
                return Ok(run);
            }
        }
    }

    /// The file that holds the whole output of the last run, until the next one.
    pub fn stdout_path(&self) -> PathBuf {
        self.folder.stdout()
    }

    /// Moves that file out of the next run's way.
    pub fn keep_stdout(&self) -> io::Result<KeptFile> {
        let path = self.program.new_file_name();
        fs::rename(self.stdout_path(), &path)?;
        Ok(KeptFile { path, _program: self.program.clone() })
    }

    /// The file that holds a run's input.
    pub fn stdin_path(&self) -> PathBuf {
        self.folder.stdin()
    }

    /// The program's current folder, which is emptied before each run.
    pub fn work_folder(&self) -> PathBuf {
        self.folder.work()
    }

    /// Notes that the quick way and a fresh process disagreed. A worker is started anew, and
    /// after a few such times every case gets a fresh process.
    pub fn doubt_quick(&mut self) {
        self.trust = self.trust.saturating_sub(1);
        self.worker = None;
    }

    fn launch(&self, mode: Mode, stop: &Stop) -> &Launch {
        let launches = &self.program.launches;
        let special = match mode {
            Mode::Quick => launches.quick.as_ref(),
            Mode::Fresh => None,
            Mode::Sanitized => {
                launches.sanitized.as_ref().and_then(|it| it.wait(stop)?.as_ref().ok())
            }
        };
        special.unwrap_or(&launches.fresh)
    }

    /// `None` if the worker broke down.
    fn run_in_worker(&mut self, launch: &Launch, job: &Job, stop: &Stop) -> Option<Run> {
        let worker = match self.worker.take() {
            Some(worker) => Ok(worker),
            None => Worker::start(launch, &self.folder),
        };
        match worker.and_then(|mut worker| Ok((worker.run(job, stop)?, worker))) {
            Ok((run, worker)) => {
                if !worker.was_killed() {
                    self.worker = Some(worker);
                }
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
