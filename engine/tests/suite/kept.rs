//! The file in which a comparison keeps its failures.

use crate::compare::{cases_run, failure, flawed, message};
use gridproof_engine::{auto, compare, proptest::prelude::*, report::Kind};
use std::{collections::BTreeMap, fs, path::PathBuf};
use tempfile::TempDir;

fn new_file() -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("kept.txt");
    (folder, file)
}

#[test]
fn a_seed_is_kept_once_and_goes_first() {
    let (folder, _) = new_file();
    let file = folder.path().join("new/kept.txt");
    let found = failure(&flawed(|| 0).keep_in(&file).seed(5));
    let written = fs::read_to_string(&file).unwrap();
    let id = format!("5:{}", found.index);
    assert!(written.contains(&format!("\n{id} ")), "{written}");
    assert!(written.ends_with(&format!("\n# {id} was reported as 999000\n")), "{written}");

    let again = flawed(|| 0).keep_in(&file).seed(6).run().unwrap();
    assert!(again.to_string().contains("kept.txt:2, which shrinks to"), "{again}");
    assert_eq!((again.stored.cases, again.cases, &*again.failures[0].input), (1, 0, "999000"));
    assert_eq!(fs::read_to_string(&file).unwrap(), written);

    let mended = compare(0..1_000_000_u32, |&n| n, |&n| n).keep_in(&file).cases(9);
    assert_eq!(
        message(&mended),
        "`fast` agreed with `reference` on 9 cases of seed 1, and on 1 stored case."
    );
}

#[test]
fn a_seed_that_no_longer_makes_its_case_fails_the_test() {
    let (_folder, file) = new_file();
    failure(&flawed(|| 0).keep_in(&file));
    let changed = failure(&compare(0..1000_u32, |&n| n, |&n| n).keep_in(&file));
    assert_eq!(changed.kind, Kind::NoCase);
    assert!(changed.got.contains("`.examples([..])`, and delete the line"), "{changed:?}");
}

#[test]
fn a_value_outlives_a_change_of_the_strategy_but_not_of_its_type() {
    let (_folder, file) = new_file();
    failure(&flawed(|| 0).keep_values().keep_in(&file));
    assert!(fs::read_to_string(&file).unwrap().ends_with("\ncase 999000\n"));
    let narrow = compare(0..10_u32, |&n| n, |&n| n.min(998_999)).keep_in(&file);
    assert!(failure(&narrow).got.contains("add `.keep_values()`"));
    assert_eq!(failure(&narrow.keep_values()).input, "999000");
    assert!(
        failure(&compare(auto::<String>(), |_| 0, |_| 0).keep_in(&file))
            .got
            .contains("edit the line")
    );
}

#[test]
fn auto_keeps_any_value_on_one_line() {
    type Case = BTreeMap<(u128, String), f64>;
    let is_odd = |case: &Case| {
        case.iter().any(|((n, text), x)| n >> 127 == 1 && text.contains('\n') && x.is_nan())
    };
    let (_folder, file) = new_file();
    let found = failure(&compare(auto(), |_| false, is_odd).keep_in(&file).cases(1_000_000));
    let again = failure(&compare(auto().max_len(0), |_| false, is_odd).keep_in(&file));
    assert_eq!(again.input, found.input);
    assert_eq!(fs::read_to_string(&file).unwrap().lines().count(), 2);
}

#[test]
fn a_kept_hash_set_is_the_same_case_in_any_order() {
    let (_folder, file) = new_file();
    let sets = || prop::collection::hash_set(0..1000, 20);
    failure(&compare(sets(), |_| 0, |_| 1).keep_in(&file));
    let mended = compare(sets(), |_| 0, |_| 0).keep_in(&file).cases(0);
    assert!(message(&mended).ends_with("on 1 stored case."));
}

#[test]
fn a_kept_file_is_read_as_people_save_it_or_refused() {
    let (_folder, file) = new_file();
    fs::write(&file, "\u{feff}1:0 # by hand\r\n\r\n  1:1").unwrap();
    assert_eq!(cases_run(|it| it.keep_in(&file).cases(0)), cases_run(|it| it.cases(2)));
    let index = failure(&flawed(|| 0).keep_in(&file)).index;
    assert!(fs::read_to_string(&file).unwrap().contains(&format!("  1:1\n1:{index} ")));

    fs::write(&file, "1:0\n<<<<<<< HEAD\n").unwrap();
    let error = flawed(|| 0).keep_in(&file).run().unwrap_err().to_string();
    assert!(error.contains("kept.txt:2: expected `case VALUE`, or SEED:INDEX"), "{error}");
}

#[cfg(unix)]
#[test]
fn a_failure_that_cannot_be_kept_is_still_reported() {
    let (folder, file) = new_file();
    std::os::unix::fs::symlink(folder.path().join("gone/kept.txt"), &file).unwrap();
    let message = message(&flawed(|| 0).keep_in(&file));
    assert!(message.contains("999000") && message.contains("could not be kept"), "{message}");
}
