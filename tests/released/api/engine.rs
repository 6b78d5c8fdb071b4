//! The items of `gridproof_oracle_tests::engine`.

use super::AutoTraits;
use gridproof_oracle_tests::{
    engine::{Campaign, Cases, Generator, Problem, Rng, Shrinker, Solver, Stored},
    report::{PuzzleReport, Shard},
};
use std::{
    fmt::{Debug, Display},
    hash::Hash,
    io,
    ops::{ControlFlow, RangeInclusive},
    panic::{RefUnwindSafe, UnwindSafe},
    time::Duration,
};

fn campaign() {
    fn new<P: Problem>(problem: P, arbiter: Solver<P>) -> Campaign<P> {
        Campaign::<P>::new(problem, arbiter)
    }
    fn solvers<P: Problem>(
        it: Campaign<P>,
        solvers: impl IntoIterator<Item = Solver<P>>,
    ) -> Campaign<P> {
        Campaign::<P>::solvers(it, solvers)
    }
    fn stored<P: Problem>(
        it: Campaign<P>,
        stored: impl IntoIterator<Item = Stored<P>>,
    ) -> Campaign<P> {
        Campaign::<P>::stored(it, stored)
    }
    fn generate<P: Problem>(it: Campaign<P>, generator: Generator<P>, cases: u64) -> Campaign<P> {
        Campaign::<P>::generate(it, generator, cases)
    }
    fn generate_for<P: Problem>(
        it: Campaign<P>,
        generator: Generator<P>,
        time: Duration,
        most: Option<u64>,
    ) -> Campaign<P> {
        Campaign::<P>::generate_for(it, generator, time, most)
    }
    fn shard<P: Problem>(it: Campaign<P>, shard: Shard) -> Campaign<P> {
        Campaign::<P>::shard(it, shard)
    }
    fn keep_going<P: Problem>(it: Campaign<P>) -> Campaign<P> {
        Campaign::<P>::keep_going(it)
    }
    fn threads<P: Problem>(it: Campaign<P>, threads: usize) -> Campaign<P> {
        Campaign::<P>::threads(it, threads)
    }
    fn case_timeout<P: Problem>(it: Campaign<P>, timeout: Duration) -> Campaign<P> {
        Campaign::<P>::case_timeout(it, timeout)
    }
    fn shrinker<P: Problem>(it: Campaign<P>, shrinker: Option<Shrinker>) -> Campaign<P> {
        Campaign::<P>::shrinker(it, shrinker)
    }
    fn run<P: Problem>(it: &Campaign<P>) -> io::Result<PuzzleReport> {
        Campaign::<P>::run(it)
    }
    fn run_observed<P: Problem>(
        it: &Campaign<P>,
        observe: impl FnMut(u64) -> ControlFlow<()>,
    ) -> io::Result<PuzzleReport> {
        Campaign::<P>::run_observed(it, observe)
    }
    fn is_send<P: Problem>() {
        implements!(Campaign<P>: Send + Sync);
    }
    fn is_unpin<P: Problem + Unpin>()
    where
        P::Case: Unpin,
        P::Answer: Unpin,
    {
        implements!(Campaign<P>: Unpin);
    }
    fn is_clone<P: Problem>() {
        implements!(Campaign<P>: Clone);
    }
}

fn stored() {
    fn fields<P: Problem>(it: &mut Stored<P>) {
        let _: &mut String = &mut it.name;
        let _: &mut P::Case = &mut it.case;
        let _: &mut Option<P::Answer> = &mut it.answer;
    }
    fn new<P: Problem>(name: &str, case: P::Case, answer: Option<P::Answer>) -> Stored<P> {
        Stored::<P>::new(name, case, answer)
    }
    fn is_send<P: Problem>() {
        implements!(Stored<P>: Send + Sync);
    }
    fn is_unpin<P: Problem>()
    where
        P::Case: Unpin,
        P::Answer: Unpin,
    {
        implements!(Stored<P>: Unpin);
    }
    fn is_unwind_safe<P: Problem>()
    where
        P::Case: UnwindSafe,
        P::Answer: UnwindSafe,
    {
        implements!(Stored<P>: UnwindSafe);
    }
    fn is_ref_unwind_safe<P: Problem>()
    where
        P::Case: RefUnwindSafe,
        P::Answer: RefUnwindSafe,
    {
        implements!(Stored<P>: RefUnwindSafe);
    }
    fn is_clone<P: Problem>()
    where
        P::Case: Clone,
        P::Answer: Clone,
    {
        implements!(Stored<P>: Clone);
    }
}

fn items() {
    fn cases<'a, C>(it: Cases<'a, C>) -> Box<dyn Iterator<Item = C> + 'a> {
        it
    }
}

fn generator() {
    fn random<P: Problem>(
        problem: &P,
        name: &str,
        seed: u64,
        make: impl Fn(&mut Rng, u64) -> P::Case + Send + Sync + 'static,
    ) -> Generator<P> {
        Generator::<P>::random(problem, name, seed, make)
    }
    fn numbered<P: Problem>(
        name: &str,
        make: impl Fn(u64) -> P::Case + Send + Sync + 'static,
    ) -> Generator<P> {
        Generator::<P>::numbered(name, make)
    }
    fn name<P: Problem>(it: &Generator<P>) -> &str {
        Generator::<P>::name(it)
    }
    fn case<P: Problem>(it: &Generator<P>, index: u64) -> P::Case {
        Generator::<P>::case(it, index)
    }
    fn is_send<P: Problem>() {
        implements!(Generator<P>: Send + Sync + Unpin);
    }
    fn is_clone<P: Problem>()
    where
        P::Case: Clone,
    {
        implements!(Generator<P>: Clone);
    }
}

fn problem() {
    fn name<P: Problem>(it: &P) -> &str {
        P::name(it)
    }
    fn print<P: Problem>(it: &P, case: &P::Case) -> String {
        P::print(it, case)
    }
    fn size<P: Problem>(it: &P, case: &P::Case) -> P::Size {
        P::size(it, case)
    }
    fn simpler<'a, P: Problem>(it: &'a P, case: &'a P::Case) -> Cases<'a, P::Case> {
        P::simpler(it, case)
    }
    fn afresh<'a, P: Problem>(it: &'a P, case: &'a P::Case, count: usize) -> Cases<'a, P::Case> {
        P::afresh(it, case, count)
    }
    fn cost<P: Problem>(it: &P, case: &P::Case) -> u64 {
        P::cost(it, case)
    }
    fn bounds<P: Problem>() {
        implements!(P: Clone + Send + Sync + 'static);
        implements!(P::Case: Clone + Send + Sync + 'static);
        implements!(P::Answer: Clone + Eq + Hash + Display + Send + Sync + 'static);
        implements!(P::Size: Eq + Hash + Display + Send + 'static);
    }
}

fn solver() {
    fn new<P: Problem>(
        name: &str,
        solve: impl Fn(&P::Case) -> P::Answer + Send + Sync + 'static,
    ) -> Solver<P> {
        Solver::<P>::new(name, solve)
    }
    fn with_events<P: Problem>(
        name: &str,
        events: &[&str],
        solve: impl Fn(&P::Case) -> (P::Answer, u64) + Send + Sync + 'static,
    ) -> Solver<P> {
        Solver::<P>::with_events(name, events, solve)
    }
    fn batched<P: Problem>(
        it: Solver<P>,
        solve_all: impl Fn(&[P::Case]) -> Vec<P::Answer> + Send + Sync + 'static,
    ) -> Solver<P> {
        Solver::<P>::batched(it, solve_all)
    }
    fn one_in<P: Problem>(it: Solver<P>, n: u64) -> Solver<P> {
        Solver::<P>::one_in(it, n)
    }
    fn described<P: Problem>(it: Solver<P>, about: &str) -> Solver<P> {
        Solver::<P>::described(it, about)
    }
    fn name<P: Problem>(it: &Solver<P>) -> &str {
        Solver::<P>::name(it)
    }
    fn about<P: Problem>(it: &Solver<P>) -> &str {
        Solver::<P>::about(it)
    }
    fn share<P: Problem>(it: &Solver<P>) -> u64 {
        Solver::<P>::share(it)
    }
    fn is_batched<P: Problem>(it: &Solver<P>) -> bool {
        Solver::<P>::is_batched(it)
    }
    fn solve<P: Problem>(it: &Solver<P>, case: &P::Case) -> P::Answer {
        Solver::<P>::solve(it, case)
    }
    fn is_send<P: Problem>() {
        implements!(Solver<P>: Send + Sync + Unpin);
    }
    fn is_clone<P: Problem>() {
        implements!(Solver<P>: Clone);
    }
}

fn rng() {
    let _: fn(&mut Rng) -> u64 = Rng::word;
    let _: fn(&mut Rng, usize) -> usize = Rng::below;
    let _: fn(&mut Rng, RangeInclusive<usize>) -> usize = Rng::within;
    let _: fn(&mut Rng, usize) -> bool = Rng::percent;
    fn pick<T: Copy>(it: &mut Rng, items: &[T]) -> T {
        Rng::pick::<T>(it, items)
    }
    fn shuffle<T>(it: &mut Rng, items: &mut [T]) {
        Rng::shuffle::<T>(it, items)
    }
    implements!(Rng: AutoTraits + Clone + Debug);
}

fn shrinker() {
    let _: fn(Shrinker, u64) -> Shrinker = Shrinker::budget;
    let _: fn(Shrinker, usize) -> Shrinker = Shrinker::afresh;
    fn run<P: Problem>(
        it: Shrinker,
        problem: &P,
        case: P::Case,
        fails: impl FnMut(&P::Case) -> ControlFlow<(), bool>,
    ) -> P::Case {
        Shrinker::run::<P>(it, problem, case, fails)
    }
    implements!(Shrinker: AutoTraits + Clone + Copy + Debug + Default);
}
