//! The engine on a toy problem, with solvers that are wrong, panic, hang, or fail only in a batch.

use gridproof_engine::{
    Campaign, Cases, Generator, Problem, Solver, Stored,
    report::{Kind, PuzzleReport},
};
use std::{
    ops::ControlFlow,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
    thread,
    time::Duration,
};

/// A case is a number, and its answer is its last digit.
#[derive(Clone)]
pub struct LastDigit;

impl Problem for LastDigit {
    type Case = u64;
    type Answer = u64;
    type Size = u32;

    fn name(&self) -> &str {
        "last-digit"
    }

    fn print(&self, case: &u64) -> String {
        format!("{case}\n")
    }

    fn size(&self, case: &u64) -> u32 {
        case.checked_ilog10().unwrap_or(0) + 1
    }

    fn simpler<'a>(&'a self, case: &'a u64) -> Cases<'a, u64> {
        Box::new([1000, 1].into_iter().filter_map(|less| case.checked_sub(less)))
    }
}

/// Case I is the number 10,000 + I.
pub fn campaign(
    solvers: impl IntoIterator<Item = Solver<LastDigit>>,
    cases: u64,
) -> Campaign<LastDigit> {
    let reference = Solver::with_events("right", &["is odd"], |case: &u64| (case % 10, case % 2));
    Campaign::new(LastDigit, reference)
        .solvers(solvers)
        .generate(Generator::numbered("count", |index| 10_000 + index), cases)
}

/// A solver that is right, except that it does `fail` on cases that end in `ending`.
pub fn flawed(name: &str, ending: u64, fail: fn() -> u64) -> Solver<LastDigit> {
    Solver::new(name, move |case: &u64| if case % 1000 == ending { fail() } else { case % 10 })
}

pub fn hang() -> u64 {
    loop {
        thread::park();
    }
}

/// The report, which must be the same on any number of threads.
pub fn run(campaign: Campaign<LastDigit>) -> PuzzleReport {
    let report = campaign.clone().threads(1).run().unwrap();
    assert_eq!(campaign.threads(5).run().unwrap(), report);
    report
}

#[test]
fn a_run_stops_at_the_lowest_failing_index_and_shrinks_it() {
    let report = run(campaign([flawed("late", 900, || 77), flawed("early", 700, || 77)], 100_000));
    let [failure] = &report.failures[..] else { panic!("{report:?}") };
    assert_eq!(
        (&*failure.solver, failure.kind, failure.index, &*failure.input),
        ("early", Kind::Wrong, 700, "700\n")
    );
    assert_eq!(failure.answers.values().collect::<Vec<_>>(), ["77", "0", "0"]);
    assert_eq!(
        (report.cases, report.solvers["late"], report.events["is odd"], report.answers["0"]),
        (701, 701, 350, 71)
    );
    assert!(report.complete);
}

#[test]
fn keeping_going_counts_every_failure_and_reports_each_solvers_first() {
    let report = run(
        campaign([flawed("late", 900, || 77), flawed("early", 700, || 77)], 5_800).keep_going()
    );
    assert_eq!((report.cases, report.wrong["early"], report.wrong["late"]), (5_800, 6, 5));
    assert_eq!(report.failures.iter().map(|failure| failure.index).collect::<Vec<_>>(), [700, 900]);
}

#[test]
fn a_share_is_exact_and_is_reported() {
    let report = run(campaign([Solver::new("slow", |case: &u64| case % 10).one_in(200)], 20_000));
    assert_eq!((report.solvers["slow"], report.solvers["right"]), (100, 20_000));
}

#[test]
fn a_panic_is_a_finding_with_its_shrunk_case() {
    let panics = flawed("panics", 321, || panic!("out of cheese"));
    let batched =
        panics.clone().batched(move |cases| cases.iter().map(|case| panics.solve(case)).collect());
    let failure = &run(campaign([batched], 1000)).failures[0];
    assert_eq!(
        (failure.kind, failure.index, &*failure.input, failure.batch),
        (Kind::Panic, 321, "321\n", None)
    );
    assert!(failure.got.ends_with("out of cheese"), "{}", failure.got);
}

#[test]
fn a_reference_that_panics_is_a_finding_too() {
    let generator = Generator::numbered("count", |index| index);
    let failure =
        &run(Campaign::new(LastDigit, flawed("reference", 5, || panic!())).generate(generator, 10))
            .failures[0];
    assert_eq!(
        (&*failure.solver, failure.kind, &failure.expected),
        ("reference", Kind::Panic, &None)
    );
}

#[test]
fn a_hang_is_a_finding_with_its_shrunk_case() {
    let report =
        run(campaign([flawed("hangs", 600, hang)], 100_000).case_timeout(Duration::from_secs(1)));
    let [failure] = &report.failures[..] else { panic!("{report:?}") };
    assert_eq!(
        (failure.kind, &*failure.input, failure.expected.as_deref()),
        (Kind::Hang, "600\n", Some("0"))
    );
    assert_eq!((report.cases, report.complete), (601, true));
}

#[test]
fn a_hang_while_shrinking_is_reported_too() {
    let solver = Solver::new("both", |&case: &u64| {
        if case == 4003 { hang() } else { case % 10 + u64::from(case % 1000 == 3) }
    });
    let report = campaign([solver], 10).case_timeout(Duration::from_secs(1)).run().unwrap();
    let failure = &report.failures[0];
    assert_eq!((failure.kind, &*failure.input), (Kind::Wrong, "5003\n"));
    assert!(failure.remarks[0].ends_with("hung on this case (no answer within 1s):\n    4003"));
}

#[cfg(unix)]
#[test]
fn an_isolated_campaign_meets_a_crash_without_starting_again() {
    let aborts = flawed("aborts", 3, || std::process::abort());
    let failure = &campaign([aborts], 10).isolated().run().unwrap().failures[0];
    assert_eq!((failure.kind, failure.index, &*failure.input), (Kind::Crash, 3, "3\n"));
    assert!(std::env::var_os("GRIDPROOF_CRASHES").is_none());
}

#[test]
fn a_failure_that_shows_only_in_a_batch_is_reported_as_that_batch() {
    type SolveAll = fn(&[u64]) -> Vec<u64>;
    let flaws: [(SolveAll, Kind); 3] = [
        (
            |cases| {
                cases
                    .iter()
                    .enumerate()
                    .map(|(lane, case)| if lane == 64 { 77 } else { case % 10 })
                    .collect()
            },
            Kind::Wrong,
        ),
        (|cases| cases.iter().take(64).map(|case| case % 10).collect(), Kind::Wrong),
        (
            |cases| cases.iter().enumerate().map(|(lane, case)| [case % 10; 64][lane]).collect(),
            Kind::Panic,
        ),
    ];
    for (solve_all, kind) in flaws {
        let failure = &run(campaign(
            [Solver::new("lanes", |case: &u64| case % 10).batched(solve_all)],
            50_000,
        ))
        .failures[0];
        let [first, last] = failure.batch.unwrap();
        assert!(last - first >= 64 && failure.kind == kind, "{failure:?}");
        assert_eq!(
            failure.input,
            (first..=last).map(|index| format!("{}\n", 10_000 + index)).collect::<String>()
        );
    }
}

#[test]
fn stored_cases_run_first_on_every_solver_and_hold_the_reference_to_their_answers() {
    let stored = [
        Stored::new("good", 12, Some(2)),
        Stored::new("open", 2007, None),
        Stored::new("disputed", 13, Some(4)),
    ];
    let report =
        run(campaign([flawed("rare", 7, || 77).one_in(1000)], 100).stored(stored).keep_going());
    assert_eq!(
        (
            report.stored.cases,
            report.stored.wrong["rare"],
            report.stored.wrong["right"],
            report.cases
        ),
        (3, 2, 1, 100)
    );
    let found: Vec<_> =
        report.failures.iter().map(|it| (&*it.solver, it.origin.as_deref(), &*it.input)).collect();
    assert_eq!(found, [("rare", Some("open"), "7\n"), ("right", Some("disputed"), "13\n")]);
}

#[test]
fn an_interrupted_run_says_that_it_is_incomplete() {
    let stop = |done| if done > 1000 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
    let report = campaign([], u64::MAX / 2).run_observed(stop).unwrap();
    assert!(!report.complete && report.cases > 1000);
    assert_eq!(report.answers.values().sum::<u64>(), report.cases);
}

#[test]
fn a_stop_in_the_middle_of_a_block_loses_no_wrong_answer() {
    static IS_WRONG: AtomicBool = AtomicBool::new(false);
    // Case 300 is in the second chunk. The stop comes after it, while the first is unfinished.
    let solver = Solver::new("slow", |&case: &u64| {
        thread::sleep(Duration::from_millis(if case < 10_256 || IS_WRONG.load(Relaxed) {
            100
        } else {
            0
        }));
        IS_WRONG.fetch_or(case == 10_300, Relaxed);
        case % 10 + u64::from(case == 10_300)
    });
    let stop =
        |_| if IS_WRONG.load(Relaxed) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
    let report = campaign([solver], 512).threads(2).run_observed(stop).unwrap();
    assert_eq!((report.failures[0].index, report.complete), (300, false));
}

#[test]
fn two_solvers_with_one_name_are_refused() {
    let error =
        campaign([flawed("mine", 1000, || 0), flawed("mine", 1, || 77)], 10).run().unwrap_err();
    assert_eq!(error.to_string(), "two solvers are named `mine`");
}

#[test]
fn a_timed_run_is_complete_unless_it_owed_more_cases() {
    for (most, complete) in [(None, true), (Some(u64::MAX / 2), false)] {
        let generator = Generator::numbered("count", |index| index);
        let report = campaign([], 0)
            .generate_for(generator, Duration::from_millis(300), most)
            .run()
            .unwrap();
        assert_eq!((report.complete, report.planned), (complete, most));
    }
}

#[test]
#[should_panic(expected = "broken generator")]
fn a_generator_that_panics_is_never_a_green_run() {
    let generator = Generator::numbered("broken", |index| {
        if index == 999 { panic!("broken generator") } else { index }
    });
    let _ = campaign([], 0).generate(generator, 2000).run();
}

#[test]
fn a_report_prints_for_people_and_its_assertion_needs_a_whole_green_run() {
    let refusal = |report: PuzzleReport| {
        let panic = std::panic::catch_unwind(|| report.assert_agree()).unwrap_err();
        *panic.downcast::<String>().unwrap()
    };
    let solvers = || [flawed("flawed", 123, || 0)];
    let expected = "\
`flawed` and `right` differ on case 123 of `count` for last-digit, which shrinks to:

    case    123
    right   3
    flawed  0";
    assert_eq!(refusal(run(campaign(solvers(), 500))), expected);
    assert_eq!(refusal(run(campaign(solvers(), 0))), "Nothing was compared for last-digit.");
    assert_eq!(refusal(run(campaign([], 100))), "Nothing was compared for last-digit.");

    let mut green = run(campaign(solvers(), 100));
    green.assert_agree();
    assert_eq!(green.to_string(), "`flawed` agreed with `right` on 100 cases of last-digit.");
    green.complete = false;
    assert!(refusal(green).ends_with("The run was cut short."));
}
