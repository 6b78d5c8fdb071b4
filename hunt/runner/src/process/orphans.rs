//! Descendants that left their process group, as a daemon does.
//!
//! On Linux this process adopts them when their parent ends. It may have other children too: those
//! that a shell left to it with `exec`, their orphans, and those that the calling program started.
//! Ours are known by a [`mark`] that every child is given and every descendant inherits.

use std::{
    io,
    process::{self, Child, Command},
    sync::{LazyLock, Mutex, MutexGuard, Once, PoisonError, RwLock},
};

use super::{procfs, sys};

/// The unit of `ulimit -f`, in bytes.
pub const BLOCK: u64 = 512;

/// The leaders of the groups that are still running a case.
static CLAIMED: Mutex<Vec<u32>> = Mutex::new(Vec::new());
/// Shared while a child exists but is not yet claimed.
static SPAWNING: RwLock<()> = RwLock::new(());

/// A hard limit on the size of files, in blocks, that differs from our own and is too high to
/// matter: a terabyte. Unlike a group, a session or an environment variable, it survives all that a
/// daemon does to detach itself, and can still be read from a zombie.
pub fn mark() -> u64 {
    static MARK: LazyLock<u64> =
        LazyLock::new(|| (sys::file_size_allowed(1 << 40) / BLOCK).saturating_sub(1));
    *MARK
}

/// Keeps a process and its group from being killed as orphans. Dropping it kills whatever they
/// left behind.
pub struct Claim(u32);

impl Claim {
    pub fn new(pid: u32) -> Self {
        claimed().push(pid);
        Self(pid)
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        claimed().retain(|&pid| pid != self.0);
        kill_orphans();
    }
}

/// Starts a child that leads a new group.
pub fn spawn(command: &mut Command) -> io::Result<(Child, Claim)> {
    static SET_UP: Once = Once::new();
    SET_UP.call_once(|| {
        sys::adopt_orphans();
        sys::forbid_core_dumps();
    });
    let _spawning = SPAWNING.read().unwrap_or_else(PoisonError::into_inner);
    let child = command.spawn()?;
    let claim = Claim::new(child.id());
    Ok((child, claim))
}

/// Runs `action` while no thread starts a child.
pub fn without_spawning<T>(action: impl FnOnce() -> T) -> T {
    let _alone = SPAWNING.write().unwrap_or_else(PoisonError::into_inner);
    action()
}

/// The children of an orphan that is killed become our orphans in turn, hence the loop.
fn kill_orphans() {
    while !orphans().is_empty() {
        let reaped_any = without_spawning(|| {
            let mut reaped_any = false;
            for pid in orphans() {
                sys::kill_with_group(pid);
                reaped_any |= sys::reap(pid).is_ok();
            }
            reaped_any
        });
        if !reaped_any {
            return;
        }
    }
}

fn orphans() -> Vec<u32> {
    let mut children = procfs::children_of_thread(process::id(), process::id());
    let claimed = claimed();
    children.retain(|&pid| {
        !claimed.contains(&pid)
            && sys::group_of(pid).is_some_and(|group| !claimed.contains(&group))
            && procfs::file_size_limit(pid) == Some(mark() * BLOCK)
    });
    children
}

fn claimed() -> MutexGuard<'static, Vec<u32>> {
    CLAIMED.lock().unwrap_or_else(PoisonError::into_inner)
}
