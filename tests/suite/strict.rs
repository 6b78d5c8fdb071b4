//! `--strict`, and runs that stop short or compare nothing.

use crate::Shell;
use serde_json::Value;

#[test]
fn strict_refuses_a_run_that_was_cut_short_or_compared_nothing() {
    let shell = Shell::new();
    shell.expect(0, "gridproof check carts --cases 0 --no-stored --json > empty.json");
    let runs = [
        ("check carts --cases 1000M --time 100ms", "cut short"),
        ("check carts --cases 0 --no-stored", "compared nothing"),
        ("check carts --cases 10 --solver rules", "compared nothing"),
        ("exhaust carts --size 2x2 --solver fast --no-reference", "compared nothing"),
        ("merge empty.json", "compared nothing"),
    ];
    for (args, cause) in runs {
        shell.expect(0, &format!("gridproof {args}"));
        let ran = shell.run(&format!("gridproof {args} --strict"));
        assert!(ran.code == 2 && ran.stderr.contains(cause), "{args}: {}", ran.stderr);
    }
}

#[test]
fn strict_leaves_a_whole_pass_and_a_failure_as_they_are() {
    let shell = Shell::new();
    shell.expect(0, "gridproof check carts --cases 100 --strict --json > whole.json");
    shell.expect(0, "gridproof merge whole.json --strict");
    shell.expect(0, "gridproof exhaust carts --size 2x2 --strict");
    shell.expect(1, "gridproof check carts --solver same-cell --strict");
}

#[test]
fn the_time_runs_out_on_regression_boards_too() {
    let shell = Shell::new();
    shell.expect(0, "mkdir -p old/breach; gridproof gen breach --size 300x300 > board");
    for number in 0..300 {
        let name = format!("old/breach/{number}.in");
        std::fs::hard_link(shell.path("board"), shell.path(&name)).unwrap();
    }
    let script = "gridproof check breach --time 1ms --no-stored --regressions old --json";
    let report: Value = serde_json::from_str(&shell.expect(0, script)).unwrap();
    let stored = &report["puzzles"][0]["stored"];
    assert!(stored["planned"] == 300 && stored["cases"].as_u64() < Some(300), "{stored}");
    assert_eq!(report["complete"], false);
}
