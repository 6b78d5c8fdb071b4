//! Taking down the panics of solvers in place of printing them, since shrinking causes thousands.

use super::Fault;
use crate::report::Kind;
use std::{
    backtrace::{Backtrace, BacktraceStatus},
    cell::Cell,
    panic,
    sync::{Arc, Once},
};

thread_local! {
    static IS_QUIET: Cell<bool> = const { Cell::new(false) };
    static LAST_PANIC: Cell<Option<Fault>> = const { Cell::new(None) };
}

/// Panics outside [`quietly`] still go to the hook that was there.
pub(super) fn install_hook() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        let previous = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if !IS_QUIET.get() {
                return previous(info);
            }
            let place = info.location().map(|at| format!(" at {}:{}", at.file(), at.line()));
            let message = info.payload_as_str().unwrap_or("no message");
            let got = format!("panicked{}: {message}", place.unwrap_or_default());
            #[cfg(unix)]
            if super::probe::is_inside() {
                return super::restart::write_to_stderr(format_args!("{got}\n"));
            }
            let backtrace = Some(Backtrace::capture())
                .filter(|backtrace| backtrace.status() == BacktraceStatus::Captured)
                .map(Arc::new);
            LAST_PANIC.set(Some(Fault { kind: Kind::Panic, got, backtrace }));
        }));
    });
}

#[inline]
pub(super) fn quietly<T>(call: impl FnOnce() -> T) -> T {
    IS_QUIET.set(true);
    let result = call();
    IS_QUIET.set(false);
    result
}

/// This thread's last panic. One that was raised on another thread and resumed here has no message.
pub(super) fn take_last() -> Fault {
    let last = LAST_PANIC.try_with(Cell::take).ok().flatten();
    last.unwrap_or_else(|| Fault::new(Kind::Panic, "panicked".into()))
}
