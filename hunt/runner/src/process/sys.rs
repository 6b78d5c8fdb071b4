//! The system calls that the standard library lacks. All of this crate's `unsafe` is here.

use std::{
    io, mem,
    os::{
        fd::{AsRawFd, BorrowedFd},
        unix::process::ExitStatusExt,
    },
    process::ExitStatus,
    time::Duration,
};

use rustix::process::{self, Pid, Resource, Rlimit, Signal, WaitId, WaitIdOptions};

use super::Usage;
use crate::Ending;

/// To `kill`, the groups 0 and 1 mean our own and everybody, so those numbers are refused.
fn to_pid(pid: u32) -> Option<Pid> {
    Pid::from_raw(i32::try_from(pid).ok().filter(|&pid| pid > 1)?)
}

/// Kills the process `pid`, and the group of that number if there is one.
pub fn kill_with_group(pid: u32) {
    if let Some(pid) = to_pid(pid) {
        let _ = process::kill_process_group(pid, Signal::KILL);
        let _ = process::kill_process(pid, Signal::KILL);
    }
}

/// The process group of `pid`.
pub fn group_of(pid: u32) -> Option<u32> {
    let group = process::getpgid(Some(to_pid(pid)?)).ok()?;
    u32::try_from(group.as_raw_pid()).ok()
}

/// Blocks until our child `pid` has ended, and leaves it a zombie. An error shows again in the
/// [`reap`] that follows.
pub fn wait_without_reaping(pid: u32) {
    if let Some(pid) = to_pid(pid) {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOWAIT;
        let _ = rustix::io::retry_on_intr(|| process::waitid(WaitId::Pid(pid), options));
    }
}

/// Whether our child `pid` has ended. It stays a zombie.
pub fn has_ended(pid: u32) -> bool {
    let options = WaitIdOptions::EXITED | WaitIdOptions::NOWAIT | WaitIdOptions::NOHANG;
    to_pid(pid).is_none_or(|pid| !matches!(process::waitid(WaitId::Pid(pid), options), Ok(None)))
}

/// Blocks until our child `pid` has ended, and says how it ended and what it used.
pub fn reap(pid: u32) -> io::Result<(Ending, Usage)> {
    // SAFETY: `rusage` is plain data, for which all zeroes are valid.
    let mut used: libc::rusage = unsafe { mem::zeroed() };
    let mut status = 0;
    // SAFETY: `status` and `used` outlive the call.
    while unsafe { libc::wait4(pid as libc::pid_t, &mut status, 0, &mut used) } < 0 {
        let error = io::Error::last_os_error();
        if error.kind() != io::ErrorKind::Interrupted {
            return Err(error);
        }
    }
    // A child starts out with its parent's peak, so only a higher one is its own.
    let peak = peak_bytes(used.ru_maxrss as u64);
    let memory = if peak > own_peak() { peak } else { 0 };
    let time = duration(used.ru_utime) + duration(used.ru_stime);
    Ok((ending(status), Usage { time, memory }))
}

/// The most memory that this process has had, in bytes.
pub fn own_peak() -> u64 {
    // SAFETY: `rusage` is plain data, for which all zeroes are valid.
    let mut own: libc::rusage = unsafe { mem::zeroed() };
    // SAFETY: `own` outlives the call.
    unsafe { libc::getrusage(libc::RUSAGE_SELF, &mut own) };
    peak_bytes(own.ru_maxrss as u64)
}

fn duration(time: libc::timeval) -> Duration {
    Duration::from_secs(time.tv_sec as u64) + Duration::from_micros(time.tv_usec as u64)
}

/// Whether one of `pipes` became ready for its events within `time`.
pub fn poll(pipes: &[(BorrowedFd, i16)], time: Duration) -> io::Result<bool> {
    let entry = |(pipe, events): &(BorrowedFd, i16)| libc::pollfd {
        fd: pipe.as_raw_fd(),
        events: *events,
        revents: 0,
    };
    let mut entries: Vec<libc::pollfd> = pipes.iter().map(entry).collect();
    // SAFETY: the pointer and the length are those of `entries`, which outlives the call.
    let ready =
        unsafe { libc::poll(entries.as_mut_ptr(), entries.len() as _, time.as_millis() as _) };
    let error = io::Error::last_os_error();
    if ready < 0 && error.kind() != io::ErrorKind::Interrupted {
        Err(error)
    } else {
        Ok(ready != 0)
    }
}

/// Decodes a status as `wait` gives it.
pub fn ending(status: i32) -> Ending {
    let status = ExitStatus::from_raw(status);
    match status.signal() {
        Some(signal) => Ending::Signal(signal),
        None => Ending::Exit(status.code().unwrap_or_default()),
    }
}

/// `ru_maxrss` in bytes.
pub fn peak_bytes(peak: u64) -> u64 {
    if cfg!(target_os = "macos") { peak } else { peak * 1024 }
}

/// Has orphaned descendants handed to this process, and not to `init`. Only Linux can.
pub fn adopt_orphans() {
    #[cfg(target_os = "linux")]
    let _ = process::set_child_subreaper(Some(process::getpid()));
}

/// Sets our own limit on core dumps, for the children to inherit.
///
/// Where Linux pipes dumps to a handler such as apport, it ignores every limit but that of exactly
/// one byte. `ulimit` counts in blocks, so a shell cannot set that one.
pub fn forbid_core_dumps() {
    let bytes = u64::from(cfg!(target_os = "linux"));
    let maximum = process::getrlimit(Resource::Core).maximum.map(|hard| hard.max(bytes));
    // This fails only under a hard limit of 0 that we may not raise.
    let _ = process::setrlimit(Resource::Core, Rlimit { current: Some(bytes), maximum });
}

/// As much of `wanted` bytes of stack as the system gives a child. On macOS that is 64 MB.
pub fn stack_allowed(wanted: u64) -> u64 {
    allowed(Resource::Stack, wanted)
}

/// As much of `wanted` bytes as the system lets a child write to one file.
pub fn file_size_allowed(wanted: u64) -> u64 {
    allowed(Resource::Fsize, wanted)
}

fn allowed(resource: Resource, wanted: u64) -> u64 {
    process::getrlimit(resource).maximum.map_or(wanted, |hard| hard.min(wanted))
}
