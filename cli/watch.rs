//! The progress bar of a hunt or a folder's check, and Ctrl-C while it runs.

use crate::terminal;
use gridproof_formats::printable;
use gridproof_hunt::Progress;
use std::{sync::atomic::Ordering::Relaxed, time::Duration};

pub type OnProgress<'a> = &'a (dyn Fn(Progress) + Sync);

pub fn is_interrupted() -> bool {
    terminal::catch_interrupts().load(Relaxed)
}

/// Does `work` under a progress bar. From here on, Ctrl-C only sets the flag that
/// [`is_interrupted`] reads.
pub fn watch<T>(name: &str, work: impl FnOnce(OnProgress) -> T) -> T {
    terminal::catch_interrupts();
    let bar = terminal::progress(&printable(name), None).with_message("building");
    bar.enable_steady_tick(Duration::from_millis(100));
    let result = work(&|progress| match progress {
        Progress::Searching { cases, failures: 0 } if cases > 1 => bar.set_position(cases),
        Progress::Searching { cases, failures } => {
            bar.set_position(cases);
            let failed = Some(failures).filter(|&failures| failures > 0);
            bar.set_message(failed.map(|count| format!("{count} failed")).unwrap_or_default());
        }
        Progress::Shrinking { size } => bar.set_message(format!("shrinking: {size}")),
    });
    bar.finish_and_clear();
    result
}
