//! Watching over the shrinking of one failure, in which any simpler case may hang or crash.
//!
//! A solver that has hung or crashed is a suspect, and its calls are probed. If another solver does so
//! on the way, shrinking starts over with that one as a suspect too, and its case is reported as well.

use crate::{
    guard::{CAN_PROBE, Call, Fault, Heartbeat, Input, Part, Precautions, Stop, Suspect, Watchdog},
    report::{Failure, Kind, abridged},
};
use std::{
    io,
    ops::ControlFlow::{self, Break, Continue},
    panic,
    sync::{
        Arc,
        mpsc::{self, RecvTimeoutError, Sender},
    },
    time::{Duration, Instant},
};

/// A probe takes a millisecond at best, so shrinking with probes ends after this long.
const PROBING_TIME: Duration = Duration::from_secs(60);

/// A probe may always take this long, so that a busy machine is not taken for a hang.
const SHORTEST_PROBE: Duration = Duration::from_millis(50);

/// How one solver fails on one case.
#[derive(Clone)]
pub(crate) struct Finding<C> {
    pub case: C,
    pub solver: usize,
    /// The reference's answer, if it gave one.
    pub expected: Option<String>,
    pub fault: Fault,
}

/// Makes the calls for one case, each under guard.
#[derive(Clone, Copy)]
pub(crate) struct Caller<'a> {
    pub heartbeat: &'a Heartbeat,
    pub index: u64,
}

impl Caller<'_> {
    #[inline]
    pub(crate) fn call<T>(self, solver: usize, work: impl FnOnce() -> T) -> Result<T, Box<Fault>> {
        self.heartbeat.guard(Call { index: self.index, solver, input: Input::Case }, work)
    }
}

/// How far shrinking went.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Ending {
    /// No simpler case fails in the same way.
    Done,
    OutOfSteps,
    /// It was interrupted, its time was up, or the next simpler case could not be made.
    Stopped,
    /// The case did not fail in the same way a second time.
    NotRepeated,
    /// The simpler cases were slow, but did not hang.
    OnlySlow,
}

enum Event<C> {
    Simpler(Finding<C>),
    /// A hang or a crash that is not the failure being shrunk.
    Other(Finding<C>),
    /// The simplest case that hung in a probe now gets the whole timeout.
    Confirming,
    Ended(Ending),
}

/// The shrinking thread's side.
pub(crate) struct Trial<'a, C> {
    heartbeat: &'a Heartbeat,
    events: Sender<Event<C>>,
    solver: usize,
    kind: Kind,
    deadline: Option<Instant>,
    step: u64,
    failing: u64,
}

impl<'a, C> Trial<'a, C> {
    /// For the calls of the next step.
    pub(crate) fn caller(&self) -> Caller<'a> {
        Caller { heartbeat: self.heartbeat, index: self.step }
    }

    /// Takes one step: whether the case that `judge` tries fails in the same way. It breaks if
    /// shrinking is to stop.
    pub(crate) fn fails(
        &mut self,
        judge: impl FnOnce(Caller) -> Option<Finding<C>>,
    ) -> ControlFlow<(), bool> {
        if self.heartbeat.is_abandoned() || self.deadline.is_some_and(|end| Instant::now() > end) {
            return Break(());
        }
        let finding = judge(self.caller());
        let is_known_stop = self.heartbeat.stops().iter().any(|stop| stop.call.index == self.step);
        self.step += 1;
        let Some(finding) = finding else { return Continue(false) };
        let is_alike = finding.solver == self.solver && finding.fault.kind == self.kind;
        if is_alike {
            self.failing += 1;
            self.events.send(Event::Simpler(finding)).ok();
        } else if is_known_stop {
            self.events.send(Event::Other(finding)).ok();
        }
        Continue(is_alike)
    }

    /// `judge` tries the simplest case that failed. That is needed only for a hang.
    pub(crate) fn end(self, mut ending: Ending, judge: impl FnOnce(Caller) -> Option<Finding<C>>) {
        if self.kind == Kind::Hang && self.failing > 1 && !self.heartbeat.is_abandoned() {
            self.events.send(Event::Ended(ending)).ok();
            self.events.send(Event::Confirming).ok();
            self.heartbeat.drop_precautions();
            judge(self.caller());
            ending = Ending::OnlySlow;
        }
        self.events.send(Event::Ended(ending)).ok();
    }
}

/// What shrinking made of a failure.
pub(crate) struct Shrunk<C> {
    /// `None` if the failure stays as it was found.
    pub simplest: Option<Finding<C>>,
    pub ending: Ending,
    other: Option<Finding<C>>,
}

impl<C> Shrunk<C> {
    /// What the reader of a failure should know of its shrinking.
    pub(crate) fn remarks(
        &self,
        name: impl Fn(usize) -> String,
        print: impl Fn(&C) -> String,
    ) -> Vec<String> {
        let ending = match self.ending {
            Ending::Done => None,
            Ending::OutOfSteps => Some("Shrinking ran out of steps: `shrink_steps` allows more."),
            Ending::Stopped => Some("Shrinking stopped early."),
            Ending::NotRepeated => Some(
                "It did not fail in that way a second time: something besides the case decides.",
            ),
            Ending::OnlySlow => Some("The simpler cases that seemed to hang do answer in time."),
        };
        let other = self.other.as_ref().map(|other| {
            let name = name(other.solver);
            let verb = other.fault.kind.past_tense();
            let case = abridged(print(&other.case).trim_end()).replace('\n', "\n    ");
            format!(
                "While shrinking, `{name}` also {verb} on this case ({}):\n    {case}",
                other.fault.got
            )
        });
        ending.map(String::from).into_iter().chain(other).collect()
    }
}

/// The calling thread's side.
pub(crate) struct Supervisor<'a> {
    pub timeout: Duration,
    pub interrupted: &'a mut dyn FnMut() -> bool,
}

impl Supervisor<'_> {
    /// Each simpler case that hangs uses up its limit, so that is a small part of the timeout.
    fn suspect(&self, solver: usize, kind: Kind) -> Suspect {
        let limit = self.timeout / if kind == Kind::Hang { 100 } else { 10 };
        Suspect { solver, limit: limit.max(SHORTEST_PROBE) }
    }

    /// Runs `work` on a thread of its own and takes what it sends, until it ends or the run is
    /// interrupted. If it hangs, that call is returned.
    fn watch<T: Send + 'static>(
        &mut self,
        part: Part,
        precautions: Precautions,
        work: impl FnOnce(&Heartbeat, Sender<T>) + Send + 'static,
        mut take: impl FnMut(T),
    ) -> io::Result<Option<Call>> {
        let (sender, receiver) = mpsc::channel();
        let (mut watchdog, thread) =
            Heartbeat::spawn(part, precautions, |heartbeat| work(heartbeat, sender))?;
        while !(self.interrupted)() {
            match receiver.recv_timeout(Watchdog::period(self.timeout)) {
                Ok(value) => take(value),
                Err(RecvTimeoutError::Timeout) => {
                    if let Some(call) = watchdog.hung(self.timeout) {
                        return Ok(Some(call));
                    }
                }
                Err(RecvTimeoutError::Disconnected) => {
                    thread.join().unwrap_or_else(|panic| panic::resume_unwind(panic));
                    break;
                }
            }
        }
        watchdog.abandon();
        Ok(None)
    }

    /// A solver's answer to one case, or what happened instead. `near` is how another fails on it.
    pub(crate) fn ask(
        &mut self,
        part: Part,
        near: &Fault,
        solve: impl FnOnce() -> String + Send + 'static,
    ) -> io::Result<String> {
        let suspects = Vec::from_iter(near.is_fatal().then(|| self.suspect(0, near.kind)));
        let mut answer = "no answer".into();
        let work = move |heartbeat: &Heartbeat, sender: Sender<String>| {
            let answer = Caller { heartbeat, index: 0 }.call(0, solve);
            sender.send(answer.unwrap_or_else(|fault| fault.got)).ok();
        };
        self.watch(part, Precautions { stops: part.crashes(), suspects }, work, |sent| {
            answer = sent
        })?;
        Ok(answer)
    }

    /// Has `shrink` make the failure of that solver small. Its first step is the case as it was found.
    pub(crate) fn shrink<C: Send + 'static>(
        &mut self,
        part: Part,
        solver: usize,
        fault: &Fault,
        shrink: impl Fn(Trial<C>) + Send + Sync + 'static,
    ) -> io::Result<Shrunk<C>> {
        let shrink = Arc::new(shrink);
        let kind = fault.kind;
        let mut shrunk = Shrunk { simplest: None, ending: Ending::Stopped, other: None };
        if fault.is_fatal() && !CAN_PROBE {
            return Ok(shrunk);
        }
        let mut stops = part.crashes();
        loop {
            let own = fault.is_fatal().then(|| self.suspect(solver, kind));
            let others = stops.iter().map(|stop| self.suspect(stop.call.solver, stop.fault.kind));
            let suspects: Vec<_> = own.into_iter().chain(others).collect();
            let deadline = (!suspects.is_empty()).then(|| Instant::now() + PROBING_TIME);
            let shrink = Arc::clone(&shrink);
            let work = move |heartbeat: &Heartbeat, events| {
                shrink(Trial { heartbeat, events, solver, kind, deadline, step: 0, failing: 0 });
            };
            let mut is_confirming = false;
            let precautions = Precautions { stops: stops.clone(), suspects };
            let hung = self.watch(part, precautions, work, |event| match event {
                Event::Simpler(finding) => shrunk.simplest = Some(finding),
                Event::Other(finding) => shrunk.other = shrunk.other.take().or(Some(finding)),
                Event::Confirming => is_confirming = true,
                Event::Ended(ending) => shrunk.ending = ending,
            })?;
            let is_confirmed = hung.is_some_and(|call| is_confirming && call.solver == solver);
            if kind == Kind::Hang {
                // What stands in the report is the whole timeout, and only a case that reached it.
                let is_as_found = !is_confirming && hung.is_none() && shrunk.ending == Ending::Done;
                shrunk.simplest = shrunk.simplest.filter(|_| is_confirmed || is_as_found);
                if let Some(simplest) = &mut shrunk.simplest {
                    simplest.fault = fault.clone();
                }
            }
            match hung {
                Some(call)
                    if !is_confirming
                        && stops.iter().all(|stop| stop.call.solver != call.solver) =>
                {
                    stops.push(Stop { call, fault: Fault::hang(self.timeout) });
                }
                _ => return Ok(shrunk),
            }
        }
    }
}

impl Failure {
    /// Fills in what the solver did. A backtrace is printed and not stored, since it differs from
    /// build to build.
    pub(crate) fn set_fault(&mut self, fault: Fault) {
        if let Some(backtrace) = fault.backtrace {
            eprintln!("`{}` {}\nstack backtrace:\n{backtrace}", self.solver, fault.got);
        }
        self.kind = fault.kind;
        self.got = fault.got;
    }
}
