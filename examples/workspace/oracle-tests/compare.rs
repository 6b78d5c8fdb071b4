//! `fast` against `reference`.

use gridproof_engine::{Auto, Comparison, auto, compare};

/// Compares the two functions on those lists. The types are those of a case and of an answer.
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
        // Sorted lists test little, so this fails unless half of the cases have a count above 0.
        // The closure gets the case and the reference's answer. The line is optional.
        .require("out of order", 0.5, |_, &count| count > 0)
        .assert_agree();
}

/// If both functions change alike, they still agree, but the file in `snapshots/` differs. To accept
/// the new answers, run `INSTA_UPDATE=always cargo test`. A disagreement is never recorded.
#[test]
fn the_answers_stay_the_same() {
    let examples = [vec![], vec![1, 1], vec![3, 2, 1], vec![255, 0]];
    // `snapshot(8)` compares the examples and 8 generated cases, and returns each with its answer.
    let answers = inversions(auto().max_len(6)).examples(examples).snapshot(8);
    insta::with_settings!({ snapshot_path => "../snapshots" }, {
        insta::assert_snapshot!(answers);
    });
}
