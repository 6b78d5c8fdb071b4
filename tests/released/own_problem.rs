//! A user's own `Problem`, with only the items that the release required, run through the engine.

use gridproof_oracle_tests::{
    engine::{Campaign, Cases, Generator, Problem, Shrinker, Solver, Stored},
    report::{self, Kind, Report, Shard},
};
use std::{ops::ControlFlow, time::Duration};

/// The sum of the numbers from 1 to the case.
#[derive(Clone)]
struct Triangle;

impl Problem for Triangle {
    type Case = u64;
    type Answer = u64;
    type Size = u32;

    fn name(&self) -> &str {
        "triangle"
    }

    fn print(&self, case: &u64) -> String {
        format!("{case}\n")
    }

    fn size(&self, case: &u64) -> u32 {
        case.max(&1).ilog10() + 1
    }

    fn simpler<'a>(&'a self, case: &'a u64) -> Cases<'a, u64> {
        Box::new(0..*case)
    }
}

fn formula(case: &u64) -> u64 {
    case * (case + 1) / 2
}

fn campaign(solver: Solver<Triangle>) -> Campaign<Triangle> {
    Campaign::new(Triangle, Solver::new("sum", |case: &u64| (1..=*case).sum()))
        .solvers([solver])
        .stored([Stored::new("gauss", 10, Some(55))])
        .generate(Generator::numbered("count", |index| index), 600)
        .case_timeout(Duration::from_secs(600))
        .threads(1)
}

#[test]
fn a_wrong_solver_is_caught_and_its_case_shrunk() {
    let in_a_byte = Solver::new("byte", |case: &u64| formula(case) % 256);
    let hundreds =
        Generator::random(&Triangle, "hundreds", 1, |rng, _| rng.within(100..=999) as u64);
    let report = campaign(in_a_byte).generate(hundreds, 100).run().unwrap();

    let failure = &report.failures[0];
    assert_eq!((&*failure.solver, failure.kind, failure.index), ("byte", Kind::Wrong, 0));
    assert_eq!((&*failure.input, &*failure.got), ("23\n", "20"));
    assert_eq!(failure.expected.as_deref(), Some("276"));
}

#[test]
fn shards_merge_into_the_whole_run() {
    let right =
        Solver::new("formula", formula).batched(|cases| cases.iter().map(formula).collect());
    let run = |shard: Shard| {
        let mut report = Report::new("check", 1, shard);
        report.push(campaign(right.clone()).shard(shard).run().unwrap(), 0.0);
        let json = serde_json::to_string(&report).unwrap();
        (shard.to_string(), serde_json::from_str::<Report>(&json).unwrap())
    };
    let merged = report::merge(&["1/2", "2/2"].map(|shard| run(shard.parse().unwrap()))).unwrap();

    assert!(merged.complete && !merged.has_failures());
    let (merged, whole) = (&merged.puzzles[0], &run(Shard::WHOLE).1.puzzles[0]);
    assert_eq!((merged.cases, merged.stored.cases, merged.sizes["3"]), (600, 1, 500));
    assert_eq!((&merged.answers, &merged.solvers), (&whole.answers, &whole.solvers));
}

#[test]
fn the_shrinker_runs_alone() {
    let fails = |case: &u64| ControlFlow::Continue(case % 7 == 5);
    assert_eq!(Shrinker::default().budget(1000).run(&Triangle, 40, fails), 5);
    assert_eq!((Triangle.cost(&40), Triangle.afresh(&40, 3).count()), (1, 0));
}
