//! The solvers that should be right, against `rules` and the published answers.

use crate::puzzle;
use gridproof_engine::Campaign;
use gridproof_oracle_tests::{Puzzle, Size};
use std::collections::BTreeSet;

fn all_of_fast(puzzle: Puzzle) -> Campaign<Puzzle> {
    Campaign::new(puzzle, puzzle.rules()).solvers(puzzle.backends()).solvers(puzzle.fast_drawn())
}

fn all_solvers(puzzle: Puzzle) -> Campaign<Puzzle> {
    all_of_fast(puzzle).solvers(puzzle.mirrors())
}

#[test]
fn every_solver_passes_the_samples_and_the_regressions() {
    assert_eq!(Puzzle::all().map(|puzzle| puzzle.samples().len()).sum::<usize>(), 22);
    for puzzle in Puzzle::all() {
        let stored = [puzzle.samples(), puzzle.regressions()].concat();
        let report =
            all_solvers(puzzle).solvers([puzzle.faultless()]).stored(stored.clone()).run().unwrap();
        report.assert_agree();
        assert_eq!(report.stored.cases, stored.len() as u64);
    }
}

#[test]
fn every_file_in_the_data_folder_is_read() {
    let data = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("data");
    let folders =
        ["samples", "regressions"].iter().flat_map(|folder| data.join(folder).read_dir().unwrap());
    let files: usize =
        folders.map(|folder| folder.unwrap().path().read_dir().unwrap().count()).sum();
    let cases: usize =
        Puzzle::all().map(|puzzle| puzzle.samples().len() + puzzle.regressions().len()).sum();
    assert_eq!(
        files,
        2 * cases,
        "a file is in no puzzle's folder, or is not half of a .in and .ans pair"
    );
}

#[test]
fn every_solver_agrees_on_the_default_mix() {
    for puzzle in Puzzle::all() {
        let generator = puzzle.generator("default", 2, None).unwrap();
        let report = all_solvers(puzzle)
            .solvers([puzzle.faultless().one_in(4)])
            .generate(generator, 20_000)
            .run()
            .unwrap();
        report.assert_agree();
        for backend in puzzle.backends() {
            assert_eq!(report.solvers[backend.name()], 20_000);
        }
    }
}

#[test]
fn fast_agrees_on_the_aimed_and_the_extreme_boards() {
    for puzzle in Puzzle::all() {
        let (extremes, count) = puzzle.extreme_generator();
        let mut campaign = all_of_fast(puzzle);
        for (generator, cases) in puzzle.aimed(2, Some(50_000)) {
            campaign = campaign.aimed(generator, cases);
        }
        let report = campaign.aimed(extremes, Some(count)).run().unwrap();
        report.assert_agree();
        assert!(report.aimed.iter().all(|aimed| aimed.solvers["fast"] > 0));
    }
}

#[test]
fn fast_agrees_on_breach_boards_around_each_word_boundary() {
    let breach = puzzle("breach");
    for (size, cases) in [(None, 1500), (Some(Size::new(129, 127)), 60)] {
        let generator = breach.generator("large", 3, size).unwrap();
        all_solvers(breach).generate(generator, cases).run().unwrap().assert_agree();
    }
}

#[test]
fn thresholds_follow_from_the_board_and_vary_between_boards() {
    let breach = puzzle("breach");
    let generator = breach.generator("plain", 1, Some(Size::new(6, 6))).unwrap();
    let mut draws = BTreeSet::new();
    let mut leaps = BTreeSet::new();
    for board in (0..200).map(|index| generator.case(index)) {
        let thresholds = board.thresholds();
        assert_eq!(breach.parse(&board.to_string()).unwrap().thresholds(), thresholds);
        leaps.insert((thresholds["leap"], thresholds["portable"]));
        draws.insert(thresholds);
    }
    assert!(draws.len() > 190, "only {} different draws", draws.len());
    assert_eq!(leaps.len(), 10);
}

/// If this stays green, the engine cannot see, and no other green test means anything.
#[test]
fn canary_the_engine_finds_the_bug_in_the_coins_post() {
    let coins = puzzle("coins");
    let campaign = Campaign::new(coins, coins.rules()).solvers(coins.solver("blog-as-posted"));
    let report =
        campaign.generate(coins.generator("default", 1, None).unwrap(), 10_000).run().unwrap();
    let [failure] = &report.failures[..] else { panic!("expected one failure: {report:?}") };
    let board = coins.parse(&failure.input).unwrap();
    assert!(board.size().cells() <= 20, "{board}");
    assert_eq!(failure.expected, Some(coins.rules().solve(&board).to_string()));
    assert_eq!(failure.got, coins.solver("blog-as-posted").unwrap().solve(&board).to_string());
    assert_ne!(failure.expected.as_ref(), Some(&failure.got));
    assert_eq!(report.cases, failure.index + 1);
}
