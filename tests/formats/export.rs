use crate::Folder;
use gridproof_oracle_tests::Puzzle;

/// It shows only when boards are solved in a batch, which a judge never asks for.
const BATCH_ONLY: &str = "last-lane";

#[test]
fn each_set_has_right_answers_and_catches_every_fault() {
    for puzzle in Puzzle::all() {
        let folder = Folder::new();
        let ran = folder.run(&format!("export {} set --format oj", puzzle.name()));
        assert_eq!(ran.code, 0, "{}", ran.stderr);

        let files = folder.names("set");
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
        for fault in puzzle.faults().iter().filter(|fault| fault.name() != BATCH_ONLY) {
            let is_caught = cases.iter().any(|(board, answer)| fault.solve(board) != *answer);
            assert!(is_caught, "{puzzle:?}: nothing catches {}", fault.name());
        }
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
