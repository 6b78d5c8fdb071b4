//! What Linux tells of running processes. Without `/proc` every answer is empty, and limits are
//! checked by the clock and after the fact.

use std::{fs, path::Path, process, sync::LazyLock, time::Duration};

use procfs_core::{
    FromRead,
    process::{LimitValue, Limits, Stat},
};
use rustix::param::{clock_ticks_per_second, page_size};

use super::{Usage, sys};

/// A process and its descendants at one moment.
#[derive(Default)]
pub struct Snapshot {
    pub usage: Usage,
    /// Whether some thread is computing, or is in the queue for a core or the disk.
    pub busy: bool,
}

/// The state of `leader`, of its descendants, and of the orphans in its group.
pub fn snapshot(leader: u32) -> Snapshot {
    // Linux lists the orphans that we adopt as children of our main thread.
    let mut pending = children_of_thread(process::id(), process::id());
    pending.retain(|&pid| pid != leader && sys::group_of(pid) == Some(leader));
    pending.push(leader);

    let mut snapshot = Snapshot::default();
    while let Some(pid) = pending.pop() {
        let Some(stat) = stat_of(pid) else { continue };
        snapshot.usage.time += time_of(&stat);
        snapshot.usage.memory += stat.rss * page_size() as u64;
        snapshot.busy |= is_busy(&stat);
        let tasks = format!("/proc/{pid}/task");
        for thread in if stat.num_threads > 1 { numbers_in(&tasks) } else { vec![pid] } {
            pending.extend(children_of_thread(pid, thread));
            if !snapshot.busy && thread != pid {
                let stat = Stat::from_file(format!("{tasks}/{thread}/stat"));
                snapshot.busy = stat.is_ok_and(|stat| is_busy(&stat));
            }
        }
    }
    snapshot
}

/// The processor time of all threads of `pid`, rounded down to a clock tick.
pub fn processor_time(pid: u32) -> Option<Duration> {
    Some(time_of(&stat_of(pid)?))
}

/// Whether some thread of `pid` is blocked in a read from a pipe.
pub fn waits_on_pipe(pid: u32) -> bool {
    let tasks = format!("/proc/{pid}/task");
    numbers_in(&tasks).into_iter().any(|thread| {
        let place = fs::read_to_string(format!("{tasks}/{thread}/wchan")).unwrap_or_default();
        place.contains("pipe_read") || place.contains("pipe_wait")
    })
}

/// Each thread has children of its own: those that it started.
pub fn children_of_thread(pid: u32, thread: u32) -> Vec<u32> {
    static LISTED: LazyLock<bool> =
        LazyLock::new(|| Path::new("/proc/thread-self/children").exists());
    if *LISTED {
        let list = fs::read_to_string(format!("/proc/{pid}/task/{thread}/children"));
        return list.unwrap_or_default().split(' ').flat_map(str::parse).collect();
    }
    // Some kernels are built without that list. All children then count as the main thread's.
    let mut processes = if thread == pid { numbers_in("/proc") } else { Vec::new() };
    processes.retain(|&other| stat_of(other).is_some_and(|stat| stat.ppid as u32 == pid));
    processes
}

/// The hard limit of `pid` on the size of a file, in bytes, if it has one.
pub fn file_size_limit(pid: u32) -> Option<u64> {
    match Limits::from_file(format!("/proc/{pid}/limits")).ok()?.max_file_size.hard_limit {
        LimitValue::Value(bytes) => Some(bytes),
        LimitValue::Unlimited => None,
    }
}

fn numbers_in(folder: &str) -> Vec<u32> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok()).collect()
}

fn stat_of(pid: u32) -> Option<Stat> {
    Stat::from_file(format!("/proc/{pid}/stat")).ok()
}

/// Running or ready to, or waiting for the disk.
fn is_busy(stat: &Stat) -> bool {
    matches!(stat.state, 'R' | 'D')
}

/// Its own processor time, and that of the children that it has reaped.
fn time_of(stat: &Stat) -> Duration {
    let ticks = (stat.utime + stat.stime).saturating_add_signed(stat.cutime + stat.cstime);
    Duration::from_millis(ticks * 1000 / clock_ticks_per_second())
}
