//! Tells a program that never started from one that crashed. The first is no finding.

use std::{
    ffi::OsString,
    path::Path,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
};

use crate::{Ending, Error, Run};

/// Looks at each fresh run until one has shown that the program starts.
#[derive(Debug, Default)]
pub struct StartCheck {
    /// The words of a command that could name a script, a module or a class, and name no file.
    unknown_names: Vec<String>,
    has_started: AtomicBool,
}

impl StartCheck {
    pub fn of_command(arguments: &[OsString]) -> Self {
        let unknown_names = (arguments.iter().filter(|word| !Path::new(word).is_file()))
            .map(|word| word.to_string_lossy().into_owned())
            .filter(|word| word.contains(char::is_alphabetic) && !word.starts_with('-'))
            .collect();
        Self { unknown_names, has_started: AtomicBool::new(false) }
    }

    pub fn inspect(&self, run: &Run) -> Result<(), Error> {
        let Ending::Exit(code) = run.ending else { return Ok(()) };
        let complained = match code {
            0 => false,
            // A shell or the dynamic loader could not find or run it.
            126 | 127 => !run.stderr.is_empty(),
            // `python3 nosuch.py`, `java NoSuch` and the rest each word it in their own way.
            _ => self.unknown_names.iter().any(|name| run.stderr.contains(name)),
        };
        if complained && !run.has_read_input && !self.has_started.load(Relaxed) {
            let message = format!("the program could not be started\n{}", run.stderr.trim_end());
            return Err(Error::Build(message));
        }
        self.has_started.store(true, Relaxed);
        Ok(())
    }
}
