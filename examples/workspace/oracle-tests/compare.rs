//! `fast` against `reference`.

use gridproof_engine::{Auto, Comparison, auto, compare};

fn inversions(lists: Auto<Vec<u8>>) -> Comparison<Vec<u8>, u64> {
    compare(
        lists,
        |list| reference::inversions(list),
        |list| fast::inversions(list),
    )
}

#[test]
fn fast_agrees_with_the_reference() {
    inversions(auto())
        .require("out of order", 0.5, |_, &count| count > 0)
        .assert_agree();
}

/// A change of both solvers shows in this diff. A disagreement fails before it can be recorded.
#[test]
fn the_answers_stay_the_same() {
    let examples = [vec![], vec![1, 1], vec![3, 2, 1], vec![255, 0]];
    let answers = inversions(auto().max_len(6)).examples(examples).snapshot(8);
    insta::with_settings!({ snapshot_path => "../snapshots" }, {
        insta::assert_snapshot!(answers);
    });
}
