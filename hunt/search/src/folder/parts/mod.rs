//! A problem's own programs: its reference, generators, map, validator, checker and interactor.
//!
//! Each is built when it is first needed, and may be called from many threads at once. One that
//! does not build is an [`Error::Build`], and one that misbehaves an [`Error::Broken`]. Neither is
//! ever the fault of the program under test.

mod build;
mod checker;
mod inputs;
mod interactor;
mod part;
mod reference;
mod ruling;
mod setup;
#[cfg(test)]
mod tests;

use std::{panic, thread};

use crate::{Error, search::all_cores};
pub(crate) use build::build_program;
pub(crate) use checker::Checker;
pub(crate) use inputs::{Generator, Map, Validator};
pub(crate) use interactor::Interactor;
pub(crate) use part::Part;
pub(crate) use reference::Reference;
pub(crate) use setup::Setup;

/// Builds the reference and the generators in parallel. If several fail, the error is the first
/// one's, in the order of the arguments.
pub(crate) fn build_all(
    reference: Option<&Reference>,
    generators: &[&Generator],
) -> Result<(), Error> {
    let cores = all_cores().get();
    thread::scope(|scope| {
        let mut threads = Vec::new();
        if let Some(reference) = reference {
            threads.push(scope.spawn(|| reference.build()));
        }
        for share in generators.chunks(generators.len().div_ceil(cores).max(1)) {
            threads.push(scope.spawn(|| share.iter().try_for_each(|generator| generator.build())));
        }
        threads
            .into_iter()
            .try_for_each(|it| it.join().unwrap_or_else(|it| panic::resume_unwind(it)))
    })
}
