//! Orders a plan's cases by what they cost this program, and ends the search on time.
//!
//! In a timed search each case first gets a short slice of processor time. One that overruns it is
//! put off, and the cases that were put off get half of the time, with the whole limit each. So a
//! slow program meets many cheap cases, and still some costly ones. A quick program overruns
//! nothing, and gets the plan's own order.

use std::{
    collections::{BTreeMap, HashMap},
    task::{Poll, ready},
    time::{Duration, Instant},
};

use super::{Plan, Purpose, Step, Summary};

/// The slice is this long, or a few times the cheapest case so far if that is longer.
const LEAST_SLICE: Duration = Duration::from_millis(250);
const SLICE_OVER_CHEAPEST: u32 = 4;
/// Until some case fits into its slice, the slice doubles after each so many that overran.
const OVERRUNS_TO_DOUBLE: u32 = 4;
/// The cheap cases have this much time before the first costly one.
const HEAD_START: Duration = Duration::from_secs(2);
/// What a costly case is taken to cost until it has ended, so that not all lanes start one at once.
const ADVANCE: Duration = Duration::from_secs(2);
/// The most generated cases that wait for their turn.
const MOST_PUT_OFF: usize = 64;
/// Of a class that nearly always overruns, one case in so many is still tried.
const TRY_EVERY: u64 = 8;

/// A step, and how it is to be run.
pub(super) struct Turn<S> {
    pub step: Step<S>,
    pub slice: Option<Duration>,
    /// Whether it has overrun a slice before.
    pub costly: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Open,
    /// The program is known to be too slow, so costly cases can show nothing new.
    CheapOnly,
    Closed,
}

/// What became of the generated cases of one class.
#[derive(Default)]
struct Class {
    tried: u64,
    overran: u64,
    seen_since: u64,
}

/// Orders the cases that were put off: by size, the extremes last. `number` and `sanitized`
/// only make the key unique.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    is_extreme: bool,
    weight: usize,
    number: u64,
    sanitized: bool,
}

pub(super) struct Schedule<S> {
    plan: Plan<S>,
    deadline: Option<Instant>,
    by_cost: bool,
    phase: Phase,
    started: bool,
    cheapest: Option<Duration>,
    least_slice: Duration,
    /// How many cases have overrun their slice, unless one has fitted.
    only_overruns: Option<u32>,
    classes: HashMap<i64, Class>,
    put_off: BTreeMap<Rank, Step<S>>,
    /// Cases that were in flight at the deadline, and then overran their slice.
    overdue: Vec<Step<S>>,
    dropped: u64,
    cheap_time: Duration,
    costly_time: Duration,
    costly_turns: u64,
}

impl<S: Clone> Schedule<S> {
    /// A search for a set number of cases runs them all, and so keeps the plan's order.
    pub fn new(plan: Plan<S>, time: Option<Duration>, cases: Option<u64>) -> Self {
        Self {
            plan,
            deadline: time.and_then(|time| Instant::now().checked_add(time)),
            by_cost: time.is_some() && cases.is_none(),
            phase: Phase::Open,
            started: false,
            cheapest: None,
            least_slice: LEAST_SLICE,
            only_overruns: Some(0),
            classes: HashMap::new(),
            put_off: BTreeMap::new(),
            overdue: Vec::new(),
            dropped: 0,
            cheap_time: Duration::ZERO,
            costly_time: Duration::ZERO,
            costly_turns: 0,
        }
    }

    /// After `None`, there may be more: a case that is running can still be put off.
    pub fn next(&mut self) -> Poll<Option<Turn<S>>> {
        let is_open = self.phase == Phase::Open;
        if self.phase == Phase::Closed || !is_open && self.is_late() {
            return Poll::Ready(None);
        }
        // The first case is required too, so that no report rests on nothing.
        if is_open && (self.plan.has_required() || !self.started) {
            let step = ready!(self.plan.next());
            self.started = true;
            return Poll::Ready(step.map(|step| Turn { step, slice: None, costly: false }));
        }
        if let Some(step) = self.overdue.pop() {
            return Poll::Ready(Some(self.costly_turn(step)));
        }
        if self.is_late() {
            // A case that overran may be an endless loop, so one such always gets its verdict.
            return Poll::Ready(if self.costly_turns == 0 { self.next_costly() } else { None });
        }
        if self.costly_time + HEAD_START <= self.cheap_time
            && let Some(turn) = self.next_costly()
        {
            return Poll::Ready(Some(turn));
        }
        while let Some(step) = ready!(self.plan.next()) {
            if !self.passes_over(&step) {
                return Poll::Ready(Some(Turn { step, slice: self.slice(), costly: false }));
            }
            self.dropped += 1;
            self.plan.generated.learn(&step.source, None);
        }
        Poll::Ready(self.next_costly())
    }

    /// Notes a turn that needs no other. `summary` is `None` if its case was left out.
    pub fn finished(&mut self, turn: &Turn<S>, summary: Option<&Summary>, took: Duration) {
        if turn.costly {
            self.costly_time = (self.costly_time + took).saturating_sub(ADVANCE);
            return;
        }
        if summary.is_some() {
            self.cheapest = Some(self.cheapest.map_or(took, |cheapest| cheapest.min(took)));
            if turn.slice.is_some() {
                self.only_overruns = None;
            }
        }
        self.note_first_try(turn, summary, took, false);
    }

    /// Puts off a turn that overran its slice. `weight` is the size of its case.
    pub fn overran(&mut self, turn: Turn<S>, weight: usize, took: Duration) {
        self.note_first_try(&turn, None, took, true);
        if let Some(count) = &mut self.only_overruns {
            *count += 1;
            if count.is_multiple_of(OVERRUNS_TO_DOUBLE) {
                self.least_slice = self.least_slice.saturating_mul(2);
                self.classes.clear();
            }
        }
        let step = turn.step;
        if self.phase == Phase::Open && self.is_late() {
            self.overdue.push(step);
            return;
        }
        let Step { purpose, number, sanitized, .. } = step;
        let rank = Rank { is_extreme: purpose == Purpose::Extreme, weight, number, sanitized };
        self.put_off.insert(rank, step);

        let generated = self.put_off.iter().filter(|(_, step)| step.purpose == Purpose::Generated);
        if let Some((&largest, _)) = generated.skip(MOST_PUT_OFF).last() {
            self.put_off.remove(&largest);
            self.dropped += u64::from(!largest.sanitized);
        }
    }

    /// From now on only cheap cases are sent.
    pub fn keep_to_cheap(&mut self) {
        if self.phase == Phase::Open {
            (self.phase, self.by_cost) = (Phase::CheapOnly, true);
            self.overdue.clear();
        }
    }

    pub fn close(&mut self) {
        self.phase = Phase::Closed;
    }

    /// The cases that were put off or passed over, and never ran.
    pub fn never_run(&self) -> u64 {
        self.dropped + self.put_off.values().filter(|step| !step.sanitized).count() as u64
    }

    fn is_late(&self) -> bool {
        self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    fn slice(&self) -> Option<Duration> {
        let cheapest = self.cheapest.unwrap_or_default();
        match self.phase {
            _ if !self.by_cost => None,
            Phase::Open => Some(self.least_slice.max(SLICE_OVER_CHEAPEST * cheapest)),
            Phase::CheapOnly | Phase::Closed => Some(LEAST_SLICE),
        }
    }

    fn note_first_try(
        &mut self,
        turn: &Turn<S>,
        summary: Option<&Summary>,
        took: Duration,
        overran: bool,
    ) {
        if turn.slice.is_some() {
            self.cheap_time += took;
        }
        if turn.step.purpose == Purpose::Generated && !turn.step.sanitized {
            let class = self.classes.entry(turn.step.class).or_default();
            class.tried += 1;
            class.overran += u64::from(overran);
            self.plan.generated.learn(&turn.step.source, summary);
        }
    }

    /// Whether to spare the slice that this step would most likely overrun.
    fn passes_over(&mut self, step: &Step<S>) -> bool {
        if step.purpose != Purpose::Generated || step.sanitized {
            return false;
        }
        let class = self.classes.entry(step.class).or_default();
        if class.overran < 2 || 4 * class.overran < 3 * class.tried {
            return false;
        }
        class.seen_since += 1;
        !class.seen_since.is_multiple_of(TRY_EVERY)
    }

    /// By turns the smallest case, on which slowness most likely is a bug, and the largest, which
    /// most likely breaks a limit.
    fn next_costly(&mut self) -> Option<Turn<S>> {
        let (_, step) = match self.phase {
            Phase::Open if self.costly_turns % 2 == 1 => self.put_off.pop_last(),
            Phase::Open => self.put_off.pop_first(),
            Phase::CheapOnly | Phase::Closed => None,
        }?;
        Some(self.costly_turn(step))
    }

    fn costly_turn(&mut self, step: Step<S>) -> Turn<S> {
        self.costly_turns += 1;
        self.costly_time += ADVANCE;
        Turn { step, slice: None, costly: true }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Plays a minute of a program whose case `n` takes `cost(n)` milliseconds, with no process and
    /// no clock. Gives the cases that ran to their end, and how many never ran.
    fn play(cost: fn(u64) -> u64) -> (Vec<u64>, u64) {
        let plan = Plan::new(Vec::new(), (0..).map(|case| Step::generated(case, case as i64 % 2)));
        let mut schedule = Schedule::new(plan, Some(Duration::from_secs(3600)), None);
        let summary =
            Summary { size: String::new(), size_class: String::new(), weight: 1, answer: None };
        let (mut ran, mut spent) = (Vec::new(), Duration::ZERO);
        while spent < Duration::from_secs(60) {
            let Poll::Ready(Some(turn)) = schedule.next() else { panic!("the plan has no end") };
            let cost = Duration::from_millis(cost(turn.step.source));
            if let Some(slice) = turn.slice.filter(|&slice| slice < cost) {
                spent += slice;
                schedule.overran(turn, 1, slice);
            } else {
                spent += cost;
                ran.push(turn.step.source);
                schedule.finished(&turn, Some(&summary), cost);
            }
        }
        (ran, schedule.never_run())
    }

    #[test]
    fn a_quick_program_gets_the_plans_own_order() {
        assert_eq!(play(|_| 100), (Vec::from_iter(0..600), 0));
    }

    #[test]
    fn cheap_and_costly_cases_share_the_time() {
        // In the plan's own order there would be time for 12 of each.
        let (ran, never_run) = play(|case| if case % 2 == 0 { 20 } else { 5000 });
        let costly = ran.iter().filter(|case| *case % 2 == 1).count();
        assert!((5..=7).contains(&costly) && ran.len() > 400, "{costly} of {}", ran.len());
        assert!(never_run > 400);
    }

    #[test]
    fn where_every_case_is_slow_the_slice_grows_to_fit() {
        // The first case is a small sample. There is time for 100 of the others.
        let (ran, _) = play(|case| if case == 0 { 10 } else { 600 });
        assert!(ran.len() > 90, "{}", ran.len());
    }
}
