//! Boards that were once misread or refused. The puzzle is the first word of a file's name.

use crate::Folder;
use std::fs;

/// Each file in `pasted/`, and its answer or the start of its message.
const FILES: &[(&str, Result<i32, &str>)] = &[
    ("carts-blank-cells", Err("1:3: cell 2 of this row is empty")),
    ("carts-printed-rows", Ok(3)),
    ("carts-semicolons", Ok(3)),
    ("coins-ellipsis", Ok(2)),
    ("coins-list", Ok(5)),
    ("coins-template", Ok(1)),
    ("marbles-escaped", Ok(-1)),
    ("marbles-remark", Err("2:7: `<` is not a cell")),
    ("marbles-triple-quotes", Ok(-1)),
    ("marbles-two-samples", Err("9:1: a second board")),
];

#[test]
fn each_file_gives_its_answer_or_names_the_cause() {
    let pasted = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/formats/pasted");
    assert_eq!(fs::read_dir(pasted).unwrap().count(), FILES.len());
    for (name, right) in FILES {
        let text = fs::read_to_string(format!("{pasted}/{name}.txt")).unwrap();
        let puzzle = name.split('-').next().unwrap();
        let ran = Folder::new().with("f", &text).run(&format!("solve {puzzle} f"));
        match right {
            Ok(answer) => assert_eq!(ran.stdout, format!("{answer}\n"), "{name}: {}", ran.stderr),
            Err(cause) => {
                assert!(
                    ran.code == 2 && ran.stderr.contains(&format!("f:{cause}")),
                    "{}",
                    ran.stderr
                )
            }
        }
    }
}

#[test]
fn many_is_advised_only_where_it_works() {
    let board = "3 5\n#####\n#RBO#\n#####\n";
    let titled = include_str!("pasted/marbles-two-samples.txt");
    let sizeless = format!("{0}\n{0}", &board[4..]);
    for (text, works) in [
        (board.repeat(2), true),
        (board.repeat(3000), true),
        (titled.into(), false),
        (sizeless, false),
    ] {
        let folder = Folder::new().with("f", &text);
        let advice = folder.run("solve marbles f").stderr;
        assert!(advice.contains("give each board a file of its own"), "{advice}");
        assert_eq!(advice.contains("--many"), works, "{advice}");
        assert_eq!(folder.run("solve marbles f --many").code == 0, works);
    }
}
