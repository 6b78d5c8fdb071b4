use crate::Folder;
use gridproof_oracle_tests::Puzzle;
use std::collections::HashSet;

/// The planted fault that shows only when boards are solved in a batch, which a judge never asks
/// for.
const BATCH_ONLY: &str = "last-lane";

/// What release 727ffcf wrote: how many files, and a checksum of their names and contents.
const RELEASED: [(&str, usize, u32); 5] = [
    ("carts", 18, 0x7592bc25),
    ("marbles", 26, 0x8a73885b),
    ("coins", 24, 0xe45a2a0c),
    ("falling", 20, 0x9684dafd),
    ("breach", 18, 0x2127007d),
];

fn possible_answers(puzzle: Puzzle) -> Vec<i32> {
    match puzzle.name() {
        "carts" => (0..=12).collect(),
        "falling" => vec![0, 1],
        "breach" => (1..=16).chain([-1]).collect(),
        _ => (1..=10).chain([-1]).collect(),
    }
}

#[test]
fn each_set_has_right_answers_and_catches_every_fault() {
    for puzzle in Puzzle::all() {
        let folder = Folder::new();
        let ran = folder.run(&format!("export {} set --format oj", puzzle.name()));
        assert_eq!(ran.code, 0, "{}", ran.stderr);

        let files = folder.names("set");
        let (_, released, sum) = RELEASED.into_iter().find(|it| it.0 == puzzle.name()).unwrap();
        let with_text = |name: &String| name.clone() + &folder.read(&format!("set/{name}"));
        let first: String = files[..released].iter().map(with_text).collect();
        let add = |sum: u32, byte: u8| sum.wrapping_mul(31).wrapping_add(byte.into());
        assert_eq!(first.bytes().fold(0, add), sum, "{puzzle:?}: a released case has changed");

        let case = |pair: &[String]| {
            let name = pair[0].strip_suffix(".in").unwrap();
            assert_eq!(pair[1], format!("{name}.out"));
            assert!(ran.stdout.contains(name));
            let [input, output] = [0, 1].map(|at| folder.read(&format!("set/{}", pair[at])));
            (puzzle.parse(&input).unwrap(), output.trim_end().parse::<i32>().unwrap())
        };
        let cases: Vec<_> = files.chunks(2).map(case).collect();

        for (board, answer) in &cases {
            assert_eq!(puzzle.fast().solve(board), *answer, "{puzzle:?} {}", board.size());
            assert!(!board.is_unspecified());
        }
        for (sample, (board, answer)) in puzzle.samples().iter().zip(&cases) {
            assert!(sample.case == *board && sample.answer == Some(*answer), "{}", sample.name);
        }
        assert!(cases.iter().any(|(board, _)| board.size() == puzzle.largest()));
        assert_eq!(cases.len(), 100);
        for (at, case) in cases.iter().enumerate().skip(released / 2) {
            assert!(!cases[..at].contains(case), "{puzzle:?}: case {} is a repeat", at + 1);
        }
        let answers: HashSet<i32> = cases.iter().map(|(_, answer)| *answer).collect();
        for answer in possible_answers(puzzle) {
            assert!(answers.contains(&answer), "{puzzle:?}: no case has the answer {answer}");
        }
        for fault in puzzle.faults().iter().filter(|fault| fault.name() != BATCH_ONLY) {
            let is_caught = cases.iter().any(|(board, answer)| fault.solve(board) != *answer);
            assert!(is_caught, "{puzzle:?}: nothing catches {}", fault.name());
        }
    }
}

#[test]
fn a_smaller_set_is_the_start_of_a_larger_one() {
    let folder = Folder::new();
    for count in [3, 30, 101] {
        assert_eq!(folder.run(&format!("export marbles {count} --cases {count}")).code, 0);
        assert_eq!(folder.names(&count.to_string()).len(), 2 * count);
    }
    for (small, large) in [("3", "30"), ("30", "101")] {
        for (a, b) in folder.names(small).iter().zip(folder.names(large)) {
            assert_eq!(*a, b);
            assert_eq!(folder.read(&format!("{small}/{a}")), folder.read(&format!("{large}/{a}")));
        }
    }
    for count in ["0", "1k"] {
        assert_eq!(folder.run(&format!("export marbles none --cases {count}")).code, 2);
    }
}

#[test]
fn a_folder_that_is_not_empty_and_a_file_are_left_alone() {
    let folder = Folder::new().with("notes.txt", "mine");
    for (target, cause) in [(".", ". is not empty"), ("notes.txt", "cannot write notes.txt")] {
        let ran = folder.run(&format!("export marbles {target}"));
        assert_eq!(ran.code, 2);
        assert!(ran.stderr.contains(cause), "{}", ran.stderr);
        assert_eq!(folder.names(""), ["notes.txt"]);
        assert_eq!(folder.read("notes.txt"), "mine");
    }
}
