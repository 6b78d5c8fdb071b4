//! Rust.

use super::{
    Launches,
    build::{self, Build},
    cache::Key,
};
use crate::{Error, process::Launch};

const FLAGS: [&str; 2] = ["-Copt-level=2", "-Awarnings"];
const EDITION: &str = "--edition=2021";

pub fn build(build: &mut Build) -> Result<Launches, Error> {
    let mut text = build.code.text.clone();
    if let Some(caller) = build.caller {
        let mut caller = caller.text.to_owned();
        if build.code.has(r"\bfn\s+solution\s*\([^:]*:\s*&") {
            caller = caller.replace("solution(argument)", "solution(&mut { argument })");
        }
        text = build.code.with_prefix(r"\bmain\s*\(", "own_") + "\n" + &caller;
    }
    let source = build.stage("submission.rs", &text)?;
    let executable = build.folder.join("plain");

    // A cached build outlives this folder, so the folder's name must not be in its messages.
    let remap = format!("--remap-path-prefix={}=", build.folder.display());
    let mut rustc = build.compiler().args(FLAGS).arg(remap);
    // rustc refuses a flag that is given twice.
    if !build.has_flag("--edition") {
        rustc = rustc.arg(EDITION);
    }
    let rustc = rustc.args(&build.options.flags).arg(source).arg("-o").arg(&executable);
    let describe = |key: &mut Key| {
        key.add(FLAGS.concat()).add(EDITION);
        !build.code.has(r"\b(include\w*|\w*env)\s*!|#\s*\[\s*path\b")
    };
    let version = build.version("--version")?;
    build.cached(&executable, version.as_deref(), describe, || build.run(&rustc).map(drop))?;
    Ok(Launch::new(executable, build::caps(build.limits)).into())
}
