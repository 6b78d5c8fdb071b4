//! `auto`: what it draws, and how that shrinks.

#[path = "../../examples/shrinking/challenges.rs"]
mod challenges;

use gridproof_engine::{
    auto, compare,
    proptest::{
        prelude::*,
        strategy::ValueTree,
        test_runner::{TestError, TestRunner},
    },
};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use std::{
    collections::{BTreeMap, BTreeSet, HashMap},
    fmt::Debug,
    net::IpAddr,
    num::NonZeroU8,
    ops::Range,
    time::Duration,
};

fn drawn<S: Strategy>(strategy: S, count: usize) -> Vec<S::Value> {
    let mut runner = TestRunner::deterministic();
    (0..count).map(|_| strategy.new_tree(&mut runner).unwrap().current()).collect()
}

/// The simplest case of that kind, which the default number of cases must reach.
fn simplest<T: Serialize + DeserializeOwned + Debug + 'static>(
    is_of_kind: fn(&T) -> bool,
) -> String {
    let report = compare(auto::<T>(), |_| false, is_of_kind).keep_nothing().run().unwrap();
    report.failures.first().expect("a case of that kind").input.clone()
}

#[test]
fn each_shrinking_challenge_ends_at_its_minimum() {
    for challenge in challenges::CHALLENGES {
        let results: Vec<_> = (1..=3).map(challenge.shrink).collect();
        // Several heaps of four nodes fail, and no single edit leads from one to another.
        let is_minimal = |case: &String| {
            challenge.minima.contains(&&**case) || case.matches("Node").count() == 4
        };
        assert!(results.iter().all(is_minimal), "{}: {results:?}", challenge.name);
    }
}

#[test]
fn numbers_reach_their_bounds_and_the_powers_of_two() {
    let numbers = drawn(auto::<i128>(), 50_000);
    for number in
        [0, 7, -1, i128::MIN, i128::MAX, 1 << 64, (1 << 31) - 1, -(1 << 63), (1 << 100) + 1]
    {
        assert!(numbers.contains(&number), "{number}");
    }
    let floats: BTreeSet<_> = drawn(auto::<f32>(), 10_000).into_iter().map(f32::to_bits).collect();
    for float in [-0.0, 0.5, f32::NAN, f32::NEG_INFINITY, f32::MAX, f32::MIN_POSITIVE] {
        assert!(floats.contains(&float.to_bits()), "{float}");
    }
}

#[test]
fn arguments_share_values_and_some_cases_are_plain() {
    let pairs = drawn(auto::<(u64, u64)>(), 10_000);
    let share = |is_of_kind: fn(u64, u64) -> bool| {
        pairs
            .iter()
            .filter(|&&(a, b)| a.count_ones() > 20 && a.count_zeros() > 20 && is_of_kind(a, b))
            .count()
    };
    assert!(share(|a, b| a == b) > 50);
    assert!(share(|a, b| a.abs_diff(b) == 1) > 10);
    assert!(share(|a, b| a.abs_diff(b) > 1 << 40) > 1000);
    let is_near_copy = |(a, b): &(Vec<u64>, Vec<u64>)| {
        BTreeSet::from_iter(a).len() > 30
            && a.len() == b.len()
            && a.iter().zip(b).filter(|(a, b)| a != b).count() == 1
    };
    assert!(drawn(auto(), 3000).iter().any(is_near_copy));
}

#[test]
fn lists_have_runs_and_pass_a_thousand_unless_they_are_bounded() {
    let lists = drawn(auto::<Vec<u32>>(), 10_000);
    let lengths: BTreeSet<_> = lists.iter().map(Vec::len).collect();
    assert!([0, 1, 63, 64, 65, 256, 1025].iter().all(|length| lengths.contains(length)));
    for step in [0, 1] {
        let is_run = |run: &[u32]| run.windows(2).all(|pair| pair[0].wrapping_add(step) == pair[1]);
        assert!(lists.iter().any(|list| list.windows(100).any(is_run)));
    }
    for most in [0, 3, 5000] {
        let cases = drawn(auto::<(String, Vec<u8>)>().max_len(most), 2000);
        let longest =
            cases.iter().map(|(text, list)| text.chars().count().max(list.len())).max().unwrap();
        assert!(longest <= most && longest >= most * 4 / 5, "{longest} of {most}");
    }
}

#[test]
fn a_variant_may_be_left_out_of_a_whole_case() {
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    enum Op {
        Push(u64),
        Pop,
        Clear,
    }
    let never_clears = |ops: &Vec<Op>| {
        ops.iter().filter(|&op| *op == Op::Pop).count() > 200 && !ops.contains(&Op::Clear)
    };
    assert!(drawn(auto(), 2000).iter().filter(|ops| never_clears(ops)).count() > 3);
}

#[test]
fn every_shape_of_serde_is_drawn_and_shrunk() {
    #[derive(Debug, Serialize, Deserialize)]
    struct Record {
        name: String,
        flags: [bool; 2],
        #[serde(rename = "by")]
        map: BTreeMap<(u8, char), Option<()>>,
    }
    assert_eq!(
        simplest::<Record>(|it| it.name.chars().count() > 1
            && it.flags[1]
            && it.map.values().any(Option::is_some)),
        r#"Record { name: "aa", flags: [false, true], map: {(0, 'a'): Some(())} }"#
    );
    assert_eq!(simplest::<String>(|text| text.contains("\r\n")), r#""\r\n""#);
    assert_eq!(simplest::<Vec<()>>(|units| units.len() > 2), "[(), (), ()]");
    assert_eq!(simplest::<HashMap<u8, i8>>(|map| map.values().any(|&it| it < -5)), "{0: -6}");
    assert_eq!(
        simplest::<Range<u64>>(|range| range.end > range.start.saturating_add(999)),
        "0..1000"
    );
    assert_eq!(simplest::<(NonZeroU8, Duration)>(|it| it.1.as_secs() > 59), "(1, 60s)");
    assert_eq!(simplest::<IpAddr>(IpAddr::is_ipv6), "::");
    assert_eq!(simplest::<serde_json::Value>(|json| json[0].is_boolean()), "Array [Bool(false)]");
}

#[test]
fn floats_shrink_to_round_ones() {
    assert_eq!(simplest::<f64>(|&x| x > 1000.5), "1001.0");
    assert_eq!(simplest::<f64>(|&x| x < 0.0 && x > -1.0), "-0.5");
    assert_eq!(simplest::<f32>(|x| x.is_nan()), "NaN");
    assert_eq!(simplest::<Vec<f32>>(|list| list.iter().any(|x| x.is_infinite())), "[inf]");
}

#[test]
fn lists_of_one_length_shrink_together() {
    let is_wide_grid = |rows: &Vec<Vec<u8>>| {
        rows.len() > 1
            && rows.iter().all(|row| row.len() == rows[0].len())
            && rows[1].iter().any(|&it| it > 8)
    };
    assert_eq!(simplest(is_wide_grid), "[[0], [9]]");
}

#[test]
fn a_recursive_type_ends_whichever_variant_comes_first() {
    #[derive(Debug, Serialize, Deserialize)]
    enum Tree {
        Fork(Box<[Tree; 3]>),
        Many(Vec<Tree>),
        Leaf,
    }
    fn depth(tree: &Tree) -> usize {
        match tree {
            Tree::Fork(trees) => 1 + trees.iter().map(depth).max().unwrap(),
            Tree::Many(trees) => 1 + trees.iter().map(depth).max().unwrap_or(0),
            Tree::Leaf => 0,
        }
    }
    assert!(drawn(auto::<Tree>(), 500).iter().any(|tree| depth(tree) > 6));
    assert_eq!(simplest::<Tree>(|tree| depth(tree) > 2), "Many([Many([Many([])])])");
}

#[test]
fn a_type_that_refuses_everything_says_what_to_do() {
    #[derive(Debug, Serialize, Deserialize)]
    enum Never {}
    let message = compare(auto::<Never>(), |_| 0, |_| 0).keep_nothing().run().unwrap().to_string();
    assert!(
        message.contains("`Never` has no variants") && message.contains("prop_map"),
        "{message}"
    );
}

#[test]
fn it_shrinks_under_proptest_too_inside_other_strategies() {
    let strategy = (auto::<Vec<u16>>(), auto::<u16>().prop_filter("is odd", |n| n % 2 == 1));
    let outcome = TestRunner::deterministic().run(&strategy, |(list, n)| {
        prop_assert!(list.len() < 2 || n < 100);
        Ok(())
    });
    let Err(TestError::Fail(_, case)) = outcome else { panic!("{outcome:?}") };
    assert_eq!(case, (vec![0, 0], 101));
}
