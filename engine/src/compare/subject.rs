//! The strategy and the functions, on one thread: making a case, judging it, and shrinking it.
//!
//! Cases and answers never leave the thread that made them. Only their text does.

use super::{
    Codec, IntoStrategy,
    codec::CaseText,
    kept::{self, Kept},
    strategy::CaseId,
};
use crate::{
    Auto,
    guard::Fault,
    report::Kind,
    trial::{Caller, Ending, Finding, Trial},
};
use proptest::{
    strategy::{BoxedStrategy, Strategy, ValueTree},
    test_runner::{Config, TestRunner},
};
use std::{
    any::Any,
    cell::OnceCell,
    fmt::Debug,
    ops::ControlFlow::{Break, Continue},
    sync::Arc,
};

/// How many inner values `prop_flat_map` draws for a simpler outer one, to find one that fails.
const REDRAWS: u32 = 500;

// The user's code, numbered as solvers are in a `Call`. The functions under test come last.
pub(super) const STRATEGY: usize = 0;
const AGREE: usize = 1;
const REQUIRE: usize = 2;
const REFERENCE: usize = 3;
const FIRST_SOLVER: usize = 4;

/// A function under test. It also gets the reference's answer, so that `compare_steps` can stop early.
type Solve<T, A, B> = Arc<dyn Fn(&T, &A) -> B + Send + Sync>;
type Agree<T, A, B> = dyn Fn(&T, &A, &B) -> bool + Send + Sync;
type Holds<T, A> = dyn Fn(&T, &A) -> bool + Send + Sync;

/// All of a comparison that depends on its types.
pub(super) struct Subject<T, A, B> {
    make_strategy: Arc<dyn Fn() -> BoxedStrategy<T> + Send + Sync>,
    pub examples: Vec<Arc<dyn Fn() -> T + Send + Sync>>,
    pub codec: Option<Codec<T>>,
    pub reference_name: String,
    reference: Arc<dyn Fn(&T) -> A + Send + Sync>,
    pub solvers: Vec<(String, Solve<T, A, B>)>,
    agree: Arc<Agree<T, A, B>>,
    show: fn(&T, &A, &B) -> Difference,
    pub requirements: Vec<Requirement<T, A>>,
}

pub(super) struct Requirement<T, A> {
    pub kind: String,
    pub share: f64,
    pub holds: Arc<Holds<T, A>>,
}

/// How two answers that disagree are shown.
pub(super) struct Difference {
    pub expected: String,
    pub got: String,
    pub remark: Option<String>,
}

impl Difference {
    pub(super) fn whole<T, A: Debug, B: Debug>(_: &T, expected: &A, got: &B) -> Self {
        Self { expected: format!("{expected:?}"), got: format!("{got:?}"), remark: None }
    }
}

/// Where a case comes from.
#[derive(Clone)]
pub(super) enum Origin {
    Generated(CaseId),
    /// The example with that index.
    Example(usize),
    Kept(Kept),
}

impl Origin {
    /// The seed and index from which the strategy makes the case. Only such a case can be shrunk.
    pub(super) fn id(&self) -> Option<CaseId> {
        match self {
            Self::Generated(id) | Self::Kept(Kept::Seed { id, .. }) => Some(*id),
            Self::Example(_) | Self::Kept(Kept::Value(_)) => None,
        }
    }
}

pub(super) type Mismatch = Box<Finding<CaseText>>;

impl<T, A, B> Clone for Subject<T, A, B> {
    fn clone(&self) -> Self {
        let requirement = |it: &Requirement<T, A>| Requirement {
            kind: it.kind.clone(),
            share: it.share,
            holds: Arc::clone(&it.holds),
        };
        Self {
            make_strategy: Arc::clone(&self.make_strategy),
            examples: self.examples.clone(),
            codec: self.codec.clone(),
            reference_name: self.reference_name.clone(),
            reference: Arc::clone(&self.reference),
            solvers: self.solvers.clone(),
            agree: Arc::clone(&self.agree),
            show: self.show,
            requirements: self.requirements.iter().map(requirement).collect(),
        }
    }
}

impl<T: Debug + 'static, A: Debug, B> Subject<T, A, B> {
    pub(super) fn new<Marker>(
        strategy: impl IntoStrategy<Marker, Value = T>,
        reference: impl Fn(&T) -> A + Send + Sync + 'static,
        fast: impl Fn(&T, &A) -> B + Send + Sync + 'static,
        agree: impl Fn(&T, &A, &B) -> bool + Send + Sync + 'static,
        show: fn(&T, &A, &B) -> Difference,
    ) -> Self {
        let codec =
            (&strategy as &dyn Any).downcast_ref::<Auto<T>>().map(|auto| auto.codec.clone());
        let strategy = Arc::new(strategy);
        Self {
            make_strategy: Arc::new(move || Arc::clone(&strategy).make()),
            examples: Vec::new(),
            codec,
            reference_name: "reference".into(),
            reference: Arc::new(reference),
            solvers: vec![("fast".into(), Arc::new(fast))],
            agree: Arc::new(agree),
            show,
            requirements: Vec::new(),
        }
    }

    /// The name of the user's code that has that number in a call.
    pub(super) fn name(&self, number: usize) -> &str {
        match number {
            STRATEGY => "strategy",
            AGREE => "agree",
            REQUIRE => "require",
            REFERENCE => &self.reference_name,
            _ => &self.solvers[number - FIRST_SOLVER].0,
        }
    }

    fn mismatch(
        &self,
        case: &T,
        solver: usize,
        expected: Option<String>,
        fault: Fault,
    ) -> Mismatch {
        let debug = format!("{case:?}");
        let value = self.codec.as_ref().and_then(|codec| {
            let text = (codec.write)(case)?;
            let read_back = format!("{:?}", (codec.read)(&text).ok()?);
            (kept::checksum(&read_back) == kept::checksum(&debug)).then_some(text)
        });
        Box::new(Finding { case: CaseText { debug, value, remark: None }, solver, expected, fault })
    }

    /// The reference's answer, if every function agrees with it.
    pub(super) fn judge(&self, case: &T, caller: Caller) -> Result<A, Mismatch> {
        let expected = caller
            .call(REFERENCE, || (self.reference)(case))
            .map_err(|fault| self.mismatch(case, REFERENCE, None, *fault))?;
        let failed = |solver, fault: Box<Fault>| {
            self.mismatch(case, solver, Some(format!("{expected:?}")), *fault)
        };
        for (number, (_, solve)) in (FIRST_SOLVER..).zip(&self.solvers) {
            let got = caller
                .call(number, || solve(case, &expected))
                .map_err(|fault| failed(number, fault))?;
            let agrees = caller.call(AGREE, || (self.agree)(case, &expected, &got));
            if !agrees.map_err(|fault| failed(AGREE, fault))? {
                let Difference { expected, got, remark } = (self.show)(case, &expected, &got);
                let mut mismatch = self.mismatch(case, number, Some(expected), Fault::wrong(&got));
                mismatch.case.remark = remark;
                return Err(mismatch);
            }
        }
        Ok(expected)
    }

    /// Adds one to the count of each required kind that the case is of.
    pub(super) fn count_kinds(
        &self,
        case: &T,
        answer: &A,
        caller: Caller,
        counts: &mut [u64],
    ) -> Result<(), Mismatch> {
        for (requirement, count) in self.requirements.iter().zip(counts) {
            let holds = caller.call(REQUIRE, || (requirement.holds)(case, answer));
            *count += u64::from(holds.map_err(|fault| self.mismatch(case, REQUIRE, None, *fault))?);
        }
        Ok(())
    }
}

/// One thread's means of making cases.
pub(super) struct Maker<'a, T, A, B> {
    subject: &'a Subject<T, A, B>,
    /// Made in the first guarded call, since it is the user's code too.
    strategy: OnceCell<BoxedStrategy<T>>,
    config: Config,
}

impl<'a, T: Debug + 'static, A: Debug, B> Maker<'a, T, A, B> {
    pub(super) fn new(subject: &'a Subject<T, A, B>) -> Self {
        // A tree reads `cases` only as its number of redraws.
        let config = Config { cases: REDRAWS, failure_persistence: None, ..Config::default() };
        Self { subject, strategy: OnceCell::new(), config }
    }

    /// Each case has a runner of its own, since a runner counts what filters have refused.
    fn tree(&self, id: CaseId) -> Result<Box<dyn ValueTree<Value = T>>, String> {
        let strategy = self.strategy.get_or_init(|| (self.subject.make_strategy)());
        let mut runner = TestRunner::new_with_rng(self.config.clone(), id.rng());
        strategy.new_tree(&mut runner).map_err(|reason| format!("gave up: {reason}"))
    }

    fn unguarded_case(&self, origin: &Origin) -> Result<T, String> {
        match origin {
            Origin::Generated(id) => Ok(self.tree(*id)?.current()),
            Origin::Example(index) => Ok(self.subject.examples[*index]()),
            Origin::Kept(Kept::Seed { id, checksum }) => {
                let case = self.tree(*id)?.current();
                let is_same =
                    checksum.is_none_or(|then| then == kept::checksum(&format!("{case:?}")));
                if is_same { Ok(case) } else { Err(kept::CHANGED_STRATEGY.into()) }
            }
            Origin::Kept(Kept::Value(text)) => {
                let codec = self.subject.codec.as_ref().ok_or(kept::NO_CODEC)?;
                (codec.read)(text).map_err(|cause| format!("{cause}.\n{}", kept::CHANGED_TYPE))
            }
        }
    }

    pub(super) fn case(&self, origin: &Origin, caller: Caller) -> Result<T, Mismatch> {
        let fault = match caller.call(STRATEGY, || self.unguarded_case(origin)) {
            Ok(Ok(case)) => return Ok(case),
            Ok(Err(cause)) => Fault::new(Kind::NoCase, cause),
            Err(fault) => *fault,
        };
        Err(Box::new(Finding {
            case: CaseText::default(),
            solver: STRATEGY,
            expected: None,
            fault,
        }))
    }

    /// Tries a failing case once more, as it is.
    pub(super) fn repeat(self, origin: &Origin, mut trial: Trial<CaseText>) {
        let Ok(case) = self.case(origin, trial.caller()) else { return };
        let judge = |caller: Caller| self.subject.judge(&case, caller).err().map(|found| *found);
        let has_failed = trial.fails(judge) == Continue(true);
        trial.end(if has_failed { Ending::Done } else { Ending::NotRepeated }, |_| None);
    }

    /// Goes down the strategy's own tree, for as long as the cases fail as the first did.
    pub(super) fn shrink(mut self, id: CaseId, steps: u32, mut trial: Trial<CaseText>) {
        // Redraws may take half of the steps, so that they cannot leave the rest of a case large.
        self.config.max_flat_map_regens = steps / 2;
        let judge =
            |case: &T, caller: Caller| self.subject.judge(case, caller).err().map(|found| *found);
        let made =
            trial.caller().call(STRATEGY, || self.tree(id).map(|tree| (tree.current(), tree)));
        let Ok(Ok((mut simplest, mut tree))) = made else { return };
        if trial.fails(|caller| judge(&simplest, caller)) != Continue(true) {
            return trial.end(Ending::NotRepeated, |_| None);
        }
        let mut has_failed = true;
        let mut steps = 0..steps;
        let ending = loop {
            let next = trial.caller().call(STRATEGY, || {
                let has_moved = if has_failed { tree.simplify() } else { tree.complicate() };
                has_moved.then(|| tree.current())
            });
            let case = match next {
                Err(_) => break Ending::Stopped,
                Ok(None) => break Ending::Done,
                Ok(Some(_)) if steps.next().is_none() => break Ending::OutOfSteps,
                Ok(Some(case)) => case,
            };
            match trial.fails(|caller| judge(&case, caller)) {
                Break(()) => break Ending::Stopped,
                Continue(fails) => has_failed = fails,
            }
            if has_failed {
                simplest = case;
            }
        };
        trial.end(ending, |caller| judge(&simplest, caller));
    }
}
