//! The reference: the program whose answers are taken as right.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::OnceLock,
    thread,
    time::Duration,
};

use super::{Part, Setup};
use crate::{
    Error,
    run::{Cut, Ending, Job, Mode, Role, Run, Sanitizers, Stop, is_program},
    search::{Answer, ReferenceResult, of_sanitized, quote_input, sanitizer_headline},
};

/// How many fresh runs must repeat the answer on which a finding rests. The shrinker seeks out the
/// inputs on which a flaky reference errs, so one run is too few.
const CONFIRMING_RUNS: usize = 10;
/// After this much processor time, no more of those runs start.
const CONFIRMING_TIME: Duration = Duration::from_secs(1);

pub(crate) struct Reference {
    part: Part,
    /// The first input that it answered, which is a sample or the tiniest of all.
    first_input: OnceLock<String>,
    /// The sanitizer's report on the first input on which the reference had undefined behaviour.
    unsoundness: OnceLock<String>,
}

impl Reference {
    /// The first of the programs whose language is known, if there is any program.
    pub fn among(paths: &[PathBuf], setup: &Setup) -> Option<Self> {
        let path = paths.iter().find(|path| is_program(path)).or(paths.first())?;
        Some(Self {
            part: Part::new("reference", path, Role::Reference, setup),
            first_input: OnceLock::new(),
            unsoundness: OnceLock::new(),
        })
    }

    pub fn path(&self) -> &Path {
        self.part.path()
    }

    pub fn build(&self) -> Result<(), Error> {
        self.part.program().map(drop)
    }

    /// Runs the reference on an input. `slice` lowers its time limit.
    pub fn answer(
        &self,
        input: &str,
        slice: Option<Duration>,
        stop: &Stop,
    ) -> Result<ReferenceResult, Error> {
        let limit = self.part.program()?.limits.time;
        let job = Job { time: slice.filter(|&slice| slice < limit), ..Job::new(input.as_bytes()) };
        let answered = self.answered(self.part.run(Mode::Quick, &job, stop)?)?;
        if matches!(answered, ReferenceResult::Answer(_)) {
            self.first_input.get_or_init(|| input.into());
        }
        Ok(answered)
    }

    /// Runs the reference again in several fresh processes, and calls `check` on each output.
    pub fn repeat(
        &self,
        input: &str,
        stop: &Stop,
        check: impl Fn(&[u8]) -> Result<(), Error>,
    ) -> Result<(), Error> {
        // A program that is seeded with `time(0)` gives one answer for as long as a second lasts.
        let source = fs::read(self.path()).unwrap_or_default();
        let source = String::from_utf8_lossy(&source);
        let may_read_clock = source.contains("time(") && source.contains("rand");
        let mut spent = Duration::ZERO;
        for _ in 0..CONFIRMING_RUNS {
            let run = self.part.run(Mode::Fresh, &Job::new(input.as_bytes()), stop)?;
            let Some(answer) = self.answered(run)?.answer() else { break };
            check(&answer.output)?;
            spent += answer.time;
            if spent > CONFIRMING_TIME {
                break;
            }
            if may_read_clock {
                thread::sleep(Duration::from_secs(1));
            }
        }
        Ok(())
    }

    /// Whether the reference's sanitizer build answers this input with no report. A report means
    /// that the input is too large for it. But if the first input that it answered gets a report
    /// too, the reference is broken, which is an error.
    pub fn is_sound_on(&self, input: &str, stop: &Stop) -> Result<bool, Error> {
        let Some(report) = self.sanitizer_report(input, stop)? else { return Ok(true) };
        let first = self.first_input.get().map_or(input, String::as_str);
        if let Some(report) = self.sanitizer_report(first, stop)? {
            return Err(self.part.broken(&format!(
                "has undefined behaviour, so its answers can blame no program: {report}\n\
                 To trust them all the same, add --no-sanitizers.{}",
                quote_input(first)
            )));
        }
        self.unsoundness.get_or_init(|| report);
        Ok(false)
    }

    pub fn unsoundness_note(&self) -> Option<String> {
        Some(format!(
            "where the two programs differed, the reference {} had undefined behaviour, so those \
             inputs were taken to be too large for it: {}",
            self.path().display(),
            self.unsoundness.get()?
        ))
    }

    fn sanitizer_report(&self, input: &str, stop: &Stop) -> Result<Option<String>, Error> {
        if self.part.program()?.sanitizers() == Sanitizers::None {
            return Ok(None);
        }
        let run = self.part.run(Mode::Sanitized, &Job::new(input.as_bytes()), stop)?;
        if of_sanitized(&run).is_none() {
            return Ok(None);
        }
        Ok(Some(self.part.excerpt(&sanitizer_headline(&run.stderr).unwrap_or(run.stderr))))
    }

    fn answered(&self, run: Run) -> Result<ReferenceResult, Error> {
        Ok(match run.ending {
            Ending::Exit(0) if !run.lost_a_thread() => {
                ReferenceResult::Answer(Answer { output: run.output, time: run.time })
            }
            // A right program would exceed the output limit too, and be blamed for it.
            Ending::Cut(Cut::Output) => return Err(self.part.failed(&run, "")),
            Ending::Cut(_) => ReferenceResult::TooLarge,
            _ if run.ran_out_of_room() => ReferenceResult::TooLarge,
            _ => ReferenceResult::Crashed(self.part.failed(&run, "").to_string()),
        })
    }
}
