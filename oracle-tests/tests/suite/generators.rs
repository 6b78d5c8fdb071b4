//! What the generators promise to reach.

use crate::puzzle;
use gridproof_engine::{Campaign, Generator, report::PuzzleReport};
use gridproof_oracle_tests::{Layout, Puzzle, Size};
use rayon::prelude::*;
use std::collections::HashSet;

const CASES: u64 = 30_000;

/// The default mix's boards, and what `rules` makes of them.
fn mix(name: &str) -> (Vec<Layout>, PuzzleReport) {
    let puzzle = puzzle(name);
    let generator = puzzle.generator("default", 1, None).unwrap();
    let boards: Vec<_> = (0..CASES).into_par_iter().map(|index| generator.case(index)).collect();
    let kept = boards.clone();
    let again = Generator::numbered("kept", move |index| kept[index as usize].clone());
    let report = Campaign::new(puzzle, puzzle.rules()).generate(again, CASES).run().unwrap();
    (boards, report)
}

#[track_caller]
fn assert_share(what: &str, count: u64, percent: u64) {
    assert!(count * 100 >= percent * CASES, "{what}: {count} of {CASES} is under {percent}%");
}

/// The boards with an answer of nine or more are fresh ones, not a few repeated.
fn assert_long_ones_differ(boards: &[Layout]) -> u64 {
    let fast = boards[0].puzzle().fast();
    let long: Vec<_> = boards.iter().filter(|board| fast.solve(board) >= 9).collect();
    assert!(long.iter().collect::<HashSet<_>>().len() * 100 >= long.len() * 95);
    long.len() as u64
}

#[test]
fn carts_reaches_long_answers() {
    let (boards, report) = mix("carts");
    assert_share("nine turns or more", assert_long_ones_differ(&boards), 5);
    assert_share("full size", report.sizes["4x4"], 30);
    assert_eq!(report.sizes.len(), 11, "every legal size");
}

#[test]
fn marbles_and_coins_reach_every_answer_and_one_over_the_cap() {
    for (name, full, sizes) in [("marbles", "10x10", 61), ("coins", "20x20", 399)] {
        let (boards, report) = mix(name);
        for answer in 1..=10 {
            assert_share(
                &format!("{name} answer {answer}"),
                report.answers[&answer.to_string()],
                2,
            );
        }
        assert_share(&format!("{name} over the cap"), report.events["needs exactly 11 moves"], 2);
        assert_share(&format!("{name} full size"), report.sizes[full], 10);
        assert_eq!(report.sizes.len(), sizes, "every legal size of {name}");
        assert_long_ones_differ(&boards);
    }
}

#[test]
fn falling_reaches_both_answers() {
    let (_, report) = mix("falling");
    assert_share("no way", report.answers["0"], 30);
    assert_share("a way", report.answers["1"], 30);
}

#[test]
fn breach_reaches_both_sides_of_each_multiple_of_64() {
    let (boards, _) = mix("breach");
    let is_large = |board: &&Layout| board.size().rows.max(board.size().cols) > 64;
    assert_share("over 64", boards.iter().filter(is_large).count() as u64, 2);

    let large = puzzle("breach").generator("large", 1, None).unwrap();
    let sizes: Vec<_> = (0..30_000).into_par_iter().map(|index| large.case(index).size()).collect();
    for side in (1..=15).flat_map(|words| 64 * words - 1..=64 * words + 1) {
        assert!(sizes.iter().any(|size| size.rows == side), "no board {side} tall");
        assert!(sizes.iter().any(|size| size.cols == side), "no board {side} wide");
    }
}

#[test]
fn twenty_breach_boards_in_a_million_are_the_largest() {
    let generator = puzzle("breach").generator("default", 5, None).unwrap();
    for index in (49_999..1_000_000).step_by(50_000) {
        assert_eq!(generator.case(index).size(), Size::new(1000, 1000));
    }
}

#[test]
fn every_generator_makes_legal_boards_of_any_size_that_is_asked_for() {
    for puzzle in Puzzle::all() {
        let sides = [1, 2, 3, 4, 5, 8, 10, 20, 65];
        let sizes = sides.into_iter().flat_map(|rows| sides.map(|cols| Size::new(rows, cols)));
        for (size, (name, _)) in
            sizes.flat_map(|size| puzzle.generators().into_iter().map(move |each| (size, each)))
        {
            let generator = puzzle.generator(name, 4, Some(size));
            assert_eq!(generator.is_some(), puzzle.check_size(size).is_ok());
            for board in
                generator.iter().flat_map(|generator| (0..20).map(|index| generator.case(index)))
            {
                assert_eq!(board.size(), size);
                assert_eq!(puzzle.parse(&board.to_string()), Ok(board));
            }
        }
    }
}

#[test]
fn a_case_depends_on_its_seed_and_its_index() {
    let case = |seed, index| puzzle("falling").generator("plain", seed, None).unwrap().case(index);
    assert_eq!(case(1, 5), case(1, 5));
    assert_ne!(case(1, 5), case(2, 5));
    assert_ne!(case(1, 5), case(1, 6));
    assert_ne!(case(1, 5), case(1, 5 + (1 << 32)));
}

#[test]
fn every_puzzle_reaches_each_of_its_rule_events() {
    for puzzle in Puzzle::all() {
        let generator = puzzle.generator("default", 1, None).unwrap();
        let campaign = Campaign::new(puzzle, puzzle.rules()).generate(generator, CASES / 3);
        let report = campaign.run().unwrap();
        assert_eq!(report.events.len(), puzzle.events().len());
        for (event, &count) in &report.events {
            assert!(count > 0, "{puzzle:?} never reaches: {event}");
        }
    }
}

/// The percentage of an aimed generator's first boards that meet its aim, given each with its answer.
fn percent_aimed(name: &str, generator: &str, is_hit: fn(&Layout, i32) -> bool) -> usize {
    let fast = puzzle(name).fast();
    let puzzle = puzzle(name);
    let generator = puzzle.generator(generator, 1, None).unwrap();
    let boards = (0..500).into_par_iter().map(|index| generator.case(index));
    boards.filter(|board| is_hit(board, fast.solve(board))).count() / 5
}

/// How many more steps than on an empty board a walk of `breach` takes.
fn detour(board: &Layout, answer: i32) -> i32 {
    let [start, exit] = board.pieces()[..] else { unreachable!() };
    answer - (start.0.abs_diff(exit.0) + start.1.abs_diff(exit.1)) as i32
}

#[test]
fn the_aimed_generators_meet_their_aims() {
    type Floor = (&'static str, &'static str, usize, fn(&Layout, i32) -> bool);
    let floors: [Floor; 9] = [
        ("carts", "long", 100, |_, turns| turns >= 10),
        ("marbles", "states", 50, |_, tilts| tilts >= 9),
        ("coins", "ties", 30, |board, presses| presses >= 8 && board.size().cells() >= 144),
        ("breach", "far", 100, |board, _| board.size().rows.min(board.size().cols) >= 65),
        ("breach", "far", 20, |board, steps| detour(board, steps) == 0),
        ("breach", "far", 15, |board, steps| detour(board, steps) == 2),
        ("breach", "long", 20, |_, steps| steps > 1000),
        ("breach", "long", 1, |_, steps| steps > 65_535),
        ("breach", "spent", 40, |board, steps| steps > 0 && detour(board, steps) >= 20),
    ];
    for (number, (name, generator, floor, is_hit)) in floors.into_iter().enumerate() {
        let percent = percent_aimed(name, generator, is_hit);
        assert!(percent >= floor, "floor {number}, of {name} {generator}: only {percent}%");
    }
}
