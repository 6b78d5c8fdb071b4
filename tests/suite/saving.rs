//! `--save`, `--regressions` and `--out`.

use crate::{Shell, snapshot};

#[test]
fn saved_counterexamples_are_read_back_and_run_first() {
    let scripts = [
        "gridproof check carts --solver swap-allowed --no-stored --save found > /dev/null",
        "gridproof check carts --solver swap-allowed --no-stored --save found > /dev/null",
        "gridproof check falling --solver last-lane --no-stored --save found > /dev/null",
        "head found/carts/*",
        "gridproof check carts --solver swap-allowed --no-stored --regressions found",
        "gridproof check falling --solver last-lane --no-stored --regressions found | grep -A 1 'is wrong'",
        "gridproof check --cases 0 --no-stored --regressions found | tail -n 1",
    ];
    snapshot("cli", "saving", &Shell::new().transcript(&scripts));
}

#[test]
fn a_regression_folder_is_never_half_read() {
    let scripts = [
        "gridproof check --regressions nowhere",
        "mkdir -p a/cart; echo '[[1,2,3,4]]' > a/cart/x.in; gridproof check --regressions a",
        "gridproof check --regressions a/cart",
        "echo two > a/cart/x.ans; gridproof check carts --regressions a/cart",
        "echo 3 > a/cart/x.ans; gridproof check carts --regressions a/cart --no-stored --solver rules --save again",
        "mkdir -p b/deep/carts; cp a/cart/x.in b/deep/carts; touch b/y.txt; gridproof check carts --cases 0 --no-stored --regressions b | tail -n 1",
        "mkdir c; gridproof check carts --cases 1 --no-stored --regressions c | tail -n 1",
        "touch c/carts; gridproof check carts --solver same-cell --save c > /dev/null",
    ];
    snapshot("cli", "errors-regressions", &Shell::new().transcript(&scripts));
}

#[test]
fn nothing_is_overwritten_unasked() {
    let shell = Shell::new();
    let check = "gridproof check carts --solver shared-visited";
    shell.expect(2, &format!("echo mine > board.in; {check} --out board.in"));
    shell.expect(2, &format!("{check} --save board.in/deeper"));
    assert_eq!(shell.read("board.in"), "mine\n");

    shell.expect(1, &format!("mkdir -p d/carts; echo mine > d/carts/shared-visited-1.in; {check} --save d --out board.in --force"));
    assert_eq!(shell.read("d/carts/shared-visited-1.in"), "mine\n");
    assert_eq!(shell.read("d/carts/shared-visited-2.in"), shell.read("board.in"));
    shell.expect(1, &format!("{check} --board board.in"));
    shell.expect(0, "gridproof check carts --board board.in");
}

#[test]
#[cfg(target_os = "linux")]
fn a_counterexample_is_saved_even_if_it_cannot_be_printed() {
    let shell = Shell::new();
    let check = "gridproof check coins --solver cap-9 --json --save found --out board.in";
    assert_ne!(shell.run(&format!("{check} > /dev/full")).code, 0);
    assert_eq!(shell.read("found/coins/cap-9-1.in"), shell.read("board.in"));
}

/// Not even root can make a file in `/proc`.
#[test]
#[cfg(target_os = "linux")]
fn a_place_that_cannot_be_written_is_refused_before_the_run() {
    for flag in ["--out /proc/board.in", "--save /proc/found"] {
        let ran = Shell::new().run(&format!("gridproof check coins --solver cap-9 {flag}"));
        assert_eq!((ran.code, &*ran.stdout), (2, ""), "{flag}");
        assert!(ran.stderr.contains("cannot write /proc/"), "{}", ran.stderr);
    }
}

#[test]
fn boards_of_a_puzzle_that_is_not_in_the_run_get_a_note() {
    let shell = Shell::new();
    shell.expect(0, "mkdir -p old/carts; echo '[[1,2,3,4]]' > old/carts/x.in");
    let ran = shell.run("gridproof check coins --cases 1 --regressions old");
    assert!(ran.stderr.contains("old/carts/x.in: carts is not in this run"), "{}", ran.stderr);
}
