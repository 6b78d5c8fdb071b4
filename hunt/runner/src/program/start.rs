//! Tells a program that never started from one that crashed. The first is no finding.

use std::{
    ffi::OsString,
    io,
    path::Path,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
};

use super::access;
use crate::{
    Error,
    process::{Ending, Run, RunFolder},
};

/// Looks at each run until one has shown that the program starts.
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

    pub fn before_run(&self, folder: &RunFolder) -> io::Result<()> {
        if self.has_started.load(Relaxed) { Ok(()) } else { access::mark_unread(&folder.stdin()) }
    }

    /// The error holds an [`Error::Build`].
    pub fn after_run(&self, folder: &RunFolder, run: &Run) -> io::Result<()> {
        let Ending::Exit(code) = run.ending else { return Ok(()) };
        if self.has_started.load(Relaxed) {
            return Ok(());
        }
        let complained = match code {
            0 => false,
            // A shell or the dynamic loader could not find or run it.
            126 | 127 => !run.stderr.is_empty(),
            // `python3 nosuch.py`, `java NoSuch` and the rest each word it in their own way.
            _ => self.unknown_names.iter().any(|name| run.stderr.contains(name)),
        };
        if complained && access::was_read(&folder.stdin()) != Some(true) {
            let message = format!("the program could not be started\n{}", run.stderr.trim_end());
            return Err(io::Error::other(Error::Build(message)));
        }
        self.has_started.store(true, Relaxed);
        Ok(())
    }
}
