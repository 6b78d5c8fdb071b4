//! The progress bar of a hunt or a folder's check, and Ctrl-C while it runs.

use crate::terminal;
use gridproof_formats::printable;
use gridproof_hunt::Progress;
use std::{sync::atomic::Ordering::Relaxed, time::Duration};

pub type OnProgress<'a> = &'a (dyn Fn(Progress) + Sync);

pub fn is_interrupted() -> bool {
    terminal::catch_interrupts().load(Relaxed)
}

/// Does `work` under a progress bar. From here on, Ctrl-C asks it to stop.
pub fn watch<T>(name: &str, work: impl FnOnce(OnProgress) -> T) -> T {
    terminal::catch_interrupts();
    let bar = terminal::progress(&printable(name), None).with_message("building");
    bar.enable_steady_tick(Duration::from_millis(100));
    let result = work(&|progress| match progress {
        Progress::Searching { cases, failures, .. } => {
            bar.set_position(cases);
            bar.set_message(if failures > 0 {
                format!("{failures} failed")
            } else {
                String::new()
            });
        }
        Progress::Shrinking { size, .. } => bar.set_message(format!("shrinking a board: {size}")),
        Progress::ShrinkingText { bytes, .. } => {
            bar.set_message(format!("shrinking an input: {bytes} bytes"));
        }
        _ => {}
    });
    bar.finish_and_clear();
    result
}
