//! The reference: the program whose answers are taken as right.

use std::{
    path::{Path, PathBuf},
    sync::OnceLock,
    time::Duration,
};

use super::{Output, Part, Setup};
use crate::{
    Error,
    run::{Cut, Ending, Job, Mode, Role, Run, Stop, is_built_here},
};

/// What the reference made of an input.
pub(crate) enum Answered {
    Output(Output),
    /// It needs more than the slice of time that it was given.
    Overran,
    /// It needs more time or memory than a reference gets.
    OverLimit,
}

/// The first of several programs that can be built here.
pub(crate) struct Reference {
    candidates: Vec<Part>,
    chosen: OnceLock<usize>,
}

impl Reference {
    pub fn new(paths: &[PathBuf], setup: &Setup) -> Self {
        let part = |path: &PathBuf| Part::new("reference", path, Role::Reference, setup);
        Self { candidates: paths.iter().map(part).collect(), chosen: OnceLock::new() }
    }

    /// Builds it, and says which one it is.
    pub fn build(&self) -> Result<&Path, Error> {
        self.part().map(Part::path)
    }

    /// `slice` lowers the limit on its time. A crash is an [`Error::Broken`].
    pub fn answer(
        &self,
        input: &str,
        slice: Option<Duration>,
        stop: &Stop,
    ) -> Result<Answered, Error> {
        let part = self.part()?;
        let limit = part.program()?.limits.time;
        let job = Job { time: slice.filter(|&slice| slice < limit), ..Job::new(input.as_bytes()) };
        match part.run(Mode::Quick, &job, stop)? {
            Run { ending: Ending::Cut(Cut::Time | Cut::Idle), .. } if job.time.is_some() => {
                Ok(Answered::Overran)
            }
            run => conclude(part, run),
        }
    }

    /// As [`Self::answer`], from a fresh process, with the processor time that it took. A finding
    /// must rest on this one.
    pub fn fresh_answer(&self, input: &str, stop: &Stop) -> Result<(Answered, Duration), Error> {
        let part = self.part()?;
        let run = part.run(Mode::Fresh, &Job::new(input.as_bytes()), stop)?;
        let time = run.time;
        Ok((conclude(part, run)?, time))
    }

    /// A warning if it has read a file that was taken for its input, and may be a table of its own.
    pub fn file_note(&self) -> Result<Option<String>, Error> {
        let part = self.part()?;
        let Some(file) = part.program()?.input_file_read() else { return Ok(None) };
        Ok(Some(format!(
            "the reference {} reads {}, and finds the input there. It runs in a clean folder, so \
             any other data must be in its source",
            part.path().display(),
            file.display()
        )))
    }

    /// If none builds, the error is that of the first in a language that we know.
    fn part(&self) -> Result<&Part, Error> {
        if let Some(&chosen) = self.chosen.get() {
            return Ok(&self.candidates[chosen]);
        }
        let mut errors = Vec::new();
        for (index, part) in self.candidates.iter().enumerate() {
            match part.program() {
                Ok(_) => return Ok(&self.candidates[*self.chosen.get_or_init(|| index)]),
                Err(error @ Error::Build(_)) => errors.push((!is_built_here(part.path()), error)),
                Err(error) => return Err(error),
            }
        }
        let first = errors.into_iter().min_by_key(|(is_foreign, _)| *is_foreign);
        Err(first.map_or(Error::Request("there is no reference".into()), |(_, error)| error))
    }
}

fn conclude(part: &Part, run: Run) -> Result<Answered, Error> {
    match run.ending {
        Ending::Exit(0) => Ok(Answered::Output(Output::kept(&run.output, run.output.excerpt())?)),
        // A right program would pass our limit on output too, and be blamed for it.
        Ending::Cut(Cut::Output) => Err(part.failed(&run, "")),
        Ending::Cut(_) => Ok(Answered::OverLimit),
        _ if run.was_refused_memory() => Ok(Answered::OverLimit),
        _ => Err(part.failed(&run, "")),
    }
}
