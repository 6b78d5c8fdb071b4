//! Reports, saved boards, specs, problems' folders and the kept failures of `compare`.

use crate::hunt_files::hash;
use gridproof_engine::{compare, proptest::prelude::any};
use serde_json::{Value, json};
use std::{
    fs,
    path::{Path, PathBuf},
    process::{Command, Output},
};

fn released(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released").join(name)
}

/// Runs a script in that folder of `tests/released/`, with `cache` as gridproof's.
fn run_with(cache: &Path, folder: &str, script: &str) -> Output {
    let mut shell = Command::new("bash");
    shell.args(["-c", &format!("gridproof() {{ \"$GRIDPROOF\" \"$@\"; }}; {script}")]);
    shell.env("GRIDPROOF", env!("CARGO_BIN_EXE_gridproof")).env("GRIDPROOF_CACHE", cache);
    shell.current_dir(released(folder)).output().unwrap()
}

fn run(folder: &str, script: &str) -> Output {
    run_with(tempfile::tempdir().unwrap().path(), folder, script)
}

fn report(output: &Output) -> Value {
    serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"))
}

/// `new` has all that `old` has. It may have more fields.
fn assert_holds(new: &Value, old: &Value, path: &str) {
    match old {
        Value::Object(fields) => {
            for (name, old) in fields.iter().filter(|(name, _)| *name != "timing") {
                assert_holds(&new[name], old, &format!("{path}.{name}"));
            }
        }
        Value::Array(items) => {
            for (at, old) in items.iter().enumerate() {
                assert_holds(&new[at], old, &format!("{path}[{at}]"));
            }
        }
        _ => assert_eq!(new, old, "{path}"),
    }
}

#[test]
fn shards_merge_into_the_report_that_they_did() {
    for folder in ["format-1", "2a6d9e8/reports"] {
        let whole = fs::read(released(folder).join("whole.json")).unwrap();
        let merged = report(&run(folder, "gridproof merge shard-*.json --json"));
        assert_holds(&merged, &serde_json::from_slice(&whole).unwrap(), folder);
        let for_people = run(folder, "gridproof merge whole.json");
        assert!(
            String::from_utf8_lossy(&for_people.stdout).contains("Replay it:"),
            "{for_people:?}"
        );
    }
}

#[test]
fn a_saved_board_runs() {
    let ran =
        run("format-1", "gridproof check coins --cases 0 --no-stored --regressions saved --json");
    assert_eq!(ran.status.code(), Some(0));
    assert_eq!(report(&ran)["puzzles"][0]["stored"]["cases"], 1);
}

#[test]
fn a_spec_allows_the_input_that_it_made_and_makes_legal_ones() {
    let script = "set -e; for spec in *.spec; do
        gridproof validate $spec ${spec%.spec}.in
        gridproof gen $spec | gridproof validate $spec -
        if (cat ${spec%.spec}.in; echo more) | gridproof validate $spec - > /dev/null; then exit 1; fi
    done";
    let ran = run("2a6d9e8/specs", script);
    assert!(ran.status.success(), "{ran:?}");
    assert_eq!(String::from_utf8_lossy(&ran.stdout).matches(": legal").count(), 24);
}

#[test]
fn a_problems_folder_is_checked_with_all_its_parts() {
    let ran = run("2a6d9e8/problems", "gridproof check 15644 --cases 40 --json");
    let part = &report(&ran)["puzzles"][0];
    assert_eq!((ran.status.code(), &part["failures"]), (Some(0), &json!([])), "{part:#}");
    assert_eq!(part["stored"]["cases"], 3, "{part:#}");
    assert_eq!(part["folder"]["validator"], "input.spec, validator.py");
    assert!(part["folder"]["rejected"]["rejected_backwards.py"].is_object(), "{part:#}");
}

/// The cache names a problem after its full path, so the stored input is put in place here.
#[test]
fn the_cache_of_a_problems_folder_is_still_used() {
    let cache = tempfile::tempdir().unwrap();
    let problem = released("2a6d9e8/problems/2206").canonicalize().unwrap();
    let names = format!("hunt-1/2206.{}/{}", hash(problem.to_str().unwrap()), hash("/\0echo\x000"));
    let folder = cache.path().join(names);
    fs::create_dir_all(&folder).unwrap();
    fs::copy(released("2a6d9e8/cache/de297993.in"), folder.join("de297993.in")).unwrap();

    let script = "old=$PWD; cd /; gridproof hunt \"$old/2206\" --cases 1 --json -- echo 0";
    let report = report(&run_with(cache.path(), "2a6d9e8/problems", script));
    let failure = &report["puzzles"][0]["failures"][0];
    assert_eq!(failure["input"], "1 1\n0\n", "{report:#}");
    assert!(failure["origin"].as_str().unwrap().contains("broke it before"), "{report:#}");
}

#[test]
fn a_kept_failure_of_compare_goes_first() {
    let folder = tempfile::tempdir().unwrap();
    let kept = folder.path().join("popcount.txt");
    let fails = || {
        let flawed = |&n: &u64| if n % 1000 == 999 { 0 } else { n.count_ones() };
        let comparison = compare(any::<u64>(), |&n| n.count_ones(), flawed);
        comparison.seed(2).cases(1).keep_in(&kept).run().unwrap().failures.len() == 1
    };
    assert!(!fails());
    fs::copy(released("2a6d9e8/gridproof-regressions/popcount.txt"), &kept).unwrap();
    assert!(fails());
}
