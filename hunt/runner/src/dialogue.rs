//! An interactive problem: the program and the interactor, each reading what the other prints.

use crate::{Dialogue, Error, Job, Mode, Program, Stop, process};

/// Runs `program` against `interactor`, each in a fresh process, or the program under the sanitizers.
///
/// The arguments and files of `job` are the interactor's, and its `time` is the program's. Its
/// `input` goes to neither.
pub fn dialogue(
    program: &Program,
    mode: Mode,
    interactor: &Program,
    job: &Job,
    stop: &Stop,
) -> Result<Dialogue, Error> {
    let own_job = Job { time: job.time, ..Job::new(b"") };
    let interactor_job = Job { input: b"", time: None, ..*job };
    let (mode, launch) = program.fresh_launch(mode, stop);
    program.with_slot(|own| {
        interactor.with_slot(|other| {
            own.folder.lay_out(b"", &[])?;
            other.folder.lay_out(b"", job.files)?;
            let mut dialogue = process::converse(
                process::Speaker { launch, folder: &own.folder, job: &own_job },
                process::Speaker {
                    launch: interactor.fresh_launch(Mode::Fresh, stop).1,
                    folder: &other.folder,
                    job: &interactor_job,
                },
                stop,
            )?;
            dialogue.program.mode = mode;
            dialogue.interactor.collected = job.collect.and_then(|name| other.folder.read(name));
            Ok(dialogue)
        })
    })
}
