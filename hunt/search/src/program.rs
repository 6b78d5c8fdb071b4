//! A program that answers inputs, whether it reads them or is a function that is called with them.

use std::{ops::Deref, path::Path, sync::Arc};

use gridproof_driver::{LineMap, drive, split_output};
use gridproof_spec::Interface;

use crate::{
    BuildOptions, Error, Target,
    run::{self, Job, Judge, Mode, Run, Stop, is_c_built_as_cpp, language_of, read_source},
};

const ERROR_IN_DRIVER: &str = "\n`driver` is the code that calls your function. An error there comes \
    from a bracket that is never closed, a method that is not public, or a type that cannot be passed.";

/// A built program. A function is wrapped in a driver, whose output and line numbers are hidden
/// from the results and the messages.
pub(crate) struct Program {
    built: Arc<run::Program>,
    driver: Option<Driver>,
}

struct Driver {
    /// The source's name in messages.
    name: String,
    lines: LineMap,
}

impl Program {
    /// Builds a whole program.
    pub fn build(
        target: &Target,
        judge: &Judge,
        options: &BuildOptions,
        stop: &Stop,
    ) -> Result<Arc<Self>, Error> {
        let built = run::Program::build(target, judge, options, stop)?;
        Ok(Arc::new(Self { built, driver: None }))
    }

    /// Builds a source with a driver that calls it as `interface` says. A source that is a whole
    /// program, and lacks the function, is built as it is.
    ///
    /// If the source cannot be called, the text from `advice` is appended to the error.
    pub fn build_function(
        target: &Target,
        interface: &Interface,
        advice: impl Fn(&gridproof_driver::Error) -> String,
        judge: &Judge,
        options: &BuildOptions,
        stop: &Stop,
    ) -> Result<Arc<Self>, Error> {
        let Some((path, source)) = source_of(target)? else {
            return Self::build(target, judge, options, stop);
        };
        let name = path.display().to_string();
        let is_cpp = is_c_built_as_cpp(path, options.compiler.as_deref());
        let typed = if is_cpp { path.with_extension("cpp") } else { path.into() };
        let driven = drive(&typed, &source, interface)
            .map_err(|error| Error::Build(format!("{name}: {}{}", error.cause, advice(&error))))?;
        let Some(driven) = driven else { return Self::build(target, judge, options, stop) };

        let target = Target::Text { path: path.into(), text: driven.text };
        let lines = driven.lines;
        let mut options = options.clone();
        options.flags.splice(0..0, driven.flags.iter().map(Into::into));
        match run::Program::build(&target, judge, &options, stop) {
            Ok(built) => Ok(Arc::new(Self { built, driver: Some(Driver { name, lines }) })),
            Err(Error::Build(message)) => {
                let message = lines.renumber(&message, &name);
                let hint = if message.contains("\ndriver:") { ERROR_IN_DRIVER } else { "" };
                Err(Error::Build(message + hint))
            }
            Err(error) => Err(error),
        }
    }

    /// Runs one job. A function's output is its answer alone, and what it printed is `collected`.
    pub fn run(&self, mode: Mode, job: &Job, stop: &Stop) -> Result<Run, Error> {
        let mut run = self.built.run(mode, job, stop)?;
        if self.driver.is_some() {
            let output = split_output(&String::from_utf8_lossy(&run.output));
            let answer = output.answer.map(|answer| answer + "\n").unwrap_or_default();
            run.output = answer.into_bytes().into();
            run.collected = Some(output.printed.into_bytes());
        }
        Ok(run)
    }

    /// What a function printed in that run, or the two ends of it.
    pub fn printed(&self, run: &Run) -> String {
        let printed = self.driver.as_ref().and(run.collected.clone());
        run::Output::from(printed.unwrap_or_default()).excerpt()
    }

    /// `message` with the name and the line numbers of the user's file.
    pub fn in_users_terms(&self, message: &str) -> String {
        let message = self.built.in_users_terms(message);
        match &self.driver {
            Some(driver) => driver.lines.renumber(&message, &driver.name),
            None => message,
        }
    }
}

impl Deref for Program {
    type Target = run::Program;

    fn deref(&self) -> &run::Program {
        &self.built
    }
}

/// The target's path and source text, or `None` for a command or a file in no known language.
pub(crate) fn source_of(target: &Target) -> Result<Option<(&Path, String)>, Error> {
    Ok(match target {
        Target::Source(path) if language_of(path).is_some() => Some((path, read_source(path)?)),
        Target::Text { path, text } => Some((path, text.clone())),
        Target::Source(_) | Target::Command(_) => None,
    })
}
