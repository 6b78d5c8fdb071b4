//! What takes a process of its own: crashes, and the variables of the environment.
//!
//! Each test runs this program again, for one of the ignored tests in `child`.

use gridproof_engine::report::{Report, merge};
use std::{env, fs, process::Command};
use tempfile::TempDir;

mod child {
    use crate::campaign::{LastDigit, campaign};
    use gridproof_engine::{Solver, auto, compare};
    use std::{env, hint::black_box, process, ptr, thread};

    /// Allocates on the way down, so that the stack is likely to end inside `malloc`.
    fn descend(depth: u64) -> u64 {
        let heap = black_box(vec![depth; 20]);
        if black_box(true) { descend(depth + 1) + heap[0] } else { 0 }
    }

    /// Does what `FLAW` says. Without it, as when all ignored tests are run, it does nothing.
    fn misbehave() -> bool {
        match &*env::var("FLAW").unwrap_or_default() {
            "abort" => process::abort(),
            "exit" => process::exit(0),
            "exit elsewhere" => thread::spawn(|| process::exit(0)).join().unwrap(),
            "overflow" => descend(0) > 0,
            // SAFETY: It is not safe. The read is the bug under test.
            "read" => unsafe { ptr::read_volatile(black_box(64) as *const bool) },
            // SAFETY: Nor is this, and std's debug check says so.
            "unchecked" => unsafe { *[true].get_unchecked(black_box(1)) },
            "panic" => panic!("too many"),
            "wrong" => true,
            _ => false,
        }
    }

    #[test]
    #[ignore = "another test runs it"]
    fn list() {
        let fast = |list: &Vec<u32>| list.len() > 2 && list.iter().any(|&n| n > 99) && misbehave();
        compare(auto(), |_| false, fast).threads(3).assert_agree();
    }

    #[test]
    #[ignore = "another test runs it"]
    fn bystander() {}

    #[test]
    #[ignore = "another test runs it"]
    fn wrong_above_a_crash() {
        let is_flawed = env::var_os("FLAW").is_some();
        let fast = move |&n: &u32| if n < 1000 { n % 2 == 0 && misbehave() } else { is_flawed };
        compare(0..1_000_000_u32, |_| false, fast).assert_agree();
    }

    #[test]
    #[ignore = "another test runs it"]
    fn only_the_first_time() {
        if env::var_os("GRIDPROOF_CRASHES").is_none() {
            compare(auto::<u8>(), |_| false, |_| misbehave()).assert_agree();
        }
    }

    #[test]
    #[ignore = "another test runs it"]
    fn two_comparisons() {
        compare(0..10_u8, |_| false, |_| false).assert_agree();
        compare(0..1_000_000_u32, |_| false, |&n| n >= 999_000 && misbehave()).assert_agree();
    }

    #[test]
    #[ignore = "another test runs it"]
    fn digits() {
        let solve = |case: &u64| case % 10 + u64::from(case % 1000 == 600 && misbehave());
        let solvers = ["first", "second"].map(|name| Solver::<LastDigit>::new(name, solve));
        campaign(solvers, 100_000).run().unwrap().assert_agree();
    }
}

/// A package's folder, in which the children keep their failures.
struct Package(TempDir);

impl Package {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// Runs those children, checks how they end and what they print, and returns that.
    #[track_caller]
    fn expect(
        &self,
        children: &str,
        variables: &[(&str, &str)],
        passes: bool,
        words: &[&str],
    ) -> String {
        let mut command = Command::new(env::current_exe().unwrap());
        command.args(["--exact", "--ignored", "--show-output"]);
        command.args(children.split(' ').map(|name| format!("process::child::{name}")));
        command
            .env("CARGO_MANIFEST_DIR", self.0.path())
            .env("PWD", self.0.path())
            .env("RUST_BACKTRACE", "0");
        let output = command.envs(variables.iter().copied()).output().unwrap();
        let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        let has_words = words.iter().all(|words| printed.contains(words));
        assert!(
            output.status.success() == passes && has_words,
            "{variables:?} {words:?}\n{printed}"
        );
        printed
    }

    fn merged(&self) -> Result<Report, String> {
        let read = |file: fs::DirEntry| {
            let report = serde_json::from_slice(&fs::read(file.path()).unwrap()).unwrap();
            (file.file_name().into_string().unwrap(), report)
        };
        let reports: Vec<_> =
            fs::read_dir(self.0.path().join("reports")).unwrap().flatten().map(read).collect();
        merge(&reports).map_err(|error| error.to_string())
    }
}

fn replayed_case(printed: &str) -> &str {
    printed.split("GRIDPROOF_REPLAY=").nth(1).unwrap().split(' ').next().unwrap()
}

#[cfg(unix)]
#[test]
fn each_crash_is_shrunk_kept_and_replayed_and_other_tests_still_run() {
    for (flaw, what) in [
        ("abort", "aborted (SIGABRT)"),
        ("exit", "ended the process with `exit(0)`"),
        ("overflow", "overflowed its stack"),
        ("read", "crashed on a bad memory access"),
    ] {
        let package = Package::new();
        let words =
            ["`fast` crashed on case", "case       [0, 0, 100]\n", what, "1 passed; 1 failed"];
        let printed = package.expect(
            "list bystander",
            &[("FLAW", flaw), ("GRIDPROOF_SEED", "7")],
            false,
            &words,
        );
        package.expect(
            "list",
            &[("FLAW", flaw)],
            false,
            &["crashed on the case kept in", ".txt:2:\n", "[0, 0, 100]", what],
        );
        if flaw == "abort" {
            let replay = [("FLAW", flaw), ("GRIDPROOF_REPLAY", replayed_case(&printed))];
            Package::new().expect("list", &replay, false, &words[..3]);
            Package::new().expect(
                "list",
                &[("FLAW", flaw), ("GRIDPROOF_SEED", "random")],
                false,
                &words[..2],
            );
        }
    }
}

#[cfg(all(unix, debug_assertions))]
#[test]
fn the_message_on_undefined_behaviour_and_backtraces_are_shown() {
    let run = |flaw, words| {
        Package::new().expect("list", &[("FLAW", flaw), ("RUST_BACKTRACE", "1")], false, words)
    };
    let printed = run("unchecked", &["[0, 0, 100]", "child::misbehave"]);
    let report = printed.split("which shrinks to").nth(1).unwrap().split("Replay").next().unwrap();
    assert!(report.contains("unsafe precondition(s) violated"), "{printed}");
    run("panic", &["too many\nstack backtrace:", "child::misbehave"]);
}

#[cfg(unix)]
#[test]
fn a_crash_while_shrinking_is_reported_too() {
    let words = ["case       1000\n", "While shrinking, `fast` also crashed on this case"];
    Package::new().expect("wrong_above_a_crash", &[("FLAW", "abort")], false, &words);
}

#[cfg(unix)]
#[test]
fn a_crash_that_cannot_be_shrunk_is_still_no_pass() {
    Package::new().expect(
        "only_the_first_time",
        &[("FLAW", "exit")],
        false,
        &["did not come to that case again"],
    );
    Package::new().expect(
        "list",
        &[("FLAW", "exit elsewhere")],
        false,
        &["`exit` was called while"],
    );
}

#[cfg(unix)]
#[test]
fn a_campaign_outlives_a_crash_too() {
    let words =
        ["`first` crashed on case 600 of `count` for last-digit, which shrinks to", "case   600\n"];
    for flaw in ["exit", "read"] {
        Package::new().expect("digits", &[("FLAW", flaw)], false, &words);
    }
}

#[test]
fn the_environment_sets_the_seed_the_count_and_the_time() {
    let expect = |variables: &[(&str, &str)], passes, words| {
        Package::new().expect("list", variables, passes, &[words])
    };
    expect(&[("GRIDPROOF_CASES", "1_0"), ("GRIDPROOF_SEED", "")], true, "10 cases of seed 1.");
    expect(
        &[("GRIDPROOF_CASES", "20"), ("GRIDPROOF_TIME", "1h"), ("GRIDPROOF_SEED", "5")],
        true,
        "20 cases of seed 5.",
    );
    expect(&[("GRIDPROOF_TIME", "1s"), ("GRIDPROOF_SHARD", "2/2")], true, "cases of seed 1.");
    expect(&[("GRIDPROOF_REPLAY", "1:0")], true, "so only case 1:0 runs");
    expect(&[("GRIDPROOF_CASES", "0")], false, "Nothing was compared");
    expect(&[("GRIDPROOF_CASES", "lots")], false, "GRIDPROOF_CASES is \"lots\": expected");
    expect(&[("GRIDPROOF_SEED", "-1")], false, "GRIDPROOF_SEED is \"-1\": expected");
    expect(
        &[("GRIDPROOF_SEED", "random"), ("GRIDPROOF_SHARD", "1/2")],
        false,
        "each shard would draw its own",
    );
}

#[test]
fn each_comparison_of_a_test_keeps_its_own_file_and_an_old_file_is_read() {
    let package = Package::new();
    let wrong = [("FLAW", "wrong"), ("GRIDPROOF_SEED", "random"), ("GRIDPROOF_CASES", "100k")];
    let printed = package.expect("two_comparisons", &wrong, false, &["999000"]);
    assert!(!replayed_case(&printed).starts_with("1:"), "{printed}");
    let kept = "gridproof-regressions/suite/process-child-two_comparisons-2.txt:2";
    package.expect(
        "two_comparisons",
        &[wrong[0], ("GRIDPROOF_CASES", "1")],
        false,
        &[kept, "999000"],
    );
    package.expect("two_comparisons", &[], true, &["and on 1 stored case"]);

    let old = package.0.path().join("gridproof-regressions/process-child-wrong_above_a_crash.txt");
    fs::write(old, include_str!("kept-by-0.1.txt")).unwrap();
    package.expect("wrong_above_a_crash", &[], true, &["and on 1 stored case"]);
    package.expect("wrong_above_a_crash", &[wrong[0]], false, &["wrong_above_a_crash.txt:2"]);
}

#[test]
fn the_shards_of_many_tests_merge() {
    let package = Package::new();
    let run = |shard, flaw: &str| {
        let variables =
            [("GRIDPROOF_REPORTS", "reports"), ("GRIDPROOF_SHARD", shard), ("FLAW", flaw)];
        package.expect("list two_comparisons", &variables, flaw.is_empty(), &[]);
    };
    run("1/2", "");
    assert_eq!(
        package.merged().unwrap_err(),
        "gridproof-engine/suite/process-child-list: shard 2/2 is missing"
    );
    run("2/2", "");
    let parts = package.merged().unwrap().puzzles;
    assert_eq!(
        parts.iter().map(|part| (part.cases, part.has_passed())).collect::<Vec<_>>(),
        [(10_000, true); 3]
    );

    run("2/2", "wrong");
    let parts = package.merged().unwrap().puzzles;
    assert_eq!(
        parts.iter().map(|part| part.has_passed()).collect::<Vec<_>>(),
        [false, true, false]
    );
    assert!(parts[0].failures[0].index >= 5000 && parts[0].to_string().contains("[0, 0, 100]"));
}

#[test]
fn shards_merge_although_the_first_has_kept_a_failure() {
    let package = Package::new();
    for shard in ["1/2", "2/2"] {
        let variables =
            [("GRIDPROOF_REPORTS", "reports"), ("GRIDPROOF_SHARD", shard), ("FLAW", "wrong")];
        package.expect("list", &variables, false, &["It is kept in"]);
    }
    assert!(package.merged().unwrap().puzzles[0].to_string().contains("[0, 0, 100]"));
}
