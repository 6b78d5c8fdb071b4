//! The command line's help, its errors, and `gen`, `solve` and `list`.

use crate::{Shell, snapshot};
use gridproof_oracle_tests::Puzzle;

pub const COMMANDS: [&str; 13] = [
    "check",
    "hunt",
    "init",
    "explain",
    "solve",
    "gen",
    "validate",
    "exhaust",
    "merge",
    "bisect",
    "export",
    "list",
    "completions",
];

#[test]
fn help() {
    let shell = Shell::new();
    snapshot("cli", "help", &shell.transcript(&["gridproof --help"]));
    for command in COMMANDS {
        snapshot(
            "cli",
            &format!("help-{command}"),
            &shell.transcript(&[&format!("gridproof {command} --help")]),
        );
    }
}

#[test]
fn list() {
    snapshot("cli", "list", &Shell::new().transcript(&["gridproof list"]));
}

#[test]
fn a_wrong_name_suggests_the_right_one() {
    let scripts = [
        "gridproof solve marbels",
        "gridproof solve $'\\e[31mred'",
        "gridproof gen 2206",
        "gridproof check coins --solver blog-as-postd",
        "gridproof check --solver blog-df",
        "gridproof gen falling --generator swam",
    ];
    snapshot("cli", "errors-names", &Shell::new().transcript(&scripts));
}

#[test]
fn bad_arguments_are_refused() {
    let scripts = [
        "gridproof check --cases 1,5",
        "gridproof check --jobs 0",
        "gridproof check --time soon",
        "gridproof check --shard 0/4",
        "gridproof check --shard 1/4 --seed random",
        "gridproof check --shard 1/4 --time 1m",
        "gridproof check --board x.in",
        "gridproof check coins --board missing.in",
        "gridproof check coins --board - --many",
        "gridproof check --solver fast --solver blog --no-reference",
        "gridproof gen carts --size 1x3",
        "gridproof gen marbles --size 11x4",
        "gridproof gen falling --size 4x4",
        "gridproof exhaust falling --size 9x1",
        "gridproof exhaust marbles --size 7x7",
        "gridproof exhaust breach --size 1000x1000",
        "printf '3 5\\n#####\\n#RRO#\\n#####\\n' | gridproof solve marbles",
    ];
    snapshot("cli", "errors-arguments", &Shell::new().transcript(&scripts));
}

#[test]
fn gen_feeds_solve_for_each_puzzle_and_each_solver() {
    let shell = Shell::new();
    for puzzle in Puzzle::all() {
        let generator = puzzle.generator("default", 9, None).unwrap();
        for solver in puzzle.solvers() {
            let cases = if solver.name() == "fast" { 2000 } else { 30 };
            let name = puzzle.number();
            let solver_name = solver.name();
            let script = format!(
                "gridproof gen {name} --seed 9 --cases {cases} | gridproof solve {name} --many --solver {solver_name}"
            );
            let expected: String = (0..cases)
                .map(|index| format!("{}\n", solver.solve(&generator.case(index))))
                .collect();
            assert_eq!(shell.expect(0, &script), expected, "{script}");
        }
    }
}

#[test]
fn a_random_seed_is_printed_and_gives_the_same_boards_again() {
    let shell = Shell::new();
    let ran = shell.run("gridproof gen falling --seed random");
    let seed = ran.stderr.trim().strip_prefix("note: the seed is ").unwrap();
    assert_eq!(shell.expect(0, &format!("gridproof gen falling --seed {seed}")), ran.stdout);
    assert_ne!(shell.run("gridproof gen falling --seed random").stderr, ran.stderr);
}

#[test]
fn a_closed_pipe_is_quiet_and_never_turns_red_to_green() {
    let shell = Shell::new();
    let ran = shell.run("set -o pipefail; gridproof gen carts --cases 1000M | head -n 1");
    assert_eq!((ran.code, ran.stdout.lines().count(), &*ran.stderr), (0, 1, ""));
    let ran = shell.run("set -o pipefail; gridproof check carts --solver same-cell | true");
    assert_eq!((ran.code, &*ran.stderr), (1, ""));
}
