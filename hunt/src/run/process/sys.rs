//! The system calls that the standard library lacks. All of this crate's `unsafe` is here.

use std::{io, mem, time::Duration};

use super::{Ending, Usage};

/// Kills the process `pid`, and the group of that number if there is one.
pub fn kill_with_group(pid: u32) {
    // To `kill`, 0 and -1 mean our own group and everybody.
    let Ok(pid @ 2..) = libc::pid_t::try_from(pid) else { return };
    for target in [-pid, pid] {
        // SAFETY: `kill` takes plain numbers.
        unsafe { libc::kill(target, libc::SIGKILL) };
    }
}

/// Blocks until our child `pid` has ended, and leaves it a zombie.
pub fn wait_without_reaping(pid: u32) {
    // SAFETY: `siginfo_t` is plain data, for which all zeroes are valid.
    let mut info: libc::siginfo_t = unsafe { mem::zeroed() };
    let flags = libc::WEXITED | libc::WNOWAIT;
    // SAFETY: `info` outlives the call. An error shows again in the `reap` that follows.
    let _ = retry(|| unsafe { libc::waitid(libc::P_PID, pid, &mut info, flags) });
}

/// Blocks until our child `pid` has ended, and says how it ended and what it used.
pub fn reap(pid: u32) -> io::Result<(Ending, Usage)> {
    let (mut status, mut used) = (0, empty_rusage());
    // SAFETY: `status` and `used` outlive the call.
    retry(|| unsafe { libc::wait4(pid as libc::pid_t, &mut status, 0, &mut used) })?;

    // A child starts out with its parent's peak, so only a higher one is its own.
    let mut own = empty_rusage();
    // SAFETY: `own` outlives the call.
    unsafe { libc::getrusage(libc::RUSAGE_SELF, &mut own) };
    let peak = if used.ru_maxrss > own.ru_maxrss { used.ru_maxrss as u64 } else { 0 };
    let time = duration(used.ru_utime) + duration(used.ru_stime);
    Ok((ending(status), Usage { time, memory: peak_bytes(peak) }))
}

/// Decodes a status as `wait` gives it.
pub fn ending(status: i32) -> Ending {
    if libc::WIFSIGNALED(status) {
        Ending::Signal(libc::WTERMSIG(status))
    } else {
        Ending::Exit(libc::WEXITSTATUS(status))
    }
}

/// `ru_maxrss` in bytes.
pub fn peak_bytes(peak: u64) -> u64 {
    if cfg!(target_os = "macos") { peak } else { peak * 1024 }
}

/// Has orphaned descendants handed to this process, and not to `init`. Only Linux can.
pub fn adopt_orphans() {
    #[cfg(target_os = "linux")]
    // SAFETY: this `prctl` takes plain numbers.
    unsafe {
        libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1 as libc::c_ulong);
    }
}

/// The process group of `pid`.
pub fn group_of(pid: u32) -> Option<u32> {
    // SAFETY: `getpgid` takes a plain number.
    u32::try_from(unsafe { libc::getpgid(pid as libc::pid_t) }).ok()
}

/// The units of `/proc`: clock ticks in a second, and bytes in a page.
pub fn ticks_and_page_size() -> (u64, u64) {
    // SAFETY: `sysconf` takes a plain number.
    let ask = |name| unsafe { libc::sysconf(name) }.max(1) as u64;
    (ask(libc::_SC_CLK_TCK), ask(libc::_SC_PAGESIZE))
}

fn empty_rusage() -> libc::rusage {
    // SAFETY: `rusage` is plain data, for which all zeroes are valid.
    unsafe { mem::zeroed() }
}

fn duration(time: libc::timeval) -> Duration {
    Duration::from_secs(time.tv_sec as u64) + Duration::from_micros(time.tv_usec as u64)
}

/// Repeats a call for as long as a signal interrupts it.
fn retry(mut call: impl FnMut() -> libc::c_int) -> io::Result<()> {
    while call() < 0 {
        let error = io::Error::last_os_error();
        if error.kind() != io::ErrorKind::Interrupted {
            return Err(error);
        }
    }
    Ok(())
}
