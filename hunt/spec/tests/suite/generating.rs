//! The generator reaches the tiniest inputs and the limits.

use crate::{numbers, small_cases, source, spec};
use gridproof_spec::MAX_INPUT_BYTES;

const ARRAY: &str = "N\na[N]\nwhere\n1 <= N <= 10^5\n-10^9 <= a <= 10^9";

#[test]
fn the_first_case_is_the_tiniest() {
    assert_eq!(spec(ARRAY).generate(9, 0).unwrap().text(), "1\n0\n");
    assert!(small_cases(&spec(ARRAY), 9, 4).all(|case| case.size().values <= 3));
}

#[test]
fn the_limits_are_reached_early() {
    let greatest = numbers(&crate::at_limits(&spec(ARRAY), 0));
    assert!(greatest[0] == 100_000 && greatest[1..].iter().all(|&a| a == 1_000_000_000));
    let area = spec("N M\ngrid G N x M of \"01\"\nwhere\n1 <= N, M\nN*M <= 10^4");
    assert!(crate::at_limits(&area, 0).text().starts_with("100 100\n"));

    let tests = spec(
        "T\nrepeat T:\n  n\n  a[n]\nwhere\n1 <= T <= 100\n1 <= n\nsum(n) <= 5000\n1 <= a <= 9",
    );
    let cases: Vec<_> = (0..16).map(|nth| numbers(&crate::at_limits(&tests, nth))).collect();
    assert!(cases.iter().all(|case| case.len() == 1 + case[0] as usize + 5000));
    assert!([1, 100].iter().all(|tests| cases.iter().any(|case| case[0] == *tests)));
}

#[test]
fn limits_that_multiply_stop_at_five_million_values() {
    let spec = spec("T\nrepeat T: S\nwhere\n1 <= T <= 10^9\nS in [a-z]{1,10^9}");
    assert!((4_000_000..=5_000_000).contains(&crate::at_limits(&spec, 0).size().values));
}

#[test]
fn a_sum_over_some_lines_leaves_the_others_to_fill_the_limit() {
    let spec =
        spec("Q\nrepeat Q: one of\n  1 k a[k]\n  2\nwhere\n1 <= Q, k, a <= 1000\nsum(k) <= 100");
    for nth in 0..8 {
        assert_eq!(numbers(&crate::at_limits(&spec, nth))[0], 1000);
    }
}

#[test]
fn a_bound_on_both_ends_of_a_pair_is_a_size() {
    let spec = spec("N M\nrepeat M: u v\nwhere\n1 <= N, M <= 1000\n1 <= u, v <= N");
    assert!(small_cases(&spec, 1, 30).all(|case| case.size().magnitude < 20));
    assert!((0..8).all(|nth| numbers(&crate::at_limits(&spec, nth))[0] == 1000));
}

#[test]
fn tests_without_a_bound_on_their_number_are_one_at_the_limits() {
    assert!((0..8).all(|nth| crate::at_limits(&spec(&source("until")), nth).size().values == 2502));
}

#[test]
fn distinct_values_that_use_up_their_room_reach_the_limits() {
    let limits = [
        ("repeat M: u v\nwhere\n1 <= u < v <= 100\ndistinct (u, v)", 4950),
        ("repeat M: u v\nwhere\n1 <= u <= v <= 100\ndistinct (u, v)", 5050),
        ("repeat M: u v\nwhere\n1 <= u, v <= 100\nu != v\ndistinct (u, v)", 9900),
        ("p[M]\nwhere\n1 <= p <= M\np != index(p)\ndistinct p", 10_000),
        ("repeat M-1: u v\nwhere\ntree (u, v) on 1..M\ndistinct v", 10_000),
        ("repeat M-1: u v\nwhere\ntree (u, v) on 1..M\ndistinct u", 10_000),
    ];
    for (rest, most) in limits {
        let spec = spec(&format!("M\n{rest}\n1 <= M <= 10^4"));
        let reaches =
            |&nth: &u64| crate::at_limits(&spec, nth).text().starts_with(&format!("{most}\n"));
        assert!((0..8).filter(reaches).count() >= 6, "{rest}");
    }
}

#[test]
fn distinct_strings_share_a_limit_on_their_total_length() {
    let spec =
        spec("N\nrepeat N: S\nwhere\n1 <= N <= 10^4\nS in [a-z]+\nsum(len(S)) <= 10^5\ndistinct S");
    assert!(crate::at_limits(&spec, 3).text().starts_with("10000\n"));
}

#[test]
fn an_input_that_no_judge_could_hold_is_refused() {
    let rows = format!("repeat N: \"{}\" x\nwhere\n1 <= x <= 9", "w".repeat(1500));
    let error = spec(&format!("N\n{rows}\nN = 10^6")).generate(1, 0).unwrap_err();
    assert!(error.cause().contains("128 MiB"), "{error}");

    let bytes = crate::at_limits(&spec(&format!("N\n{rows}\n1 <= N <= 10^6")), 0).text().len();
    assert!((MAX_INPUT_BYTES / 2..=MAX_INPUT_BYTES).contains(&bytes), "{bytes}");
}

#[test]
fn limits_that_a_judge_could_hold_are_reached_past_five_million_values() {
    let spec = spec("N M\ngrid G N x M of \"01\"\nwhere\n1 <= N, M <= 3000");
    assert!(crate::at_limits(&spec, 0).text().starts_with("3000 3000\n"));
}

#[test]
fn a_rule_that_no_input_meets_is_named() {
    let error = spec("a b\nwhere\n1 <= a, b <= 10^9\n2*a = 2*b + 1").generate(1, 7).unwrap_err();
    assert!(error.line() == 4 && error.cause().starts_with("no legal input"), "{error}");
}
