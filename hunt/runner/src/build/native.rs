//! The worker that is linked into a compiled program: `embedded/worker.c`. A *worker* is one
//! process that serves many runs, by resetting its memory or by forking for each.

use std::path::{Path, PathBuf};

use super::{Build, Launches, Quick};
use crate::{
    Error,
    process::{Caps, Launch},
};

pub const WORKER: &str = include_str!("../../embedded/worker.c");

/// The worker's compiler flags. The stack protector would read memory that the worker is restoring,
/// and the fortified `longjmp` refuses to leave a signal's stack.
const FLAGS: &str = "-x c -c -w -O2 -fPIC -fno-stack-protector -U_FORTIFY_SOURCE";

/// The worker resets only the heap, so `malloc` must not use `mmap`. With a heap that starts out
/// large and never shrinks, a small case needs no new page. `rseq` is turned off, since the kernel
/// would write to its area in the memory that is reset.
const RESET_TUNABLES: &str = "glibc.malloc.mmap_max=0:glibc.malloc.top_pad=4194304:\
    glibc.malloc.trim_threshold=2147483647:glibc.pthread.rseq=0";

/// The worker as an object file with this name, if `compiler` can build it.
pub fn worker_object(build: &Build, compiler: &Path, name: &str) -> Result<Option<PathBuf>, Error> {
    if !cfg!(target_os = "linux") {
        return Ok(None);
    }
    let source = build.write(&format!("{name}.c"), WORKER)?;
    let object = source.with_extension("o");
    let launch = Launch::in_place(compiler, Caps::TOOL).env("TMPDIR", &build.folder);
    let launch = launch.args(FLAGS.split(' ')).arg(source).arg("-o").arg(&object);
    let key = || {
        let mut key = super::key_of_tool(compiler);
        key.add(WORKER).add(FLAGS).add(&build.version);
        Some(key)
    };
    match build.cached_under(&object, key, || build.run(&launch).map(drop)) {
        Ok(()) => Ok(Some(object)),
        Err(Error::Build(_)) => Ok(None),
        Err(error) => Err(error),
    }
}

/// Whether the worker was linked into `executable`. Without it, a request would be taken for input.
pub fn has_worker(executable: &Path) -> bool {
    let bytes = std::fs::read(executable).unwrap_or_default();
    memchr::memmem::find(&bytes, b"GRIDPROOF_WORKER").is_some()
}

/// The launches of a compiled program. Only C and C++ without sanitizers `can_be_reset`.
pub fn launches(build: &Build, fresh: Launch, can_be_reset: bool) -> Launches {
    let mut quick: Vec<Quick> = Vec::new();
    if has_worker(fresh.executable()) {
        if can_be_reset && cfg!(target_arch = "x86_64") {
            let launch = fresh.clone().env("GLIBC_TUNABLES", RESET_TUNABLES);
            quick.push(build.worker(launch.env("LD_BIND_NOW", "1"), "reset"));
        }
        quick.push(build.worker(fresh.clone(), "fork"));
    }
    Launches { quick, ..fresh.into() }
}
