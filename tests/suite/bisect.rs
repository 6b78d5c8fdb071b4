//! `bisect`, on small repositories that the tests make.

use crate::{Shell, root};
use std::{thread, time::Duration};

/// Shell functions that make a history in `repo/`. `commit N` has the subject `step N`.
const HISTORY: &str = r#"set -e
export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1
commit() { echo "$1" > number; git add -A; git -c user.name=t -c user.email=t@example.com commit -qm "step $1"; }
"#;

/// Twelve commits, in which the file `number` counts from 1, and unsaved work on top of them.
fn counting() -> Shell {
    let shell = Shell::new();
    let script = "git init -q repo; cd repo; mkdir sub; touch sub/file
        for n in $(seq 12); do commit $n; done
        echo staged > sub/file; git add sub; echo unsaved > number; echo new > untracked";
    shell.expect(0, &format!("{HISTORY}{script}"));
    shell
}

/// All that a bisection could disturb.
fn state(shell: &Shell) -> String {
    let script = "cd repo; ls -A . .. .git; git status --short --branch; git diff HEAD
        git worktree list; git for-each-ref; git reflog";
    shell.expect(0, script)
}

/// Asserts that the last line of `stdout` blames the commit with that number.
#[track_caller]
fn assert_blames(shell: &Shell, stdout: &str, number: usize) {
    let hash = shell.expect(0, &format!("git -C repo rev-parse ':/^step {number}\n'"));
    let verdict = format!("{} is the first bad commit: step {number}", hash.trim());
    assert_eq!(stdout.lines().last(), Some(&*verdict), "{stdout}");
}

#[test]
fn a_failure_a_crash_and_a_hang_are_found_and_the_checkout_is_left_alone() {
    let shell = counting();
    let before = state(&shell);
    let faults = [
        (2, "", "exit 3", "exit status: 3"),
        (7, "", "kill -KILL $$", "SIGKILL"),
        (12, "--timeout 5s", "sleep 1000", "it hangs"),
    ];
    for (first, flags, fault, ending) in faults {
        // It runs in the user's subfolder, and what it does there reaches no other commit.
        let test = format!(
            "[ -e left ] && exit 1; n=$(cat ../number); touch left; echo 0 > ../number
            echo at $n in $PWD; [ $n -lt {first} ] || {fault}"
        );
        let found = shell
            .expect(1, &format!("cd repo/sub; gridproof bisect HEAD~11 {flags} -- sh -c '{test}'"));
        assert_blames(&shell, &found, first);
        for words in [&format!("    at {first} in sub\n"), ending] {
            assert!(found.contains(words), "{found}");
        }
        assert_eq!(state(&shell), before);
    }
}

#[test]
fn a_test_sees_neither_the_users_folder_nor_what_git_ignores_of_another_commit() {
    let shell = counting();
    let test = "import os, sys
assert os.path.samefile(os.environ[\"PWD\"], \".\") and not os.path.exists(\"ignored\")
open(\"ignored\", \"w\")
sys.exit(int(open(\"number\").read()) >= 9)";
    let script = format!(
        "cd repo; echo ignored > .git/info/exclude
        gridproof bisect HEAD~11 -- \"$(python3 -c 'import sys; print(sys.executable)')\" -c '{test}'"
    );
    assert_blames(&shell, &shell.expect(1, &script), 9);
}

#[test]
fn a_fix_on_another_branch_blames_no_commit() {
    let shell = Shell::new();
    let script = "git init -q repo; cd repo; commit 1; git branch fix; commit 2
        git checkout -q fix; commit 0; git checkout -q -";
    shell.expect(0, &format!("{HISTORY}{script}"));
    let ran = shell.run("cd repo; gridproof bisect fix -- grep -q 0 number");
    assert!(ran.code == 2 && ran.stderr.contains("GOOD fails too"), "{}", ran.stderr);
}

#[test]
fn exit_code_125_skips_a_commit_and_no_commit_is_guessed() {
    let shell = counting();
    let bisect = |skipped: &str| {
        let test = format!("n=$(cat number); case $n in {skipped}) exit 125; esac; [ $n -lt 9 ]");
        shell.run(&format!("cd repo; gridproof bisect HEAD~11 -- sh -c '{test}'"))
    };
    let ran = bisect("5|6|7|10");
    assert_eq!(ran.code, 1, "{}", ran.stderr);
    assert_blames(&shell, &ran.stdout, 9);
    let ran = bisect("8");
    let (_, suspects) = ran.stderr.split_once("among these:\n").unwrap();
    let steps: Vec<_> = suspects.lines().map(|line| line.rsplit(' ').next().unwrap()).collect();
    assert_eq!((ran.code, &*ran.stdout, steps), (2, "", vec!["9", "8"]));
}

#[test]
fn the_ends_are_tested_first_and_a_wrong_one_is_named() {
    let shell = counting();
    let before = state(&shell);
    let refusals = [
        ("HEAD~5 -- false", 2, "GOOD fails too"),
        ("HEAD~5 -- true", 2, "BAD passes"),
        ("HEAD~5 -- ./untracked", 3, "GOOD cannot be tested"),
        ("HEAD HEAD~5 -- true", 2, "name the older, good one first"),
        ("HEAD~50 -- true", 2, "no commit `HEAD~50`"),
        ("HEAD~5", 2, "give the test"),
    ];
    for (args, code, words) in refusals {
        let ran = shell.run(&format!("cd repo; gridproof bisect {args}"));
        assert!(ran.code == code && ran.stderr.contains(words), "{args}: {}", ran.stderr);
        let (_, from_error) = ran.stderr.split_once("error: ").unwrap();
        assert!(!from_error.contains("printed"), "{args}: {}", ran.stderr);
    }
    let ran = shell.run("cd repo; gridproof bisect HEAD~1 -- grep -q 11 number");
    assert_eq!(ran.code, 1, "{}", ran.stderr);
    assert_blames(&shell, &ran.stdout, 12);
    let ran = shell.run("cd repo; gridproof bisect HEAD~2 -- grep -q 10 number");
    assert!(ran.stderr.contains("2 commits are left, for about 1 test\n"), "{}", ran.stderr);
    assert_eq!(state(&shell), before);
}

#[test]
fn an_interrupt_ends_the_test_and_leaves_nothing_behind() {
    let shell = counting();
    shell.expect(0, "touch pid");
    let before = state(&shell);
    let test =
        "case $(cat number) in 1) exit 0;; 12) exit 1; esac; echo $$ > ../pid; exec sleep 1000";
    let script = format!("cd repo; exec gridproof bisect HEAD~11 -- sh -c '{test}' 2> /dev/null");
    let mut bisect = shell.command(&script).spawn().unwrap();
    while !shell.read("pid").ends_with('\n') {
        assert_eq!(bisect.try_wait().unwrap(), None);
        thread::sleep(Duration::from_millis(20));
    }
    shell.expect(0, &format!("kill -INT {}", bisect.id()));
    assert_eq!(bisect.wait().unwrap().code(), Some(130));
    shell.expect(1, "kill -0 $(cat pid)");
    assert_eq!(state(&shell), before);
}

#[test]
fn a_commit_that_cargo_cannot_build_is_skipped() {
    let shell = Shell::new();
    let script = r##"git init -q repo; cd repo; mkdir src
        printf '[package]\nname = "bits"\nedition = "2024"\n[lib]\ndoctest = false\n' > Cargo.toml
        n=0; for ones in 2 2 typo typo 2 3 3; do
            echo "#[test] fn popcount() { assert_eq!(5u8.count_ones(), $ones) }" > src/lib.rs
            commit $((n += 1))
        done"##;
    shell.expect(0, &format!("{HISTORY}{script}"));
    let ran = shell.run("cd repo; gridproof bisect HEAD~6 -- cargo test popcount");
    assert_eq!(ran.code, 1, "{}", ran.stderr);
    assert_blames(&shell, &ran.stdout, 6);
    assert!(ran.stdout.contains("popcount ... FAILED") && ran.stderr.contains("does not build"));
    assert!(!shell.path("repo/target").exists());
}

/// Plants a fault in `fast` twenty commits back in a clone of this workspace, and has it found.
fn assert_finds_in_this_workspace(fault: &str, flags: &str, words: &str) {
    let shell = Shell::new();
    let script = format!(
        "{HISTORY}git clone -q \"$ROOT\" repo; cd repo
        for n in $(seq 30); do
            [ $n != 10 ] || sed -i 's/return Some(least as u32);/{fault} &/' fast/src/carts/mod.rs
            commit $n
        done
        echo '[[1,0,0,0],[0,0,0,0],[0,0,0,3],[2,4,0,0]]' > ../bad.in"
    );
    assert!(shell.command(&script).env("ROOT", root()).status().unwrap().success());
    let found = shell.expect(1, &format!("cd repo; gridproof bisect HEAD~30 {flags}"));
    assert_blames(&shell, &found, 10);
    assert!(found.contains(words), "{found}");
}

#[test]
#[ignore = "builds this workspace many times"]
fn a_wrong_answer_of_fast_is_found_from_its_board() {
    let fault = "if least == 5 { return Some(6) }";
    assert_finds_in_this_workspace(fault, "--board ../bad.in", "fast is wrong");
}

#[test]
#[ignore = "builds this workspace many times"]
fn a_crash_of_fast_is_found_with_no_board() {
    assert_finds_in_this_workspace("if least == 5 { std::process::abort() }", "", "SIGABRT");
}
