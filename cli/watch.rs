//! The progress bar of a hunt or a folder's check.

use crate::{interrupt::catch_interrupts, terminal};
use gridproof_formats::printable;
use gridproof_hunt::Progress;
use std::time::Duration;

pub type OnProgress<'a> = &'a (dyn Fn(Progress) + Sync);

/// Does `work` under a progress bar. From here on, Ctrl-C only sets the flag that
/// [`crate::interrupt::is_interrupted`] reads.
pub fn watch<T>(name: &str, work: impl FnOnce(OnProgress) -> T) -> T {
    catch_interrupts();
    let bar = terminal::progress(&printable(name), None).with_message("building");
    bar.enable_steady_tick(Duration::from_millis(100));
    let result = work(&|progress| match progress {
        // The first case has cleared the message "building" already.
        Progress::Searching { cases, failures: 0 } if cases > 1 => bar.set_position(cases),
        Progress::Searching { cases, failures } => {
            bar.set_position(cases);
            bar.set_message(if failures > 0 {
                format!("{failures} failed")
            } else {
                String::new()
            });
        }
        Progress::Shrinking { size } => bar.set_message(format!("shrinking: {size}")),
    });
    bar.finish_and_clear();
    result
}
