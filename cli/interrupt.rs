//! Ctrl-C, and the other signals that ask a run to stop.

use crate::terminal::note;
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
use std::sync::{
    Arc, LazyLock,
    atomic::{AtomicBool, Ordering::Relaxed},
};

/// From now on Ctrl-C, Ctrl-\, SIGTERM and SIGHUP set the flag that is returned, and do not end the
/// process. Under `nohup`, SIGHUP stays ignored.
pub fn catch_interrupts() -> &'static AtomicBool {
    static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| {
        let flag = Arc::new(AtomicBool::new(false));
        // SAFETY: this only sets a signal's disposition to a constant; the handler replaces it
        // below.
        let is_under_nohup = unsafe { libc::signal(SIGHUP, libc::SIG_IGN) } == libc::SIG_IGN;
        for signal in [SIGINT, SIGQUIT, SIGTERM, SIGHUP] {
            if signal == SIGHUP && is_under_nohup {
                continue;
            }
            if let Err(error) = signal_hook::flag::register(signal, flag.clone()) {
                note(format_args!("an interrupted run will print no report: {error}"));
            }
        }
        flag
    });
    &INTERRUPTED
}

/// Whether such a signal has come. The first call starts to catch them, if nothing has yet.
pub fn is_interrupted() -> bool {
    catch_interrupts().load(Relaxed)
}
