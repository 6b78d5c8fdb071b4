//! `compare`, with functions that are wrong, panic, hang or waver.

use gridproof_engine::{
    Comparison, ComparisonFailure, compare, compare_by,
    proptest::{collection::vec, prelude::*},
    report::Kind,
};
use std::{
    collections::HashSet,
    env, fmt, fs,
    process::Command,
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
fn flawed(fail: fn() -> u32) -> Comparison {
    compare(0..1_000_000_u32, |&n| n, move |&n| if n < 999_000 { n } else { fail() }).keep_nothing()
}

fn failure(comparison: &Comparison) -> ComparisonFailure {
    comparison.run().unwrap().failure.expect("a failure")
}

fn message(comparison: &Comparison) -> String {
    comparison.run().unwrap().to_string()
}

fn shown(failure: &ComparisonFailure) -> [&str; 3] {
    [&failure.case, &failure.reference, &failure.fast].map(|text| text.as_deref().unwrap_or("-"))
}

/// The cases that the fast function is given, sorted.
fn cases_run(settings: impl Fn(Comparison) -> Comparison) -> Vec<u64> {
    let seen = Arc::new(Mutex::new(Vec::new()));
    let log = Arc::clone(&seen);
    let comparison = compare(any::<u64>(), |_| (), move |&n| log.lock().unwrap().push(n));
    let report = settings(comparison.keep_nothing()).run().unwrap();
    report.assert_agree();
    let mut seen = seen.lock().unwrap().clone();
    assert_eq!(seen.len() as u64, report.cases + report.kept);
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
    let report = flawed(|| 0).threads(1).run().unwrap();
    let failure = report.failure.as_ref().unwrap();
    assert_eq!((failure.kind, shown(failure)), (Kind::Wrong, ["999000", "999000", "0"]));
    assert_eq!(report.cases, failure.index + 1);
    flawed(|| 0).cases(failure.index).assert_agree();
    for threads in [2, 3, 16] {
        assert_eq!(flawed(|| 0).threads(threads).run().unwrap(), report);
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
    let n = failure.case.as_ref().unwrap()[1..].split(',').next().unwrap();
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
        assert_eq!(failure(&comparison.clone().seed(seed)).case.unwrap(), "[[0, 9], [9, 0]]");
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
fn a_hang_is_a_failure_at_the_same_case_on_any_number_of_threads() {
    let wrong = failure(&flawed(|| 0).shrink_steps(0));
    for threads in [1, 3] {
        let hung = failure(&flawed(hang).case_timeout(TIMEOUT).threads(threads));
        assert_eq!((hung.kind, hung.index), (Kind::Hang, wrong.index));
        assert_eq!(shown(&hung), [shown(&wrong)[0], shown(&wrong)[1], "no answer within 1s"]);
    }
    let reference = compare(Just(5), |_| hang(), |_| 0).keep_nothing().case_timeout(TIMEOUT);
    assert_eq!(shown(&failure(&reference)), ["5", "no answer within 1s", "-"]);
}

#[test]
fn a_hang_while_shrinking_leaves_the_simplest_case_so_far() {
    let fast = |&n: &u32| if n < 1000 { hang() } else { 0 };
    let comparison = compare(0..1_000_000_u32, |&n| n, fast).keep_nothing().case_timeout(TIMEOUT);
    let report = comparison.threads(1).run().unwrap();
    assert!(report.to_string().contains("Shrinking stopped early"), "{report}");
    let failure = report.failure.unwrap();
    assert_eq!(failure.kind, Kind::Wrong);
    assert!((1000..2000).contains(&failure.case.unwrap().parse::<u32>().unwrap()));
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
        assert!(message.starts_with("The strategy could not make case 0 of seed 1:"), "{message}");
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
    GRIDPROOF_REPLAY=7:0 cargo test -p gridproof-engine -- --exact --include-ignored \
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
fn a_failure_is_kept_once_and_goes_first() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("new/kept.txt");
    let found = failure(&flawed(|| 0).keep_in(&file).seed(5));
    let written = fs::read_to_string(&file).unwrap();
    let id = format!("5:{}", found.index);
    assert!(written.contains(&format!("\n{id} ")), "{written}");
    assert!(written.ends_with(&format!("\n# {id} was reported as 999000\n")), "{written}");

    let again = flawed(|| 0).keep_in(&file).seed(6).run().unwrap();
    assert!(again.to_string().contains("It failed before"), "{again}");
    assert_eq!((again.kept, again.cases), (1, 0));
    let again = again.failure.unwrap();
    assert_eq!((again.seed, again.index, shown(&again)), (5, found.index, shown(&found)));
    assert_eq!(fs::read_to_string(&file).unwrap(), written);

    let mended = compare(0..1_000_000_u32, |&n| n, |&n| n).keep_in(&file).cases(9);
    let expected =
        "`fast` agreed with `reference` on 9 cases of seed 1, and on 1 that failed before.";
    assert_eq!(message(&mended), expected);
}

#[test]
fn a_changed_strategy_does_not_pass_for_the_case_that_failed() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("kept.txt");
    failure(&flawed(|| 0).keep_in(&file));
    let changed = compare(0..1000_u32, |&n| n, |&n| n).keep_in(&file).cases(9);
    let expected = "`fast` agreed with `reference` on 9 cases of seed 1. \
                    The strategy has changed, and no longer makes 1 that failed before.";
    assert_eq!(message(&changed), expected);

    // What it makes instead still runs, and is kept once as a new failure.
    let wrong = compare(0..1000_u32, |_| 0, |_| 1).keep_in(&file).cases(0);
    assert!(message(&wrong).contains("goes first next time"));
    assert!(message(&wrong).contains("It failed before"));
}

#[test]
fn a_kept_hash_set_is_the_same_case_in_any_order() {
    let folder = tempfile::tempdir().unwrap();
    let sets = || prop::collection::hash_set(0..1000, 20);
    let file = folder.path().join("kept.txt");
    failure(&compare(sets(), |_| 0, |_| 1).keep_in(&file));
    let mended = compare(sets(), |_| 0, |_| 0).keep_in(&file).cases(0);
    assert!(message(&mended).ends_with("and on 1 that failed before."));
}

#[test]
fn a_kept_file_is_read_as_people_save_it_or_refused() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("kept.txt");
    fs::write(&file, "\u{feff}1:0 # by hand\r\n\r\n  1:1").unwrap();
    assert_eq!(cases_run(|it| it.keep_in(&file).cases(0)), cases_run(|it| it.cases(2)));
    let index = failure(&flawed(|| 0).keep_in(&file)).index;
    assert!(fs::read_to_string(&file).unwrap().contains(&format!("  1:1\n1:{index} ")));

    fs::write(&file, "1:0\n<<<<<<< HEAD\n").unwrap();
    let error = flawed(|| 0).keep_in(&file).run().unwrap_err().to_string();
    assert!(error.contains("kept.txt:2: expected SEED:INDEX"), "{error}");
}

#[cfg(unix)]
#[test]
fn a_failure_that_cannot_be_kept_is_still_reported() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("kept.txt");
    std::os::unix::fs::symlink(folder.path().join("gone/kept.txt"), &file).unwrap();
    let message = message(&flawed(|| 0).keep_in(&file));
    assert!(message.contains("999000") && message.contains("could not be kept"), "{message}");
}

/// Fails on one case in 1,000, but only as the child of the test below.
#[test]
#[ignore = "another test runs it, with an environment of its own"]
fn child() {
    let is_child = env::var_os("IS_CHILD").is_some();
    compare(0..1_000_000_u32, |_| false, move |&n| is_child && n >= 999_000).assert_agree();
}

#[test]
fn the_environment_sets_the_seed_the_count_and_a_replay() {
    let package = tempfile::tempdir().unwrap();
    let run = |variables: &[(&str, &str)]| {
        let mut child = Command::new(env::current_exe().unwrap());
        child.args(["--exact", "--include-ignored", "--nocapture", "compare::child"]);
        child.env("IS_CHILD", "1").env("CARGO_MANIFEST_DIR", package.path());
        let output = child.envs(variables.iter().copied()).output().unwrap();
        (
            output.status.success(),
            String::from_utf8([output.stdout, output.stderr].concat()).unwrap(),
        )
    };
    let expect = |variables: &[(&str, &str)], passes: bool, words: &str| {
        let (has_passed, printed) = run(variables);
        assert!(has_passed == passes && printed.contains(words), "{variables:?}\n{printed}");
        printed
    };
    expect(&[("GRIDPROOF_CASES", "1_0"), ("GRIDPROOF_SEED", "")], true, "10 cases of seed 1.");
    expect(&[("GRIDPROOF_CASES", "0")], false, "Nothing was compared");
    expect(&[("GRIDPROOF_CASES", "lots")], false, "GRIDPROOF_CASES is \"lots\", but must be");
    expect(&[("GRIDPROOF_SEED", "-1")], false, "GRIDPROOF_SEED is \"-1\", but must be");
    expect(&[("GRIDPROOF_REPLAY", "1:0")], true, "so only case 1:0 runs");

    let printed =
        expect(&[("GRIDPROOF_SEED", "random"), ("GRIDPROOF_CASES", "1M")], false, "999000");
    let id = printed.split("GRIDPROOF_REPLAY=").nth(1).unwrap().split(' ').next().unwrap();
    assert!(!id.starts_with("1:"), "{id}");
    let file = package.path().join("gridproof-regressions/compare-child.txt");
    assert!(fs::read_to_string(&file).unwrap().contains(id));
    expect(&[("GRIDPROOF_CASES", "1")], false, "It failed before");
    fs::remove_file(file).unwrap();
    expect(&[("GRIDPROOF_REPLAY", id), ("GRIDPROOF_CASES", "1")], false, "999000");
}
