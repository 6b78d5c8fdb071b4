//! What Linux tells of running processes. Without `/proc` every answer is empty, and limits are
//! checked by the clock and after the fact.

use std::{fs, path::Path, sync::LazyLock, time::Duration};

use super::{Usage, sys};

/// The children of the main thread of `pid`, which is also the thread that adopts orphans.
pub fn children(pid: u32) -> Vec<u32> {
    static LISTED: LazyLock<bool> =
        LazyLock::new(|| Path::new("/proc/thread-self/children").exists());
    if *LISTED {
        let list = fs::read_to_string(format!("/proc/{pid}/task/{pid}/children"));
        return list.unwrap_or_default().split(' ').flat_map(str::parse).collect();
    }
    // Some kernels are built without that list.
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    entries
        .filter_map(|entry| entry.file_name().to_str()?.parse().ok())
        .filter(|&other| Stat::read(other).is_some_and(|stat| stat.parent == u64::from(pid)))
        .collect()
}

/// What `pid` and its descendants have used so far.
pub fn usage(pid: u32) -> Usage {
    let (mut ticks, mut pages) = (0, 0);
    let mut pending = vec![pid];
    while let Some(pid) = pending.pop() {
        let Some(stat) = Stat::read(pid) else { continue };
        ticks += stat.ticks;
        pages += stat.pages;
        pending.extend(children(pid));
    }
    let (ticks_a_second, page_size) = sys::ticks_and_page_size();
    Usage { time: Duration::from_millis(ticks * 1000 / ticks_a_second), memory: pages * page_size }
}

struct Stat {
    parent: u64,
    /// Its own time, and that of the children that it has reaped.
    ticks: u64,
    pages: u64,
}

impl Stat {
    fn read(pid: u32) -> Option<Self> {
        let bytes = fs::read(format!("/proc/{pid}/stat")).ok()?;
        let text = String::from_utf8_lossy(&bytes);
        // Field 2 is the program's name, in brackets, and may hold anything.
        let fields: Vec<&str> = text.rsplit_once(") ")?.1.split(' ').collect();
        let field = |number: usize| fields.get(number - 3)?.parse::<u64>().ok();
        Some(Self {
            parent: field(4)?,
            ticks: (14..=17).map(field).sum::<Option<u64>>()?,
            pages: field(24)?,
        })
    }
}
