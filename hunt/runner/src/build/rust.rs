//! Rust.

use std::{ffi::OsString, path::Path};

use super::{Build, Launches, cache::Key, native};
use crate::{
    Error,
    process::{Launch, find_executable},
};

const FLAGS: [&str; 2] = ["-Copt-level=2", "-Awarnings"];

/// Judges offer both editions, and each refuses some code that the other accepts.
const EDITIONS: [&str; 2] = ["--edition=2021", "--edition=2024"];

pub fn build(build: &mut Build) -> Result<Launches, Error> {
    let text = build.code.text.clone();
    build.stage("submission.rs", &text)?;
    build.ask_version("--version")?;
    let executable = build.folder.join("plain");
    let extend_key = |key: &mut Key| {
        key.add(FLAGS.concat()).add(native::WORKER);
        !build.code.has(r"\b(include\w*|\w*env)\s*!|#\s*\[\s*path\b")
    };
    build.cached(&executable, extend_key, || compile(build, &executable))?;
    Ok(native::launches(build, Launch::new(executable, build.caps()), false))
}

/// Tries each edition in turn. If none builds, the error is that of the first.
fn compile(build: &Build, executable: &Path) -> Result<(), Error> {
    // A cached build outlives this folder, so the folder's name must not be in its messages.
    let remap = format!("--remap-path-prefix={}=", build.folder.display());
    let mut rustc = build.compiler().args(FLAGS).arg(remap).args(&build.options.flags);
    // rustc links with `cc`, so `cc` is installed, and can build the worker for the same machine.
    if let Some(cc) = find_executable("cc".as_ref()).filter(|_| !build.has_flag("--target"))
        && let Some(worker) = native::worker_object(build, &cc, "worker")?
    {
        let mut link = OsString::from("-Clink-arg=");
        link.push(worker);
        rustc = rustc.arg(link);
    }
    let rustc = rustc.arg(&build.copy).arg("-o").arg(executable);
    // rustc refuses a flag that is given twice.
    if build.has_flag("--edition") {
        return build.run(&rustc).map(drop);
    }
    match build.run(&rustc.clone().arg(EDITIONS[0])) {
        Err(first @ Error::Build(_)) => match build.run(&rustc.arg(EDITIONS[1])) {
            Err(Error::Build(_)) => Err(first),
            built => built.map(drop),
        },
        built => built.map(drop),
    }
}
