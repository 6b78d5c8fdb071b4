//! Runs a program in the mode that was asked for, from any number of threads.

use std::{
    io,
    sync::{PoisonError, atomic::Ordering::Relaxed},
    time::{Duration, Instant},
};

use super::{Program, audit, audit::Trust};
use crate::{
    Cut, Ending, Error, Job, Mode, Role, Run, Stop,
    build::{Launches, Quick},
    limits::MIB,
    process::{self, Launch, RunFolder, Worker},
};

/// A [`Quick::RenewedWorker`] is replaced once it has lived this many times its time to start.
const RENEWAL: u32 = 50;

/// Whether a program can run under the sanitizers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sanitizers {
    /// The language has no sanitizers, their build failed, or the user turned them off.
    None,
    /// A run in [`Mode::Sanitized`] would wait for the build.
    Building,
    /// The sanitizer build is done, and has been seen to start.
    Ready,
}

/// What one thread needs to run a program.
pub(crate) struct Slot {
    plain: Option<Serving>,
    sanitized: Option<Serving>,
    pub folder: RunFolder,
}

/// A worker, and when it is to be replaced.
struct Serving {
    worker: Worker,
    /// The index of its launch in `Launches::quick`.
    level: usize,
    /// The worker is replaced once the program has had this many quick runs, or at this time.
    until: Option<(u64, Instant)>,
}

/// The plain build or the sanitizer build, with all that one thread needs to run it.
struct Runs<'a> {
    program: &'a Program,
    launches: &'a Launches,
    trust: &'a Trust,
    serving: &'a mut Option<Serving>,
    folder: &'a mut RunFolder,
    job: &'a Job<'a>,
    stop: &'a Stop,
}

impl Program {
    /// Runs one job. An error is never the doing of a program that has started.
    pub fn run(&self, mode: Mode, job: &Job, stop: &Stop) -> Result<Run, Error> {
        let sanitized = self.sanitized_launches(mode, stop);
        self.with_slot(|slot| {
            let (launches, trust, serving) = match sanitized {
                Some(launches) => (launches, &self.sanitized_trust, &mut slot.sanitized),
                None => (&self.launches, &self.trust, &mut slot.plain),
            };
            let folder = &mut slot.folder;
            let mut runs = Runs { program: self, launches, trust, serving, folder, job, stop };
            let run = match mode {
                Mode::Quick => runs.audited()?,
                _ if sanitized.is_some() => Run { mode, ..runs.audited()? },
                _ => runs.process(&launches.fresh)?,
            };
            // Drop a large input now, or it would stay in memory until this slot's next run.
            if job.input.len() as u64 > MIB {
                folder.lay_out(b"", &[])?;
            }
            Ok(run)
        })
    }

    /// Drops the program to a slower mode, on all threads. Call it when a fresh process has
    /// disagreed with a quick run.
    pub fn distrust_quick(&self) {
        self.trust.drop_from(self.trust.level());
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

    /// How to start a fresh process for `mode`, and the mode that the run will really have.
    pub(crate) fn fresh_launch(&self, mode: Mode, stop: &Stop) -> (Mode, &Launch) {
        match self.sanitized_launches(mode, stop) {
            Some(launches) => (Mode::Sanitized, &launches.fresh),
            None => (Mode::Fresh, &self.launches.fresh),
        }
    }

    /// Waits for the sanitizer build, if `mode` needs it.
    fn sanitized_launches(&self, mode: Mode, stop: &Stop) -> Option<&Launches> {
        let build = self.launches.sanitized.as_ref().filter(|_| mode == Mode::Sanitized)?;
        build.wait(stop)?.as_ref().ok()
    }

    /// Lends `action` a slot that no other thread has.
    pub(crate) fn with_slot<T>(
        &self,
        action: impl FnOnce(&mut Slot) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let idle = self.idle.lock().unwrap_or_else(PoisonError::into_inner).pop();
        let mut slot = match idle {
            Some(slot) => slot,
            None => {
                let path =
                    self.folder.path().join(format!("run-{}", self.slots.fetch_add(1, Relaxed)));
                let folder = RunFolder::new(path, self.launches.script.clone())?;
                Slot { plain: None, sanitized: None, folder }
            }
        };
        // After an error its streams may hold anything, so the slot is dropped.
        let result = action(&mut slot)?;
        self.idle.lock().unwrap_or_else(PoisonError::into_inner).push(slot);
        Ok(result)
    }
}

impl Runs<'_> {
    /// A quick run, which a fresh process repeats if the [`audit`] asks for that.
    fn audited(&mut self) -> Result<Run, Error> {
        let job = self.job;
        let limits = self.program.limits;
        let level = self.trust.level();
        let Some(quick) = self.quick(level)? else { return self.process(&self.launches.fresh) };
        if quick.ending == Ending::Cut(Cut::Stopped) {
            return Ok(quick);
        }
        let is_drawn = self.trust.draws(&quick);
        let is_doubtful = audit::is_doubtful(&quick, job, limits);
        if !is_drawn && !is_doubtful {
            return Ok(quick);
        }
        let fresh = self.process(&self.launches.fresh)?;
        if !is_doubtful {
            self.trust.charge(&fresh);
        }
        if audit::agree(&quick, &fresh) {
            return Ok(Run { time: quick.time, ..fresh });
        }
        // The start of a fresh process may by itself overrun a job's short time limit.
        if audit::is_out_of_slice(&fresh, job, limits) && !is_doubtful {
            return Ok(quick);
        }
        // A worker has less stack than a fresh process on purpose, so an overflow is not its fault.
        if fresh.ending != Ending::Cut(Cut::Stopped) && !quick.ran_out_of_room() {
            self.trust.drop_from(level);
        }
        Ok(fresh)
    }

    /// Runs the job in the quick mode `level`. `None` if there is no such mode, or its worker failed.
    fn quick(&mut self, level: usize) -> Result<Option<Run>, Error> {
        let serving = self.serving.take().filter(|serving| self.can_use(serving, level));
        let (launch, is_renewed) = match self.launches.quick.get(level) {
            None => return Ok(None),
            Some(Quick::Process(launch)) => {
                return Ok(Some(Run { mode: Mode::Quick, ..self.process(launch)? }));
            }
            Some(Quick::Worker(launch)) => (launch, false),
            Some(Quick::RenewedWorker(launch)) => (launch, true),
        };
        self.lay_out()?;
        let serving = serving.map_or_else(|| self.start_worker(launch, level, is_renewed), Ok);
        match serving.and_then(|mut it| Ok((it.worker.run(self.job, self.stop)?, it))) {
            Ok((run, serving)) => {
                *self.serving = Some(serving);
                Ok(Some(self.with_files(Run { mode: Mode::Quick, ..run })))
            }
            Err(_) => {
                self.folder.forget_output()?;
                // A worker that was called off while it started is not at fault.
                if !(self.stop)() {
                    self.trust.drop_from(level);
                }
                Ok(None)
            }
        }
    }

    fn can_use(&self, serving: &Serving, level: usize) -> bool {
        let is_due = |(runs, time)| self.trust.runs() >= runs || Instant::now() >= time;
        serving.level == level
            && serving.worker.can_run(self.job)
            && !serving.until.is_some_and(is_due)
    }

    fn start_worker(&self, launch: &Launch, level: usize, is_renewed: bool) -> io::Result<Serving> {
        let began = Instant::now();
        let worker = Worker::start(launch, self.folder, self.job, self.stop)?;
        // The limit on runs starts low, so that even a short hunt uses several workers.
        let lifetime: Duration = began.elapsed() * RENEWAL;
        let until = is_renewed.then(|| (4 * (self.trust.runs() + 1), Instant::now() + lifetime));
        Ok(Serving { worker, level, until })
    }

    fn process(&mut self, launch: &Launch) -> Result<Run, Error> {
        self.lay_out()?;
        let run = process::run(launch, self.folder, self.job, self.stop)?;
        self.folder.check_room()?;
        self.program.start.inspect(&run)?;
        Ok(self.with_files(run))
    }

    /// Puts the job's input and files in place. Where the judge demands an input file, a solution
    /// gets only that file, and a problem's own programs get standard input as well.
    fn lay_out(&mut self) -> io::Result<()> {
        let judge = &self.program.judge;
        let Some(name) = &judge.input_file else {
            return self.folder.lay_out(self.job.input, self.job.files);
        };
        let stdin = if judge.role == Role::Solution { b"" } else { self.job.input };
        self.folder.lay_out(stdin, &[self.job.files, &[(name, self.job.input)]].concat())
    }

    fn with_files(&self, mut run: Run) -> Run {
        let judge = &self.program.judge;
        match judge.output_file.as_ref().map(|name| self.folder.read(name)) {
            Some(Some(written)) => run.output = written.into(),
            Some(None) if judge.role == Role::Solution => run.output = Default::default(),
            _ => {}
        }
        run.collected = self.job.collect.and_then(|name| self.folder.read(name));
        run
    }
}
