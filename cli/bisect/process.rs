//! The child processes of a bisection. Each leads a process group, so that all it starts ends with it.

use crate::interrupt::is_interrupted;
use std::{
    io,
    os::unix::process::CommandExt,
    process::{Child, Command, ExitStatus, Stdio},
    thread,
    time::{Duration, Instant},
};

/// How long a process may take to clean up after SIGTERM, before it is killed.
const GRACE: Duration = Duration::from_secs(2);
const POLL: Duration = Duration::from_millis(10);

pub enum ProcessEnd {
    Exited(ExitStatus),
    TimedOut,
    Interrupted,
}

pub fn start(command: &mut Command) -> io::Result<Child> {
    // A hook or an alias of git sets these, and they would point the child at the user's checkout.
    for variable in ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"] {
        command.env_remove(variable);
    }
    command.stdin(Stdio::null()).process_group(0).spawn()
}

/// Waits until the child ends, its time is up or the user interrupts. In the last two cases its
/// group is asked to end.
pub fn wait(child: &mut Child, limit: Option<Duration>) -> io::Result<ProcessEnd> {
    let started = Instant::now();
    let ending = loop {
        if is_interrupted() {
            break ProcessEnd::Interrupted;
        }
        if let Some(status) = child.try_wait()? {
            return Ok(ProcessEnd::Exited(status));
        }
        if limit.is_some_and(|limit| started.elapsed() > limit) {
            break ProcessEnd::TimedOut;
        }
        thread::sleep(POLL);
    };
    signal_group(child, libc::SIGTERM);
    Ok(ending)
}

/// Runs the command, and leaves none of its processes behind.
pub fn run(command: &mut Command, limit: Option<Duration>) -> io::Result<ProcessEnd> {
    let mut child = start(command)?;
    let ending = wait(&mut child, limit);
    let asked = Instant::now();
    while child.try_wait()?.is_none() && asked.elapsed() < GRACE {
        thread::sleep(POLL);
    }
    signal_group(&child, libc::SIGKILL);
    child.wait()?;
    ending
}

fn signal_group(leader: &Child, signal: libc::c_int) {
    // SAFETY: `killpg` touches no memory. It fails harmlessly if the group is empty.
    unsafe { libc::killpg(leader.id() as libc::pid_t, signal) };
}
