//! The strategy and the functions, on one thread: making a case, judging it, and shrinking it.
//!
//! Cases and answers never leave the thread that made them. Only their `Debug` text does.

use crate::{
    guard::{Call, Fault, Heartbeat, Input},
    report::Kind,
};
use proptest::{
    strategy::{Strategy, ValueTree},
    test_runner::{Config, Reason, RngAlgorithm, TestRng, TestRunner},
};
use std::{
    fmt::{self, Debug},
    str::FromStr,
    sync::mpsc::Sender,
};

/// How many inner values `prop_flat_map` draws for a simpler outer one, to find one that fails.
const REDRAWS: u32 = 500;

/// All that a case depends on, besides the strategy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct CaseId {
    pub seed: u64,
    pub index: u64,
}

impl CaseId {
    /// The case's own ChaCha stream. Kept failures rely on this key.
    fn rng(self) -> TestRng {
        let key = [self.seed, self.index, 0, 0].map(u64::to_le_bytes);
        TestRng::from_seed(RngAlgorithm::ChaCha, key.as_flattened())
    }
}

impl fmt::Display for CaseId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}", self.seed, self.index)
    }
}

impl FromStr for CaseId {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let (seed, index) = text.split_once(':').ok_or(())?;
        Ok(Self { seed: seed.parse().map_err(drop)?, index: index.parse().map_err(drop)? })
    }
}

/// The user's code, in the order in which it runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Party {
    Strategy,
    Reference,
    Fast,
    Agree,
}

impl Party {
    pub(super) fn of(call: Call) -> Self {
        [Self::Strategy, Self::Reference, Self::Fast, Self::Agree][call.solver]
    }
}

/// By party: the case, the two answers, or what happened in place of one.
pub(super) type Said = [Option<String>; 4];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Mismatch {
    pub culprit: Party,
    pub kind: Kind,
    pub said: Said,
}

/// How far shrinking went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shrinking {
    NotTried,
    /// The case did not fail in the same way a second time.
    NotRepeated,
    /// The strategy panicked, or something hung, on a simpler case.
    Stopped,
    OutOfSteps,
    Done,
}

/// [`Functions`] without their types.
pub(super) trait Subject: Send + Sync {
    /// How the case fails, if it does. A hang is reported at `place`.
    fn check(&self, id: CaseId, place: u64, heartbeat: &Heartbeat) -> Option<Box<Mismatch>>;

    /// What the parties before `hung` make of the case.
    fn recall(&self, id: CaseId, hung: Party, heartbeat: &Heartbeat) -> Said;

    /// Sends each simpler case that fails as `first` did, with how things stand if no more follows.
    fn shrink(
        &self,
        id: CaseId,
        first: Mismatch,
        steps: u32,
        heartbeat: &Heartbeat,
        to: &Sender<(Mismatch, Shrinking)>,
    );
}

pub(super) struct Functions<S, N, F, G> {
    strategy: S,
    reference: N,
    fast: F,
    agree: G,
    config: Config,
}

impl<S, N, F, G> Functions<S, N, F, G> {
    pub(super) fn new(strategy: S, reference: N, fast: F, agree: G) -> Self {
        // A tree reads `cases` only as its number of redraws.
        let config = Config { cases: REDRAWS, failure_persistence: None, ..Config::default() };
        Self { strategy, reference, fast, agree, config }
    }
}

/// Makes the calls for one case, each under guard.
#[derive(Clone, Copy)]
struct Caller<'a> {
    heartbeat: &'a Heartbeat,
    place: u64,
}

type Reply<T> = Result<T, Box<Fault>>;

impl Caller<'_> {
    #[inline]
    fn call<T>(self, party: Party, work: impl FnOnce() -> T) -> Reply<T> {
        let call = Call { index: self.place, solver: party as usize, input: Input::Case };
        self.heartbeat.guard(call, work)
    }
}

fn text(reply: &Reply<impl Debug>) -> Option<String> {
    Some(match reply {
        Ok(answer) => format!("{answer:?}"),
        Err(fault) => fault.got.clone(),
    })
}

impl<S, N, F, G, A, B> Functions<S, N, F, G>
where
    S: Strategy,
    N: Fn(&S::Value) -> A,
    F: Fn(&S::Value) -> B,
    G: Fn(&S::Value, &A, &B) -> bool,
    A: Debug,
    B: Debug,
{
    /// Each case has a runner of its own, since a runner counts what filters have refused.
    fn generate(&self, id: CaseId, config: Config, caller: Caller) -> Reply<(S::Tree, S::Value)> {
        let made = caller.call(Party::Strategy, || {
            let tree = self.strategy.new_tree(&mut TestRunner::new_with_rng(config, id.rng()))?;
            let case = tree.current();
            Ok((tree, case))
        })?;
        made.map_err(|reason: Reason| {
            Box::new(Fault { kind: Kind::Panic, got: format!("gave up: {reason}") })
        })
    }

    fn judge(&self, case: &S::Value, caller: Caller) -> Option<Box<Mismatch>> {
        let reference = caller.call(Party::Reference, || (self.reference)(case));
        let fast = caller.call(Party::Fast, || (self.fast)(case));
        let (culprit, kind, agree) = match (&reference, &fast) {
            (Err(_), _) => (Party::Reference, Kind::Panic, None),
            (_, Err(_)) => (Party::Fast, Kind::Panic, None),
            (Ok(reference), Ok(fast)) => {
                match caller.call(Party::Agree, || (self.agree)(case, reference, fast)) {
                    Ok(true) => return None,
                    Ok(false) => (Party::Fast, Kind::Wrong, None),
                    Err(fault) => (Party::Agree, Kind::Panic, Some(fault.got)),
                }
            }
        };
        let said = [Some(format!("{case:?}")), text(&reference), text(&fast), agree];
        Some(Box::new(Mismatch { culprit, kind, said }))
    }
}

impl<S, N, F, G, A, B> Subject for Functions<S, N, F, G>
where
    Self: Send + Sync,
    S: Strategy,
    N: Fn(&S::Value) -> A,
    F: Fn(&S::Value) -> B,
    G: Fn(&S::Value, &A, &B) -> bool,
    A: Debug,
    B: Debug,
{
    fn check(&self, id: CaseId, place: u64, heartbeat: &Heartbeat) -> Option<Box<Mismatch>> {
        let caller = Caller { heartbeat, place };
        match self.generate(id, self.config.clone(), caller) {
            Ok((_, case)) => self.judge(&case, caller),
            Err(fault) => {
                let said = [Some(fault.got), None, None, None];
                Some(Box::new(Mismatch { culprit: Party::Strategy, kind: fault.kind, said }))
            }
        }
    }

    fn recall(&self, id: CaseId, hung: Party, heartbeat: &Heartbeat) -> Said {
        let (caller, mut said) = (Caller { heartbeat, place: 0 }, Said::default());
        if hung > Party::Strategy
            && let Ok((_, case)) = self.generate(id, self.config.clone(), caller)
        {
            said[0] = Some(format!("{case:?}"));
            if hung > Party::Reference {
                said[1] = text(&caller.call(Party::Reference, || (self.reference)(&case)));
            }
            if hung > Party::Fast {
                said[2] = text(&caller.call(Party::Fast, || (self.fast)(&case)));
            }
        }
        said
    }

    fn shrink(
        &self,
        id: CaseId,
        first: Mismatch,
        steps: u32,
        heartbeat: &Heartbeat,
        to: &Sender<(Mismatch, Shrinking)>,
    ) {
        let caller = Caller { heartbeat, place: 0 };
        // Redraws may take half of the steps, so that they cannot leave the rest of a case large.
        let config = Config { max_flat_map_regens: steps / 2, ..self.config.clone() };
        let Ok((mut tree, case)) = self.generate(id, config, caller) else { return };
        let fails_alike = |case: &S::Value| {
            self.judge(case, caller)
                .filter(|it| (it.culprit, it.kind) == (first.culprit, first.kind))
        };
        let Some(mut simplest) = fails_alike(&case) else { return };

        let (mut has_failed, mut ending) = (true, Shrinking::OutOfSteps);
        for _ in 0..steps {
            if has_failed && to.send((*simplest.clone(), Shrinking::Stopped)).is_err() {
                return;
            }
            let next = caller.call(Party::Strategy, || {
                let has_moved = if has_failed { tree.simplify() } else { tree.complicate() };
                has_moved.then(|| tree.current())
            });
            let Ok(next) = next else { return };
            let Some(case) = next else {
                ending = Shrinking::Done;
                break;
            };
            let finding = fails_alike(&case);
            if heartbeat.is_abandoned() {
                return;
            }
            has_failed = finding.is_some();
            simplest = finding.unwrap_or(simplest);
        }
        to.send((*simplest, ending)).ok();
    }
}
