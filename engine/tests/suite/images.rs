//! Images of cases, and aimed generators: both are counted apart from the main generator's cases.

use crate::campaign::{LastDigit, campaign, flawed, hang, run};
use gridproof_engine::{
    Campaign, Generator, Solver,
    report::{Kind, PuzzleReport, Report, merge},
};
use std::time::Duration;

const MILLION: u64 = 1_000_000;

/// Case I is the number I. Its two images are `step` and twice `step` more.
fn with_images(solver: Solver<LastDigit>, step: u64) -> Campaign<LastDigit> {
    let generator = Generator::numbered("count", |index| index)
        .with_images(2, move |case, number| Some(case + step * (1 + number % 2)));
    campaign([solver], 0).generate(generator, 1000)
}

/// Right, except that it does `fail` on the second image of case 600.
fn one_sided(fail: fn() -> u64) -> Solver<LastDigit> {
    let solve = move |&case: &u64| if case == 2 * MILLION + 600 { fail() } else { case % 10 };
    Solver::new("one-sided", solve)
}

#[test]
fn only_a_solver_that_takes_images_is_given_them() {
    let report = run(with_images(one_sided(|| 77), MILLION));
    assert!(report.failures.is_empty() && report.images.solvers.is_empty());
    let report = run(with_images(one_sided(|| 0).on_images(), MILLION));
    assert_eq!((report.solvers["one-sided"], report.images.solvers["one-sided"]), (1000, 2000));
}

#[test]
fn a_failing_image_is_confirmed_and_shrunk_like_any_case() {
    let solver = Solver::new("large", |&case: &u64| if case >= MILLION { 77 } else { case % 10 });
    let report = run(with_images(solver.on_images(), 2 * MILLION));
    let [failure] = &report.failures[..] else { panic!("{report:?}") };
    assert_eq!((failure.image, failure.index, &*failure.input), (true, 0, "1000000\n"));
    assert_eq!((report.wrong.get("large"), report.images.wrong["large"]), (None, 1));
}

#[test]
fn an_image_with_another_answer_is_not_blamed_on_the_solver() {
    let report = run(with_images(flawed("good", 1000, || 0).on_images(), 1));
    let [failure] = &report.failures[..] else { panic!("{report:?}") };
    assert_eq!((&*failure.solver, failure.image), ("right", true));
}

#[test]
fn a_panic_or_a_hang_on_an_image_is_a_finding() {
    for (fail, kind) in [((|| panic!()) as fn() -> u64, Kind::Panic), (hang, Kind::Hang)] {
        let campaign = with_images(one_sided(fail).on_images(), MILLION);
        let failure = &run(campaign.case_timeout(Duration::from_secs(1))).failures[0];
        assert_eq!((failure.kind, failure.index, &*failure.input), (kind, 600, "2000600\n"));
    }
}

fn aimed_at_the_millions() -> Campaign<LastDigit> {
    let solver = Solver::new("rare", |&case: &u64| case % 10 + u64::from(case == MILLION + 40));
    let millions = Generator::numbered("millions", |index| MILLION + index)
        .with_images(1, |case, _| Some(case + MILLION));
    campaign([solver.on_images()], 700).aimed(millions, Some(90))
}

#[test]
fn an_aimed_generator_runs_after_the_main_one_and_is_counted_apart() {
    let report = run(aimed_at_the_millions());
    assert_eq!((report.cases, report.aimed[0].cases, report.all_wrong()["rare"]), (700, 41, 1));
    assert_eq!((&*report.failures[0].generator, report.failures[0].index), ("millions", 40));
}

#[test]
fn merged_shards_add_up_aimed_cases_and_images() {
    let shard = |name: &str| {
        let mut report = Report::new("check", 1, name.parse().unwrap());
        report.push(aimed_at_the_millions().shard(report.shard).run().unwrap(), 0.0);
        (name.to_owned(), report)
    };
    let mut shards = ["1/3", "2/3", "3/3"].map(shard);
    assert_eq!(merge(&shards).unwrap(), shard("1/1").1);

    let damaged: &mut PuzzleReport = &mut shards[1].1.puzzles[0];
    damaged.aimed[0].cases -= 1;
    assert!(merge(&shards).unwrap_err().to_string().contains("2/3) is damaged"));
}
