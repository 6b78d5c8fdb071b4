//! Answers on every size, on hard boards, and in batches.

use super::{Case, Puzzle, Puzzle::*, Rng, naive};
use crate::{Backend, breach, carts, coins, falling, marbles};

fn every_size(puzzle: Puzzle, each: usize) {
    let mut rng = Rng(1);
    for size in puzzle.sizes(20) {
        for _ in 0..each {
            Case::random(puzzle, size, rng.below(60), &mut rng).check();
        }
    }
}

/// Checks each board on a walk towards longer solutions. Returns the longest that it met.
fn climb(puzzle: Puzzle, size: (usize, usize), walks: u64, steps: usize) -> u32 {
    let (cells, letters, mut longest) = (puzzle.inside(size), puzzle.letters(), 0);
    for seed in 0..walks {
        let mut rng = Rng(seed);
        let (mut best, mut score) = (Case::random(puzzle, size, 25, &mut rng), 0);
        for _ in 0..steps {
            let mut case = best.clone();
            let [(y, x), to] = [(); 2].map(|()| cells[rng.below(cells.len())]);
            if letters[..2].contains(&case.at((y, x))) && rng.below(2) == 0 {
                case.rows[y][x] = letters[rng.below(2)];
            } else {
                let pieces = case.find(letters[2 + rng.below(letters.len() - 2)]);
                let from = pieces[rng.below(pieces.len())];
                case.rows[from.0][from.1] = best.at(to);
                case.rows[to.0][to.1] = best.at(from);
            }
            case.check();
            let moves = naive::moves(&case, if puzzle == Carts { 15 } else { 11 }).unwrap_or(0);
            if moves >= score {
                best = case;
                score = moves;
            }
        }
        longest = longest.max(score);
    }
    longest
}

#[test]
fn carts_of_every_size_and_hard_ones() {
    every_size(Carts, 250);
    assert!(climb(Carts, (4, 4), 20, 100) >= 11);
}

#[test]
fn marbles_of_every_size_and_past_the_cap() {
    every_size(Marbles, 40);
    assert_eq!(climb(Marbles, (10, 10), 8, 100), 11);
}

#[test]
fn coins_of_every_size_and_past_the_cap() {
    every_size(Coins, 4);
    assert!(climb(Coins, (5, 9), 4, 1000) >= 8);
    // Open boards as large as can be, with the coins near the middle.
    let mut rng = Rng(0);
    for _ in 0..60 {
        let mut case = Case::random(Coins, (20, 20), rng.below(30), &mut rng);
        for (y, x) in case.find(b'o') {
            case.rows[y][x] = b'.';
        }
        for left in [6, 10] {
            case.rows[7 + rng.below(6)][left + rng.below(4)] = b'o';
        }
        case.check();
    }
}

/// A coin in each of two rooms that differ in a cell or none: they tie, and stay tied for long.
#[test]
fn coins_in_twin_rooms() {
    let mut rng = Rng(2);
    for size in Coins.sizes(7).into_iter().flat_map(|size| [size; 12]) {
        let mut case = Case::random(Coins, size, rng.below(40), &mut rng);
        let (y, x) = case.find(b'o')[rng.below(2)];
        case.rows[y][x] = b'.';
        for row in &mut case.rows {
            *row = [b"#", &row[..], b"#", &row[..], b"#"].concat();
        }
        let cell = &mut case.rows[rng.below(size.0)][rng.below(size.1 + 1)];
        *cell = if *cell == b'o' { b'o' } else { b".#"[rng.below(2)] };
        case.check();
    }
}

#[test]
fn falling_at_every_density() {
    every_size(Falling, 600);
    // A wall across the top is the last that can matter; each gap in it is a different race.
    for gap in 0..8 {
        let mut rng = Rng(gap as u64);
        for _ in 0..20 {
            let mut case = Case::random(Falling, (8, 8), 25, &mut rng);
            case.rows[0] = (0..8).map(|x| if x == gap { b'.' } else { b'#' }).collect();
            case.check();
        }
    }
}

#[test]
fn breach_of_every_small_size() {
    every_size(Breach, 4);
}

/// Boards that catch the mistakes which solutions to these puzzles are known for.
#[test]
fn known_answers() {
    let known = [
        (Carts, "2/3/4/1", None),
        (Carts, "1234", Some(2)),
        (Carts, "40/31/25", Some(4)),
        (Carts, "40/35/00/12", Some(4)),
        (Marbles, "######/#....#/#R.#.#/##BO.#/######", Some(10)),
        (Marbles, "#######/#.....#/#...#.#/#.#OBR#/#######", None),
        (Marbles, "########/#.R....#/##.##.##/#..B.O##/##...#.#/########", Some(6)),
        (Marbles, "#####/#BRO#/#####", None),
        (Coins, "#o#o#/#.#.#/#...#", Some(5)),
        (Coins, "#/o/o/././././././././.", Some(10)),
        (Coins, "#o.o..........", None),
        (Falling, "....####/#.##..../.##.#.../#......./......../......../......../........", None),
        (
            Falling,
            "...#..../###...#./....#.../#..#..../.##.##.#/.......#/......../..#....#",
            Some(1),
        ),
        (
            Falling,
            "......../#####.../......../......../..#...../..#...../......../........",
            Some(1),
        ),
        (Breach, "01/10", Some(2)),
        (Breach, "11/10", Some(2)),
        (Breach, "00/01", Some(2)),
        (Breach, "01/11", None),
    ];
    for (puzzle, text, answer) in known {
        let case = Case::new(puzzle, text);
        assert_eq!(naive::answer(&case), answer, "{case}");
        case.check();
    }
}

/// The public entry points, at every batch length up to twice the widest unrolled vector loop.
#[test]
fn batches_of_every_length() {
    macro_rules! batches {
        ($puzzle:ident, $module:ident, $size:expr, $answer:expr $(, $end:ident)*) => {{
            let mut rng = Rng(3);
            let cases = [(); 66].map(|()| Case::random($puzzle, $size, 30, &mut rng));
            let right = cases.each_ref().map(naive::answer).map($answer);
            let boards = cases.map(|c| $module::Board::from_rows(&c.rows $(, c.$end)*).unwrap());
            assert_eq!(boards.each_ref().map($module::solve), right);
            for length in 0..=65 {
                let (boards, right) = (&boards[1..][..length], &right[1..][..length]);
                assert_eq!($module::solve_all(boards), right);
                for backend in Backend::all() {
                    assert_eq!($module::solve_all_on(backend, boards), right, "{backend:?}");
                }
            }
        }};
    }
    batches!(Carts, carts, (4, 4), |answer| answer);
    batches!(Marbles, marbles, (7, 7), |answer| answer);
    batches!(Coins, coins, (9, 9), |answer| answer);
    batches!(Breach, breach, (6, 6), |answer| answer, start, exit);
    batches!(Falling, falling, (8, 8), |answer| answer.is_some());
}

#[test]
fn the_default_back_end_is_first_and_the_portable_one_last() {
    let names: Vec<_> = Backend::all().map(Backend::name).collect();
    assert_eq!(names[0], format!("{:?}", Backend::default()));
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") && is_x86_feature_detected!("bmi2") {
        return assert_eq!(names, ["avx2", "portable"]);
    }
    assert_eq!(names, ["portable"]);
}
