//! `gen`, `validate` and `export` for a problem's folder.

use crate::{Folder, Ran};
use std::process::Command;

const DOUBLE: &str = "print(2 * int(input()))";
const SEED_MOD_50: &str = "import sys\nprint(int(sys.argv[1]) % 50)";
const UNDER_50: &str = "import re, sys
if not re.fullmatch(r'[1-4]?\\d\\n', sys.stdin.read()):
    sys.exit('line 1: expected a number under 50 \\x1b')";

/// The problem `p`, whose answer is twice its input. `None` where there is no Python.
fn doubling() -> Option<Folder> {
    Command::new("python3").arg("--version").output().ok()?;
    let folder = Folder::new().with("p/correct.py", DOUBLE).with("p/generator.py", SEED_MOD_50);
    Some(folder.with("p/validator.py", UNDER_50))
}

#[track_caller]
fn assert_ends(ran: &Ran, code: i32, message: &str) {
    assert!(ran.code == code && ran.stderr.contains(message), "exit {}\n{}", ran.code, ran.stderr);
}

#[test]
fn gen_prints_the_inputs_that_a_hunt_sends() {
    let Some(folder) = doubling() else { return };
    let folder = folder.with("p/generator_low.py", "print(1)").with("wrong.py", "print(2)");
    let all = folder.run("gen p --seed 7 --cases 6").stdout;
    assert_eq!(all, "27\n1\n12\n1\n11\n1\n");
    assert_eq!(folder.run("gen p --seed 7 --index 2 --cases 3").stdout, "12\n1\n11\n");

    let report = folder.run("hunt p wrong.py --seed 7 --cases 1 --json").stdout;
    let report: serde_json::Value = serde_json::from_str(&report).unwrap();
    assert_eq!(report["puzzles"][0]["answers"], serde_json::json!({"54": 1}));
}

#[test]
fn gen_names_what_is_missing_or_broken() {
    let Some(folder) = doubling() else { return };
    assert_ends(&folder.run("gen p --size 3x3"), 2, "--size is for the built-in puzzles");
    assert_ends(&folder.run("gen p/generator.py"), 2, "is a file, but not a FILE.spec");
    let folder = folder.with("q/correct.py", DOUBLE).with("p/generator.py", "1 / 0");
    assert_ends(&folder.run("gen q"), 2, "q makes no inputs");
    assert_ends(&folder.run("gen p"), 2, "ZeroDivisionError");
}

#[test]
fn validate_goes_through_every_input() {
    let Some(folder) = doubling() else { return };
    let folder = folder.with("a", "7\n").with("b", "70\n").with("c", "\u{feff}7\r\n");
    let ran = folder.run("validate p a c");
    assert_ends(&ran, 0, "note: c has CR line ends");
    assert_eq!(ran.stdout, "a: legal\nc: legal\n");

    let ran = folder.run("validate p b missing a");
    assert_ends(&ran, 2, "b: line 1: expected a number under 50 \\x1b\ncannot open missing");
    assert_ends(&ran, 2, "refused 2 of 3 inputs");
    assert_eq!(ran.stdout, "a: legal\n");

    let folder = folder.with("q/correct.py", DOUBLE);
    assert_ends(&folder.run("validate q a"), 2, "q has nothing to validate with");
}

#[test]
fn validate_holds_a_board_to_the_judges_format() {
    let folder = Folder::new().with("strict", "1 2\noo\n").with("pasted", "1 2\no o\n");
    assert_eq!(folder.run("validate coins strict").code, 0);
    assert_ends(&folder.run("validate coins pasted"), 2, "pasted: line 2");
}

#[test]
fn export_writes_each_input_once_with_its_answer() {
    let Some(folder) = doubling() else { return };
    let folder = folder.with("p/sample.in", "4\r\n").with("p/sample.out", "8");
    let folder = folder.with("p/singlegen.py", "print(49)");
    let ran = folder.run("export p set --cases 4");
    assert_ends(&ran, 0, "wrote 4 cases");
    assert_eq!(folder.names("set").len(), 8);
    for (name, input) in
        [("01-sample", 4), ("02-singlegen", 49), ("03-generated", 42), ("04-generated", 41)]
    {
        assert_eq!(folder.read(&format!("set/{name}.in")), format!("{input}\n"));
        assert_eq!(folder.read(&format!("set/{name}.out")), format!("{}\n", 2 * input));
    }
    assert_ends(&folder.run("export p one --cases 1"), 0, "left out, as the set was full: 1");

    let folder = folder.with("p/generator.py", "import sys\nprint(int(sys.argv[1]) % 2)");
    let ran = folder.run("export p few --cases 5");
    assert_ends(&ran, 0, "no other generated input was new\nnote: wrote 4 cases");
}

#[test]
fn export_keeps_an_empty_last_line() {
    let Some(folder) = doubling() else { return };
    let folder = folder.with("q/correct.py", "").with("q/1.in", "0\n\n");
    assert_ends(&folder.run("export q set"), 0, "nothing says that the inputs are legal");
    assert_eq!([folder.read("set/01-fixed.in"), folder.read("set/01-fixed.out")], ["0\n\n", ""]);
}

#[test]
fn a_broken_problem_exports_nothing() {
    for (file, text, cause) in [
        ("p/generator.py", "import sys\nprint(int(sys.argv[1]) % 50 * 10)", "illegal input"),
        ("p/correct.py", "print(8 + 0 // (int(input()) - 6))", "ZeroDivisionError"),
        ("p/sample.out", "9", "disagrees with the sample"),
        ("p/metadata.yaml", "isSpecialJudge: true", "special judge with no checker"),
    ] {
        let Some(folder) = doubling() else { return };
        let folder = folder.with("p/sample.in", "4\n").with("p/sample.out", "8\n").with(file, text);
        assert_ends(&folder.run("export p out/set"), 2, cause);
        let mut left = folder.names("");
        left.retain(|name| name != ".cache");
        assert_eq!(left, ["p"]);
    }
}
