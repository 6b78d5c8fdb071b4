//! Trying a call in a child process, to learn whether it is safe to make.
//!
//! The child is a fork, so it has the case already, whatever its type. It has none of the other
//! threads, so a solver that waits for one seems to hang there. That is why only a run that has failed
//! anyway is probed, and why a hang that a probe finds is confirmed without one.
#![allow(unsafe_code)]

use super::{Fault, restart};
use crate::report::Kind;
use std::{
    io::{self, PipeReader, Read},
    os::{fd::AsRawFd, unix::process::ExitStatusExt},
    process::ExitStatus,
    ptr,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
    time::Duration,
};

/// The last thing that a probe writes if its call returned. No exit code would do: a solver may use any.
const SURVIVED: &str = "\0survived";
/// How many of the last lines of a probe's standard error go into its fault.
const LAST_LINES: usize = 8;

static IS_INSIDE: AtomicBool = AtomicBool::new(false);

/// Whether this process is a probe.
pub(super) fn is_inside() -> bool {
    IS_INSIDE.load(Relaxed)
}

/// Forks. The child gets `true`, and must make the call and then [`survive`]. The parent waits for it,
/// and gets `false` or what became of it.
pub(super) fn start(limit: Duration) -> Result<bool, Fault> {
    let unable =
        |error| Fault::new(Kind::Panic, format!("was not called, for want of a process: {error}"));
    let (reader, writer) = io::pipe().map_err(unable)?;
    // SAFETY: The child has this thread only. If it waits for a lock that another held, its timer ends it.
    match unsafe { libc::fork() } {
        -1 => Err(unable(io::Error::last_os_error())),
        0 => {
            become_probe(writer.as_raw_fd(), limit);
            Ok(true)
        }
        child => {
            drop(writer);
            wait(child, reader, limit).map_or(Ok(false), Err)
        }
    }
}

fn become_probe(stderr: libc::c_int, limit: Duration) {
    IS_INSIDE.store(true, Relaxed);
    restart::uninstall();
    let never = libc::timeval { tv_sec: 0, tv_usec: 0 };
    let limit = libc::timeval {
        tv_sec: limit.as_secs().min(u64::from(u16::MAX)) as _,
        tv_usec: limit.subsec_micros() as _,
    };
    // SAFETY: These calls change only this process, and every pointer is to a live value or null.
    unsafe {
        libc::dup2(stderr, libc::STDERR_FILENO);
        // What the parent has buffered must not be printed twice.
        libc::close(libc::STDOUT_FILENO);
        // Hundreds of probes may crash, and none is to leave a core dump.
        libc::setrlimit(libc::RLIMIT_CORE, &libc::rlimit { rlim_cur: 0, rlim_max: 0 });
        #[cfg(target_os = "linux")]
        libc::prctl(libc::PR_SET_DUMPABLE, 0);
        // The child times itself, so the wait for a processor does not count, and no orphan runs on.
        libc::signal(libc::SIGALRM, libc::SIG_DFL);
        let timer = libc::itimerval { it_interval: never, it_value: limit };
        libc::setitimer(libc::ITIMER_REAL, &timer, ptr::null_mut());
    }
}

/// Ends a probe whose call has returned or panicked.
pub(super) fn survive() -> ! {
    restart::write_to_stderr(format_args!("{SURVIVED}"));
    // SAFETY: It ends the process.
    unsafe { libc::_exit(0) }
}

fn wait(child: libc::pid_t, mut reader: PipeReader, limit: Duration) -> Option<Fault> {
    let mut stderr = Vec::new();
    reader.read_to_end(&mut stderr).ok();
    let mut status = 0;
    // SAFETY: The child is ours, and `status` is live.
    while unsafe { libc::waitpid(child, &mut status, 0) } == -1
        && io::Error::last_os_error().kind() == io::ErrorKind::Interrupted
    {}
    let stderr = String::from_utf8_lossy(&stderr);
    if stderr.ends_with(SURVIVED) {
        return None;
    }
    let status = ExitStatus::from_raw(status);
    let what = match status.signal() {
        Some(libc::SIGALRM) => return Some(Fault::hang(limit)),
        Some(_) if stderr.contains("has overflowed its stack") => {
            return Some(Fault::new(Kind::Crash, "overflowed its stack".into()));
        }
        Some(signal) => restart::describe(signal).into(),
        None => format!("ended the process with `exit({})`", status.code().unwrap_or_default()),
    };
    let lines: Vec<_> = stderr.lines().filter(|line| !line.is_empty()).collect();
    let last_lines = &lines[lines.len().saturating_sub(LAST_LINES)..];
    Some(Fault::new(Kind::Crash, [&[&*what], last_lines].concat().join("\n")))
}
