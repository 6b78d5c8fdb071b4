//! Enumeration: every board once, and the figures that are known from elsewhere.

use crate::puzzle;
use gridproof_engine::{Campaign, report::PuzzleReport};
use gridproof_oracle_tests::Puzzle;
use std::collections::HashSet;

fn exhaust(name: &str, size: &str, solver: &str) -> PuzzleReport {
    let puzzle = puzzle(name);
    let domain = puzzle.domain(size.parse().unwrap()).unwrap();
    let campaign =
        Campaign::new(puzzle, puzzle.rules()).solvers(puzzle.solver(solver)).keep_going();
    campaign.generate(domain.generator(), domain.boards().unwrap()).run().unwrap()
}

#[test]
fn the_domains_have_their_known_counts() {
    assert_eq!(puzzle("carts").default_domain().boards(), Some(185_149_320));
    let counts = [
        ("marbles", "6x6", Some(27_525_120)),
        ("coins", "4x5", Some(49_807_360)),
        ("breach", "4x4", Some(7_864_320)),
        ("falling", "8x8", Some(1 << 63)),
        ("breach", "1000x1000", None),
    ];
    for (name, size, boards) in counts {
        assert_eq!(puzzle(name).domain(size.parse().unwrap()).unwrap().boards(), boards, "{name}");
    }
}

#[test]
fn every_number_is_a_different_legal_board() {
    for (name, size) in [
        ("carts", "2x3"),
        ("marbles", "4x5"),
        ("coins", "3x3"),
        ("falling", "3x4"),
        ("breach", "3x2"),
    ] {
        let domain = puzzle(name).domain(size.parse().unwrap()).unwrap();
        let generator = domain.generator();
        let texts: HashSet<_> =
            (0..domain.boards().unwrap()).map(|index| generator.case(index).to_string()).collect();
        assert_eq!(Some(texts.len() as u64), domain.boards(), "{name}");
        assert!(texts.iter().all(|text| puzzle(name).parse(text).is_ok()));
    }
}

#[test]
fn a_window_is_at_the_start_corner() {
    let last = puzzle("falling").domain("2x3".parse().unwrap()).unwrap().generator().case(31);
    assert_eq!(last.to_string(), "........\n".repeat(6) + "###.....\n.##.....\n");
}

#[test]
fn default_domains_run_smallest_first_and_cross_from_size_to_size() {
    for puzzle in Puzzle::all().filter(|puzzle| puzzle.name() != "falling") {
        let domain = puzzle.default_domain();
        let mut index = 0;
        let counts: Vec<_> = domain
            .sizes()
            .iter()
            .map(|&size| puzzle.domain(size).unwrap().boards().unwrap())
            .collect();
        assert!(counts.is_sorted());
        for (&size, count) in domain.sizes().iter().zip(counts) {
            assert_eq!(
                [index, index + count - 1].map(|index| domain.generator().case(index).size()),
                [size; 2]
            );
            index += count;
        }
    }
}

#[test]
fn the_answers_of_all_3x3_carts_boards() {
    let report = exhaust("carts", "3x3", "fast");
    report.assert_agree();
    assert_eq!(
        report.answers.into_values().collect::<Vec<_>>(),
        [33_984, 11_264, 24_192, 18_944, 7_200, 1_072, 112]
    );
}

#[test]
fn the_coins_post_is_wrong_on_8_boards_at_2x7() {
    let report = exhaust("coins", "2x7", "blog-as-posted");
    assert_eq!((report.cases, report.wrong["blog-as-posted"]), (372_736, 8));
}

#[test]
fn fast_is_right_on_every_board_of_a_small_size() {
    for (name, size) in [
        ("marbles", "5x5"),
        ("marbles", "4x8"),
        ("coins", "3x4"),
        ("falling", "5x3"),
        ("breach", "3x4"),
    ] {
        exhaust(name, size, "fast").assert_agree();
    }
}
