//! `compare`, with functions that are wrong, panic, hang or waver.

use gridproof_engine::{
    Comparison, auto, compare, compare_by, compare_steps,
    proptest::{collection::vec, prelude::*},
    report::{Failure, Kind},
};
use std::{
    collections::HashSet,
    fmt::{self, Debug},
    rc::Rc,
    sync::{
        Arc, Barrier, Mutex,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    thread,
    time::Duration,
};

/// Long enough that a loaded machine is not taken for a hang.
const TIMEOUT: Duration = Duration::from_secs(1);

fn hang() -> u32 {
    crate::campaign::hang() as u32
}

/// The identity, against one that does `fail` from 999,000 on: on one case in 1,000.
pub fn flawed(fail: fn() -> u32) -> Comparison<u32, u32> {
    compare(0..1_000_000_u32, |&n| n, move |&n| if n < 999_000 { n } else { fail() }).keep_nothing()
}

pub fn failure<T: Debug + 'static, A: Debug + 'static, B: Debug + 'static>(
    comparison: &Comparison<T, A, B>,
) -> Failure {
    comparison.run().unwrap().failures.pop().expect("a failure")
}

pub fn message<T: Debug + 'static, A: Debug + 'static, B: Debug + 'static>(
    comparison: &Comparison<T, A, B>,
) -> String {
    comparison.run().unwrap().to_string()
}

fn shown(failure: &Failure) -> [&str; 3] {
    [&failure.input, failure.expected.as_deref().unwrap_or("-"), &failure.got]
}

/// The cases that the fast function is given, sorted.
pub fn cases_run(settings: impl Fn(Comparison<u64, ()>) -> Comparison<u64, ()>) -> Vec<u64> {
    let seen = Arc::new(Mutex::new(Vec::new()));
    let log = Arc::clone(&seen);
    let comparison = compare(any::<u64>(), |_| (), move |&n| log.lock().unwrap().push(n));
    let report = settings(comparison.keep_nothing()).run().unwrap();
    report.assert_agree();
    let mut seen = seen.lock().unwrap().clone();
    assert_eq!(seen.len() as u64, report.cases + report.stored.cases);
    seen.sort_unstable();
    seen
}

#[test]
fn each_case_runs_once_and_depends_on_the_seed_and_the_index_alone() {
    let alone = cases_run(|it| it.cases(40_001).threads(1));
    assert_eq!(HashSet::<_>::from_iter(&alone).len(), 40_001);
    for threads in [0, 2, 7] {
        assert_eq!(cases_run(|it| it.cases(40_001).threads(threads)), alone);
    }
    assert!(cases_run(|it| it.cases(3)).iter().all(|case| alone.contains(case)));
    assert!(cases_run(|it| it.cases(100).seed(2)).iter().all(|case| !alone.contains(case)));
}

/// Kept files rely on this. It changes only if proptest or our key does.
#[test]
fn a_seed_and_an_index_keep_their_case() {
    assert_eq!(cases_run(|it| it.cases(2)), [10597511851372368837, 13085719970847027567]);
}

#[test]
fn a_few_cases_are_spread_over_all_threads() {
    let all_four = Barrier::new(4);
    let comparison = compare(Just(()), |_| (), move |_| _ = all_four.wait());
    comparison.keep_nothing().cases(4).threads(4).assert_agree();
}

#[test]
fn the_failure_is_shrunk_and_is_the_same_on_any_number_of_threads() {
    let comparison = flawed(|| 0);
    let report = comparison.clone().threads(1).run().unwrap();
    let failure = &report.failures[0];
    assert_eq!((failure.kind, shown(failure)), (Kind::Wrong, ["999000", "999000", "0"]));
    assert_eq!(report.cases, failure.index + 1);
    flawed(|| 0).cases(failure.index).assert_agree();
    for threads in [2, 3, 16] {
        assert_eq!(comparison.clone().threads(threads).run().unwrap(), report);
    }
}

#[test]
fn a_slow_failure_wins_over_a_quick_later_one() {
    let first = cases_run(|it| it.cases(1))[0];
    let fast = move |&n: &u64| thread::sleep(Duration::from_millis(200 * u64::from(n == first)));
    let comparison = compare_by(any::<u64>(), |_| (), fast, |_, _, _| false);
    assert_eq!(failure(&comparison.keep_nothing().threads(4).shrink_steps(0)).index, 0);
}

#[test]
fn a_hang_on_a_later_case_is_not_waited_for() {
    let first = cases_run(|it| it.cases(1))[0];
    let fast = move |&n: &u64| {
        thread::sleep(Duration::from_millis(100));
        if n == first { 1 } else { hang() }
    };
    let comparison = compare(any::<u64>(), |_| 0, fast).keep_nothing().threads(4).shrink_steps(0);
    let failure = failure(&comparison.case_timeout(Duration::MAX));
    assert_eq!((failure.kind, failure.index), (Kind::Wrong, 0));
}

#[test]
fn cases_and_answers_need_not_cross_threads() {
    let lists = vec(0..100_u8, 0..20).prop_map(Rc::new);
    let sorted = |list: &Rc<Vec<u8>>, is_unique: bool| {
        let mut list = list.to_vec();
        list.sort_unstable();
        list.dedup_by(|a, b| is_unique && a == b);
        Some(Rc::new(list))
    };
    let comparison = compare(lists, move |it| sorted(it, false), move |it| sorted(it, true));
    let failure = failure(&comparison.keep_nothing());
    let n = failure.input[1..].split(',').next().unwrap();
    let expected = [format!("[{n}, {n}]"), format!("Some([{n}, {n}])"), format!("Some([{n}])")];
    assert_eq!(shown(&failure), expected);
}

#[test]
fn a_flat_map_shrinks_however_many_cases_were_asked_for() {
    let grids = (1..40_usize, 1..40_usize)
        .prop_flat_map(|(rows, columns)| vec(vec(0..10_u8, columns), rows));
    let has_block = |grid: &Vec<Vec<u8>>| {
        grid.windows(2).any(|rows| (1..rows[0].len()).any(|x| rows[0][x] + rows[1][x - 1] == 18))
    };
    let comparison = compare(grids, has_block, |_| false).keep_nothing().cases(100_000_000);
    for seed in 0..3 {
        assert_eq!(failure(&comparison.clone().seed(seed)).input, "[[0, 9], [9, 0]]");
    }
}

#[test]
fn a_panic_is_a_failure_and_shrinks() {
    let failure = failure(&flawed(|| panic!("too big")));
    let [case, reference, fast] = shown(&failure);
    assert_eq!((failure.kind, case, reference), (Kind::Panic, "999000", "999000"));
    assert!(fast.contains("compare.rs:") && fast.ends_with(": too big"), "{fast}");

    let both = compare(1..9_u8, |n| n / (n - n), |n| n / (n - n)).keep_nothing();
    assert!(message(&both).starts_with("`reference` panicked on case 0"), "{}", message(&both));
}

#[test]
fn a_wrong_answer_does_not_shrink_into_a_panic() {
    let fast = |&n: &u32| if n < 10 { panic!("small") } else { n + 1 };
    let failure = failure(&compare(0..1_000_000_u32, |&n| n, fast).keep_nothing());
    assert_eq!((failure.kind, shown(&failure)), (Kind::Wrong, ["10", "10", "11"]));
}

#[test]
fn a_hang_is_found_at_the_same_case_on_any_number_of_threads_and_shrinks() {
    let wrong = failure(&flawed(|| 0).shrink_steps(0));
    for threads in [1, 3] {
        let hung = failure(&flawed(hang).case_timeout(TIMEOUT).threads(threads));
        assert_eq!((hung.kind, hung.index), (Kind::Hang, wrong.index));
        assert_eq!(shown(&hung), ["999000", "999000", "no answer within 1s"]);
    }
    let reference = compare(Just(5), |_| hang(), |_| 0).keep_nothing().case_timeout(TIMEOUT);
    assert_eq!(shown(&failure(&reference)), ["5", "-", "no answer within 1s"]);
}

#[test]
fn a_hang_while_shrinking_is_reported_too_and_shrinking_goes_on() {
    let fast = |&n: &u32| if n < 1000 { hang() } else { 0 };
    let failure =
        failure(&compare(0..1_000_000_u32, |&n| n, fast).keep_nothing().case_timeout(TIMEOUT));
    assert_eq!((failure.kind, &*failure.input), (Kind::Wrong, "1000"));
    let (remark, case) = failure.remarks[0].split_once("\n    ").unwrap();
    assert_eq!(remark, "While shrinking, `fast` also hung on this case (no answer within 1s):");
    assert!(case.parse::<u32>().unwrap() < 1000);
}

#[test]
fn a_hang_does_not_shrink_to_a_case_that_is_only_slow() {
    let fast = |&n: &u32| {
        thread::sleep(Duration::from_millis(if n > 0 { 100 } else { 0 }));
        if n > 3 { hang() } else { 0 }
    };
    let failure =
        failure(&compare(0..64_u32, |_| 0, fast).keep_nothing().case_timeout(TIMEOUT * 2));
    assert!(failure.input.parse::<u32>().unwrap() > 3 && !failure.shrunk, "{failure:?}");
    assert_eq!(failure.remarks, ["The simpler cases that seemed to hang do answer in time."]);
}

#[test]
fn a_strategy_that_makes_no_case_is_a_failure() {
    let of = |strategy: SBoxedStrategy<u32>| {
        message(&compare(strategy, |_| 0, |_| 0).keep_nothing().case_timeout(TIMEOUT * 3))
    };
    for (strategy, cause) in [
        (Just(1).prop_filter("none", |_| false).sboxed(), "gave up: Too many local rejects"),
        (Just(1).prop_map(|_| panic!("no case")).sboxed(), ": no case"),
        (Just(1).prop_map(|_| hang()).sboxed(), "no answer within 3s"),
    ] {
        let message = of(strategy);
        assert!(
            message.starts_with("`strategy` ") && message.contains("on case 0 of seed 1:"),
            "{message}"
        );
        assert!(message.contains(cause), "{message}");
    }
}

/// One proptest runner gives up after 65,536 refusals in all.
#[test]
fn a_filter_may_refuse_any_number_of_values_over_a_run() {
    let tenths = any::<u32>().prop_filter("a tenth", |n| n % 10 == 0);
    compare(tenths, |_| 0, |n| n % 10).keep_nothing().threads(1).assert_agree();
}

#[test]
fn a_comparison_of_ones_own_sees_the_case_and_needs_no_equality() {
    #[derive(Debug)]
    struct Place(usize);
    let greatest = |agree: fn(&Vec<u8>, &u8, &Place) -> bool| {
        let place = |list: &Vec<u8>| Place((0..list.len()).max_by_key(|&at| list[at]).unwrap());
        compare_by(vec(0..5_u8, 1..9), |list| *list.iter().max().unwrap(), place, agree)
            .keep_nothing()
    };
    greatest(|list, most, place| list[place.0] == *most).assert_agree();
    assert_eq!(shown(&failure(&greatest(|_, most, _| *most < 3))), ["[3]", "3", "Place(0)"]);
    let message = message(&greatest(|list, _, place| list[place.0 + 1] == 0 || place.0 < 9));
    assert!(
        message.starts_with("`agree` panicked") && message.contains("out of bounds"),
        "{message}"
    );
}

#[test]
fn the_message_has_the_case_the_answers_and_the_replay() {
    struct Grid;
    impl fmt::Debug for Grid {
        fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
            f.write_str("#.\n.#\n")
        }
    }
    let comparison = compare(Just(()).prop_map(|()| Grid), |_| f64::NAN, |_| f64::NAN);
    let expected = "\
`bitboard` and `slow` differ on case 0 of seed 7, which shrinks to:

    case      #.
              .#
    slow      NaN
    bitboard  NaN

The answers print alike. If they hold a NaN, compare with `compare_by`.
Replay it alone:
    GRIDPROOF_REPLAY=7:0 cargo test -p gridproof-engine --test suite -- --exact --include-ignored \
compare::the_message_has_the_case_the_answers_and_the_replay";
    let message = message(&comparison.keep_nothing().names("slow", "bitboard").seed(7));
    assert_eq!(message.replace(" --release", ""), expected);
}

#[test]
fn the_message_says_when_shrinking_fell_short() {
    assert!(message(&flawed(|| 0).shrink_steps(3)).contains("ran out of steps"));
    let is_first = AtomicBool::new(true);
    let flaky = compare(any::<u8>(), |_| false, move |_| is_first.swap(false, Relaxed));
    assert!(
        message(&flaky.keep_nothing().threads(1)).contains("did not fail in that way a second")
    );
}

#[test]
#[should_panic(expected = "`fast` and `reference` differ")]
fn the_assertion_fails_on_a_failure() {
    flawed(|| 0).assert_agree();
}

#[test]
#[should_panic(expected = "Nothing was compared")]
fn the_assertion_fails_when_nothing_was_compared() {
    flawed(|| 0).cases(0).assert_agree();
}

#[test]
#[should_panic(expected = "cannot be dropped")]
fn a_panic_outside_the_functions_is_raised_again() {
    #[derive(Debug, PartialEq)]
    struct Bomb(bool);
    impl Drop for Bomb {
        fn drop(&mut self) {
            assert!(!self.0, "cannot be dropped");
        }
    }
    let comparison = compare_by(Just(()), |_| Bomb(true), |_| Bomb(false), |_, _, _| true);
    comparison.keep_nothing().assert_agree();
}

#[test]
fn a_function_may_make_a_strategy_that_threads_cannot_share() {
    let sums = || {
        (0..10_u32)
            .prop_recursive(4, 16, 2, |inner| (inner.clone(), inner).prop_map(|(a, b)| a + b))
    };
    assert_eq!(failure(&compare(sums, |&n| n, |&n| n.min(11)).keep_nothing()).got, "11");
}

#[test]
fn more_solvers_are_held_to_the_reference() {
    let three =
        compare(auto::<u8>(), |&n| n, |&n| n).keep_nothing().cases(500).solver("third", |&n| n);
    let expected = "`fast` agreed with `reference` on 500 cases of seed 1.\n\
                    `third` agreed with `reference` on 500 cases of seed 1.";
    assert_eq!(message(&three), expected);
    let failure = failure(&three.clone().solver("fourth", |&n| n.min(9)));
    assert_eq!((&*failure.solver, shown(&failure)), ("fourth", ["10", "10", "9"]));
    assert_eq!(
        three.solver("fast", |&n| n).run().unwrap_err().to_string(),
        "two solvers are named `fast`"
    );
}

#[test]
fn a_kind_of_case_that_is_too_rare_fails_the_test() {
    let parser = |share| {
        let parse = |&n: &u32| (n < 10).then_some(n);
        compare(0..100_u32, parse, parse)
            .keep_nothing()
            .require("parsed", share, |_, answer| answer.is_some())
    };
    parser(0.08).assert_agree();
    let report = parser(0.12).run().unwrap();
    let count = report.events["parsed"];
    assert!(!report.has_passed());
    let expected = format!("Only {count} of the 10000 cases are `parsed`, and 1200 are required.");
    assert!(report.to_string().ends_with(&expected), "{report}");
}

#[test]
fn long_answers_are_shown_where_they_differ() {
    let list = |wrong: usize| {
        Some(("a, [b", Vec::from_iter((0..3000).map(|n| if n == wrong { 0 } else { n }))))
    };
    let message = message(&compare(Just(()), move |_| list(0), move |_| list(1500)).keep_nothing());
    for words in ["1499, 1500, 1501", "1499, 0, 1501", "first differ at element [1][1500],"] {
        assert!(message.contains(words) && message.len() < 1000, "{message}");
    }
}

#[test]
fn steps_stop_at_the_first_that_differs() {
    let model = |sum: &mut u32, &n: &u8| {
        *sum += u32::from(n);
        *sum
    };
    let fast = |(sum, has_wrapped): &mut (u8, bool), &n: &u8| {
        assert!(!*has_wrapped, "it went on after a wrong answer");
        (*sum, *has_wrapped) = sum.overflowing_add(n);
        u32::from(*sum)
    };
    let comparison = compare_steps(auto(), model, fast).keep_nothing();
    let shrunk = failure(&comparison);
    assert_eq!(shown(&shrunk), ["[1, 255]", "256", "0"]);
    assert_eq!(shrunk.remarks, ["Those are the answers to step 2 of 2: 255"]);
    let example = failure(&comparison.examples([vec![200, 100, 7]]));
    assert_eq!(example.remarks, ["Those are the answers to step 2 of 3: 100"]);
}

#[test]
fn a_snapshot_has_each_case_and_its_answer() {
    let comparison = compare(Just(3), |n| n * 2, |n| n + n).examples([-1, 0]);
    assert_eq!(comparison.snapshot(2), "-1 => -2\n0 => 0\n3 => 6\n3 => 6");
}

#[test]
#[should_panic(expected = "`fast` and `reference` differ on example 2")]
fn a_snapshot_refuses_a_disagreement() {
    let _ = compare(Just(2), |n| n * 2, |n| n * n).examples([0, 3]).snapshot(1);
}
