//! The generator makes the kinds of input that break programs.

use crate::{numbers, small_cases, source, spec};
use gridproof_spec::Input;

const ARRAY: &str = "N\na[N]\nwhere\n1 <= N <= 10^5\n-10^9 <= a <= 10^9";

/// A name, and what marks a case of that kind.
type Kind<T> = (&'static str, fn(&T) -> bool);

/// Asserts that one of the first thousand small cases is of each kind.
fn assert_occur<T>(text: &str, view: fn(&Input) -> T, kinds: &[Kind<T>]) {
    let cases: Vec<T> = small_cases(&spec(text), 1, 1000).map(|case| view(&case)).collect();
    for (name, is_of_kind) in kinds {
        assert!(cases.iter().any(is_of_kind), "no case is {name}");
    }
}

#[test]
fn the_first_case_is_the_tiniest() {
    assert_eq!(spec(ARRAY).generate(9, 0).unwrap().text(), "1\n0\n");
    assert!(small_cases(&spec(ARRAY), 9, 4).all(|case| case.size().values <= 3));
}

#[test]
fn arrays_come_in_every_style() {
    assert_occur::<Vec<i64>>(
        ARRAY,
        |case| numbers(case).split_off(1),
        &[
            ("at both bounds", |a| a.contains(&1_000_000_000) && a.contains(&-1_000_000_000)),
            ("all equal", |a| a.len() > 5 && a.iter().all(|&x| x == a[0])),
            ("increasing", |a| a.len() > 8 && a.is_sorted_by(|x, y| x < y)),
            ("decreasing", |a| a.len() > 8 && a.is_sorted_by(|x, y| x > y)),
            ("all negative", |a| a.len() > 8 && a.iter().all(|&x| x < 0)),
            ("narrow", |a| {
                a.len() > 5
                    && a[0] != a[1]
                    && (1000..999_000_000).contains(&a[0])
                    && a.iter().all(|x| (x - a[0]).abs() < 9)
            }),
            ("long", |a| a.len() > 50),
        ],
    );
}

#[test]
fn trees_come_in_every_shape() {
    let degrees = |case: &Input| {
        let numbers = numbers(case);
        Vec::from_iter(
            (1..=numbers[0]).map(|node| numbers[1..].iter().filter(|&&end| end == node).count()),
        )
    };
    assert_occur(
        "N\nrepeat N-1: u v\nwhere\n1 <= N <= 1000\ntree (u, v) on 1..N",
        degrees,
        &[
            ("one node", |degrees| degrees.len() == 1),
            ("a path", |degrees| degrees.len() > 20 && degrees.iter().all(|&degree| degree <= 2)),
            ("a star", |degrees| degrees.len() > 20 && degrees.contains(&(degrees.len() - 1))),
            ("bushy", |degrees| (1..=4).all(|degree| degrees.contains(&degree))),
        ],
    );
}

#[test]
fn a_graph_that_is_not_simple_has_loops_and_repeated_edges() {
    assert_occur(
        "N M\nrepeat M: u v\nwhere\n100 <= N <= 1000\n0 <= M <= 5\ngraph (u, v) on 1..N",
        |case| Vec::from_iter(numbers(case)[2..].chunks(2).map(|edge| (edge[0], edge[1]))),
        &[
            ("without edges", Vec::is_empty),
            ("with a loop", |edges| edges.iter().any(|(u, v)| u == v)),
            ("with a repeated edge", |edges| edges.len() > 1 && edges[1..].contains(&edges[0])),
        ],
    );
}

#[test]
fn grids_have_any_density_and_corridors() {
    assert_occur::<String>(
        "grid G 9 x 9 of \".#\"",
        |case| case.text().to_owned(),
        &[
            ("sparse", |grid| (1..8).contains(&grid.matches('#').count())),
            ("dense", |grid| (1..8).contains(&grid.matches('.').count())),
            ("a snake", |grid| grid.starts_with(".........\n########.\n.........\n.########\n")),
            ("a maze", |grid| {
                grid.matches('.').count() == 49 && grid.contains(".#.#.") && grid.contains("###..")
            }),
        ],
    );
}

#[test]
fn strings_come_from_small_alphabets_too() {
    assert_occur::<String>(
        "S\nwhere\nS in [a-z]{1,100}",
        |case| case.text().trim().to_owned(),
        &[
            ("of a and b", |s| s.len() > 8 && s.contains("ab") && s.chars().all(|c| c <= 'b')),
            ("a palindrome", |s| s.len() > 8 && s[..1] != s[1..2] && s.chars().eq(s.chars().rev())),
        ],
    );
}

#[test]
fn many_small_tests_share_an_input() {
    assert_occur(
        &source("trees"),
        numbers,
        &[("of many tests", |numbers| numbers[0] >= 15 && numbers.len() < 300)],
    );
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
