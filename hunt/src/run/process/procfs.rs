//! What Linux tells of running processes. Without `/proc` every answer is empty, and limits are
//! checked by the clock and after the fact.

use std::{fs, path::Path, process, sync::LazyLock, time::Duration};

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
    // Orphans go to the main thread.
    let mut pending = children_of_thread(process::id(), process::id());
    pending.retain(|&pid| pid != leader && sys::group_of(pid) == Some(leader));
    pending.push(leader);

    let mut snapshot = Snapshot::default();
    while let Some(pid) = pending.pop() {
        let Some(stat) = Stat::of(pid) else { continue };
        snapshot.usage.time += stat.time;
        snapshot.usage.memory += stat.memory;
        snapshot.busy |= stat.busy;
        let tasks = format!("/proc/{pid}/task");
        for thread in if stat.threads > 1 { numbers_in(&tasks) } else { vec![pid] } {
            pending.extend(children_of_thread(pid, thread));
            if !snapshot.busy && thread != pid {
                let stat = Stat::read(&format!("{tasks}/{thread}/stat"));
                snapshot.busy = stat.is_some_and(|stat| stat.busy);
            }
        }
    }
    snapshot
}

/// The processor time of all threads of `pid`, rounded down to a clock tick.
pub fn processor_time(pid: u32) -> Option<Duration> {
    Some(Stat::of(pid)?.time)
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
    processes.retain(|&other| Stat::of(other).is_some_and(|stat| stat.parent == u64::from(pid)));
    processes
}

/// The hard limit of `pid` on the size of a file, in bytes, if it has one.
pub fn file_size_limit(pid: u32) -> Option<u64> {
    let limits = fs::read_to_string(format!("/proc/{pid}/limits")).ok()?;
    let soft_and_hard = limits.lines().find_map(|line| line.strip_prefix("Max file size"))?;
    soft_and_hard.split_whitespace().nth(1)?.parse().ok()
}

fn numbers_in(folder: &str) -> Vec<u32> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok()).collect()
}

struct Stat {
    busy: bool,
    parent: u64,
    /// Its own time, and that of the children that it has reaped.
    time: Duration,
    threads: u64,
    memory: u64,
}

impl Stat {
    fn of(pid: u32) -> Option<Self> {
        Self::read(&format!("/proc/{pid}/stat"))
    }

    /// The fields are numbered as in proc_pid_stat(5).
    fn read(path: &str) -> Option<Self> {
        let bytes = fs::read(path).ok()?;
        let text = String::from_utf8_lossy(&bytes);
        // Field 2 is the program's name, in brackets, and may hold anything.
        let fields: Vec<&str> = text.rsplit_once(") ")?.1.split(' ').collect();
        let field = |number: usize| fields.get(number - 3)?.parse::<u64>().ok();
        let ticks = (14..=17).map(field).sum::<Option<u64>>()?;
        Some(Self {
            busy: matches!(fields[0], "R" | "D"),
            parent: field(4)?,
            time: Duration::from_millis(ticks * 1000 / clock_ticks_per_second()),
            threads: field(20)?,
            memory: field(24)? * page_size() as u64,
        })
    }
}
