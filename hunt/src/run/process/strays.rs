//! Descendants that left their process group, as a daemon does.
//!
//! On Linux this process adopts them when their parent ends. So a stray is a child of ours whose
//! group is neither our own nor one that is still claimed.

use std::{
    io,
    process::{self, Child, Command},
    sync::{Mutex, MutexGuard, Once, PoisonError, RwLock},
};

use super::{procfs, sys};

/// The leaders of the groups that are still at work.
static CLAIMED: Mutex<Vec<u32>> = Mutex::new(Vec::new());
/// Shared while a child exists but is not yet claimed, exclusive while strays are killed.
static SPAWNING: RwLock<()> = RwLock::new(());

/// Keeps a process and its group from being taken for strays. Dropping it clears away whatever
/// they left behind.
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
        sweep();
    }
}

/// Starts a child that leads a new group.
pub fn spawn(command: &mut Command) -> io::Result<(Child, Claim)> {
    static ADOPT: Once = Once::new();
    ADOPT.call_once(sys::adopt_orphans);
    let _spawning = SPAWNING.read().unwrap_or_else(PoisonError::into_inner);
    let child = command.spawn()?;
    let claim = Claim::new(child.id());
    Ok((child, claim))
}

/// Kills and reaps every stray. Its own children then become ours, so this goes round again.
fn sweep() {
    while !strays().is_empty() {
        let _alone = SPAWNING.write().unwrap_or_else(PoisonError::into_inner);
        let strays = strays();
        strays.iter().copied().for_each(sys::kill_with_group);
        if strays.into_iter().filter(|&pid| sys::reap(pid).is_ok()).count() == 0 {
            return;
        }
    }
}

fn strays() -> Vec<u32> {
    let mut children = procfs::children(process::id());
    let (own_group, claimed) = (sys::group_of(process::id()), claimed());
    children.retain(|pid| {
        let foreign = |group| Some(group) != own_group && !claimed.contains(&group);
        !claimed.contains(pid) && sys::group_of(*pid).is_some_and(foreign)
    });
    children
}

fn claimed() -> MutexGuard<'static, Vec<u32>> {
    CLAIMED.lock().unwrap_or_else(PoisonError::into_inner)
}
