//! Outliving a crash, at no cost to a run that has none.
//!
//! A process that has crashed cannot be trusted to go on. Its heap may be corrupt, a stack overflow
//! often strikes while `malloc` holds a lock, and once one thread has called `exit`, std lets no other
//! end the process. So the handler does the one thing that is still sound: it executes the program
//! again, with the same arguments, and with a note of the call in its environment. Runs repeat, so the
//! new process comes to that call, and reports it in place of making it.
#![allow(unsafe_code)]

use super::{Call, Fault, Heartbeat, Input, Part, Stop, panics, random_seed};
use crate::report::Kind;
use libc::{c_char, c_int};
use std::{
    cell::Cell,
    env,
    ffi::{CString, OsString},
    fmt,
    fs::File,
    io::Write,
    mem::{self, ManuallyDrop},
    os::{fd::FromRawFd, unix::ffi::OsStringExt},
    process, ptr,
    sync::{
        LazyLock, Mutex, OnceLock,
        atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst},
    },
    thread,
};

/// It holds `PID SEED`, and `;SCOPE PART INDEX SOLVER INPUT SIGNAL` for each crash. `exec` keeps the
/// process id, so a child that inherits the variable knows that it is not meant.
const VARIABLE: &str = "GRIDPROOF_CRASHES";
/// Room for one more crash in the variable: six numbers of up to 20 digits.
const NOTE_BYTES: usize = 128;
/// A program whose cases differ each time would otherwise restart for ever.
const MOST_RESTARTS: usize = 64;
/// The handler's own stack, since the thread's may be what overflowed. It has to print a backtrace.
const HANDLER_STACK_BYTES: usize = 1 << 20;

const SIGNALS: [(c_int, &str); 6] = [
    (libc::SIGABRT, "aborted (SIGABRT)"),
    (libc::SIGSEGV, "crashed on a bad memory access (SIGSEGV)"),
    (libc::SIGBUS, "crashed on a bad memory access (SIGBUS)"),
    (libc::SIGILL, "crashed on an illegal instruction (SIGILL)"),
    (libc::SIGTRAP, "crashed on a trap (SIGTRAP)"),
    (libc::SIGFPE, "crashed on an arithmetic fault (SIGFPE)"),
];
/// In a note, the signal number that stands for a call of `exit`.
const EXIT: c_int = 0;

pub(super) fn describe(signal: c_int) -> &'static str {
    match SIGNALS.iter().find(|known| known.0 == signal) {
        Some((_, words)) => words,
        None if signal == EXIT => "ended the process with `exit`",
        None => "was killed by a signal",
    }
}

/// What the processes before this one left in the variable.
struct Earlier {
    pid: u32,
    text: String,
    seed: u64,
    crashes: Vec<Crash>,
}

struct Crash {
    part: Part,
    call: Call,
    signal: c_int,
    /// Whether the run in which it happened has ended with a failure in this process.
    is_reported: AtomicBool,
}

static EARLIER: LazyLock<Option<Earlier>> = LazyLock::new(|| {
    let text = env::var(VARIABLE).ok()?;
    let numbers =
        |note: &str| note.split(' ').map(|it| it.parse().ok()).collect::<Option<Vec<u64>>>();
    let mut notes = text.split(';');
    let [pid, seed] = numbers(notes.next()?)?.try_into().ok()?;
    let crash = |note: &str| {
        let [scope, key, index, solver, input, signal] = numbers(note)?.try_into().ok()?;
        let call = Call { index, solver: solver as usize, input: Input::decode(input as usize) };
        Some(Crash {
            part: Part { scope, key },
            call,
            signal: signal as c_int,
            is_reported: false.into(),
        })
    };
    let crashes = notes.map(crash).collect::<Option<_>>()?;
    (pid == u64::from(process::id())).then_some(Earlier { pid: process::id(), text, seed, crashes })
});

fn earlier_crashes() -> &'static [Crash] {
    EARLIER.as_ref().map_or(&[], |earlier| &earlier.crashes)
}

pub(super) fn earlier_seed() -> Option<u64> {
    EARLIER.as_ref().map(|earlier| earlier.seed)
}

pub(super) fn crashes(part: Part) -> Vec<Stop> {
    let stop = |crash: &Crash| Stop {
        call: crash.call,
        fault: Fault::new(Kind::Crash, describe(crash.signal).into()),
    };
    earlier_crashes().iter().filter(|crash| crash.part == part).map(stop).collect()
}

pub(super) fn mark_reported(scope: u64) {
    for crash in earlier_crashes().iter().filter(|crash| crash.part.scope == scope) {
        crash.is_reported.store(true, SeqCst);
    }
}

/// The arguments of `execve`, made beforehand, since a signal handler must not allocate.
struct Command {
    program: CString,
    arguments: Vec<*const c_char>,
    /// The first entry is left for `variable`.
    environment: Vec<*const c_char>,
    /// `GRIDPROOF_CRASHES=…`, and then zeros.
    variable: Vec<u8>,
}

// SAFETY: The pointers are to strings that are never changed or freed.
unsafe impl Send for Command {}

impl Command {
    fn of_this_process() -> Self {
        let c_string = |text: OsString| CString::new(text.into_vec()).unwrap_or_default();
        let pointer = |text: OsString| c_string(text).into_raw().cast_const();
        let others = env::vars_os().filter(|(name, _)| name != VARIABLE);
        let others = others.map(|(name, value)| pointer([name, value].join("=".as_ref())));
        let mut variable = match &*EARLIER {
            Some(earlier) => format!("{VARIABLE}={}", earlier.text).into_bytes(),
            None => format!("{VARIABLE}={} {}", process::id(), random_seed()).into_bytes(),
        };
        variable.extend([0; NOTE_BYTES]);
        Self {
            program: c_string(env::current_exe().unwrap_or_default().into()),
            arguments: env::args_os().map(pointer).chain([ptr::null()]).collect(),
            environment: [ptr::null()].into_iter().chain(others).chain([ptr::null()]).collect(),
            variable,
        }
    }

    /// Returns only if the program cannot be executed.
    fn execute(&mut self, Part { scope, key }: Part, call: Call, signal: c_int) {
        let Call { index, solver, input } = call;
        let input = input.encode();
        let start = self.variable.len() - NOTE_BYTES;
        write!(&mut self.variable[start..], ";{scope} {key} {index} {solver} {input} {signal}")
            .ok();
        self.environment[0] = self.variable.as_ptr().cast();
        // SAFETY: Each string ends with a zero, and each list with a null pointer.
        unsafe {
            libc::execve(self.program.as_ptr(), self.arguments.as_ptr(), self.environment.as_ptr())
        };
    }
}

struct Handlers {
    /// A fork, such as a probe, has the handlers too, but they are not meant for it.
    pid: u32,
    /// Only a thread that has crashed takes the lock, so any later one waits there for the `exec`.
    command: Mutex<Command>,
    /// What each of [`SIGNALS`] did before.
    previous: [libc::sigaction; SIGNALS.len()],
}

static HANDLERS: OnceLock<Handlers> = OnceLock::new();
static RUNS_IN_PROGRESS: AtomicUsize = AtomicUsize::new(0);

thread_local! {
    static HEARTBEAT: Cell<*const Heartbeat> = const { Cell::new(ptr::null()) };
}

/// Sets what a signal does, if `action` is given, and returns what it did before.
fn swap_action(signal: c_int, action: Option<&libc::sigaction>) -> libc::sigaction {
    // SAFETY: Zeros are a valid `sigaction`, and an action is either `on_signal` or was installed before.
    unsafe {
        let mut previous = mem::zeroed();
        libc::sigaction(signal, action.map_or(ptr::null(), ptr::from_ref), &mut previous);
        previous
    }
}

fn install() -> Handlers {
    let command = Mutex::new(Command::of_this_process());
    let previous = SIGNALS.map(|(signal, _)| swap_action(signal, None));
    // Only a runtime for which faults are routine, such as a JIT or a WebAssembly host, handles SIGILL.
    let has_runtime = swap_action(libc::SIGILL, None).sa_sigaction != libc::SIG_DFL;
    for ((signal, _), mut action) in SIGNALS.into_iter().zip(previous) {
        action.sa_sigaction = on_signal as *const () as usize;
        // A signal that is blocked in the handler would stay blocked after `exec`.
        action.sa_flags = libc::SA_SIGINFO | libc::SA_ONSTACK | libc::SA_NODEFER;
        if signal == libc::SIGABRT || !has_runtime {
            swap_action(signal, Some(&action));
        }
    }
    // SAFETY: `on_exit` does not unwind.
    unsafe { libc::atexit(on_exit) };
    Handlers { pid: process::id(), command, previous }
}

/// Gives each signal back to whatever had it before: for SIGSEGV, std, which names a stack overflow.
pub(super) fn uninstall() {
    let Some(handlers) = HANDLERS.get() else { return };
    for ((signal, _), action) in SIGNALS.into_iter().zip(&handlers.previous) {
        swap_action(signal, Some(action));
    }
}

pub(super) fn begin_run() {
    HANDLERS.get_or_init(install);
    RUNS_IN_PROGRESS.fetch_add(1, SeqCst);
}

pub(super) fn end_run() {
    RUNS_IN_PROGRESS.fetch_sub(1, SeqCst);
}

/// While it lives, a crash of this thread is blamed on the call on its heartbeat.
pub(super) struct Watch<'a> {
    _heartbeat: &'a Heartbeat,
    _stack: Vec<u8>,
    previous_stack: libc::stack_t,
}

impl<'a> Watch<'a> {
    pub(super) fn new(heartbeat: &'a Heartbeat) -> Self {
        HEARTBEAT.set(heartbeat);
        let mut stack = Vec::<u8>::with_capacity(HANDLER_STACK_BYTES);
        let ours = libc::stack_t {
            ss_sp: stack.as_mut_ptr().cast(),
            ss_flags: 0,
            ss_size: stack.capacity(),
        };
        let mut previous_stack = ours;
        // SAFETY: The memory is ours until `drop` has put the previous stack back.
        unsafe { libc::sigaltstack(&ours, &mut previous_stack) };
        Self { _heartbeat: heartbeat, _stack: stack, previous_stack }
    }
}

impl Drop for Watch<'_> {
    fn drop(&mut self) {
        HEARTBEAT.set(ptr::null());
        // SAFETY: It is the stack that std gave this thread, which lasts as long as the thread.
        unsafe { libc::sigaltstack(&self.previous_stack, ptr::null_mut()) };
    }
}

/// Unlike `eprintln`, it takes no lock and is not captured by the test harness.
pub(super) fn write_to_stderr(text: fmt::Arguments) {
    // SAFETY: The descriptor is only borrowed, since the file is never dropped.
    let mut stderr = ManuallyDrop::new(unsafe { File::from_raw_fd(libc::STDERR_FILENO) });
    stderr.write_fmt(text).ok();
}

fn own_handlers() -> Option<&'static Handlers> {
    HANDLERS.get().filter(|handlers| handlers.pid == process::id())
}

/// Restarts the program if this thread is in a solver. Else, or if that fails, it returns.
fn restart(signal: c_int) {
    // SAFETY: A `Watch` borrows the heartbeat for as long as the pointer is set.
    let Some(heartbeat) = (unsafe { HEARTBEAT.get().as_ref() }) else { return };
    let Some(Ok(mut command)) = own_handlers().map(|handlers| handlers.command.lock()) else {
        return;
    };
    // A panic that cannot unwind, as at undefined behaviour, ends in an abort. Its heap is sound.
    if signal == libc::SIGABRT && thread::panicking() {
        let panic = panics::take_last();
        write_to_stderr(format_args!("{}\n", panic.got));
        if let Some(backtrace) = panic.backtrace {
            write_to_stderr(format_args!("stack backtrace:\n{backtrace}"));
        }
    }
    let what = describe(signal);
    let Some((call, _)) = heartbeat.current_call() else {
        let index = heartbeat.index.load(SeqCst);
        return write_to_stderr(format_args!(
            "gridproof: outside any solver, after case {index}, the program {what}.\n"
        ));
    };
    write_to_stderr(format_args!(
        "gridproof: a solver {what}. Starting again, to shrink its case.\n"
    ));
    if earlier_crashes().len() < MOST_RESTARTS {
        command.execute(heartbeat.part, call, signal);
    }
    write_to_stderr(format_args!("gridproof: cannot start again. It was case {}.\n", call.index));
}

/// Linux starts no thread while another is executing the program anew. A caller that was refused
/// one waits here for that to end it, lest it report the refusal in place of the crash.
pub(super) fn wait_for_restart() {
    if let Some(handlers) = own_handlers() {
        drop(handlers.command.lock());
    }
}

extern "C" fn on_signal(signal: c_int, info: *mut libc::siginfo_t, _: *mut libc::c_void) {
    restart(signal);
    uninstall();
    // A bad access happens again on return, with its address, which std's handler needs.
    // SAFETY: With `SA_SIGINFO`, the system passes a valid `info`.
    let is_bad_access =
        [libc::SIGSEGV, libc::SIGBUS].contains(&signal) && unsafe { (*info).si_code } > 0;
    if !is_bad_access {
        // SAFETY: `raise` may be called in a signal handler.
        unsafe { libc::raise(signal) };
    }
}

/// An `exit` during a run fails the process, whatever its code.
extern "C" fn on_exit() {
    if own_handlers().is_some() && RUNS_IN_PROGRESS.load(SeqCst) > 0 {
        restart(EXIT);
        fail(format_args!("gridproof: `exit` was called while solvers were being compared.\n"));
    }
}

/// Runs before `main`, since a program that was restarted might never begin a run.
#[used]
#[cfg_attr(target_vendor = "apple", unsafe(link_section = "__DATA,__mod_init_func"))]
#[cfg_attr(not(target_vendor = "apple"), unsafe(link_section = ".init_array"))]
static AT_START: extern "C" fn() = at_start;

extern "C" fn at_start() {
    if EARLIER.is_some() {
        // SAFETY: `require_reported` does not unwind.
        unsafe { libc::atexit(require_reported) };
    }
}

/// A program that crashed, and then ran to its end without that failure, has not passed.
extern "C" fn require_reported() {
    let is_own = EARLIER.as_ref().is_some_and(|earlier| earlier.pid == process::id());
    if let Some(crash) =
        earlier_crashes().iter().find(|crash| is_own && !crash.is_reported.load(SeqCst))
    {
        let what = describe(crash.signal);
        let index = crash.call.index;
        fail(format_args!(
            "gridproof: a solver {what} on case {index}, but the program did not come to that case again.\n"
        ));
    }
}

fn fail(message: fmt::Arguments) -> ! {
    write_to_stderr(message);
    // SAFETY: It ends the process.
    unsafe { libc::_exit(1) }
}
