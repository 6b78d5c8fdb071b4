//! On domains small enough to list, each rule is written a second time, in Rust. For every pair
//! of rules, the reader must accept exactly the inputs that both allow, and the generator must make
//! each of those inputs.

use gridproof_spec::Spec;
use std::collections::HashSet;

const MOST_CASES: u64 = 200_000;

/// A rule, and whether it holds for `K` and the rows.
type Rule<Row> = (&'static str, fn(i64, &[Row]) -> bool);

fn sum(a: &[i64]) -> i64 {
    a.iter().sum()
}

fn count(a: &[i64], value: i64) -> i64 {
    a.iter().filter(|&&own| own == value).count() as i64
}

fn is_distinct<T: PartialEq>(rows: &[T]) -> bool {
    (0..rows.len()).all(|at| !rows[..at].contains(&rows[at]))
}

/// Every list of up to `most` of `rows`.
fn lists<Row: Copy>(rows: &[Row], most: usize) -> Vec<Vec<Row>> {
    if most == 0 {
        return vec![Vec::new()];
    }
    let mut all = vec![Vec::new()];
    for list in lists(rows, most - 1) {
        all.extend(rows.iter().map(|&row| [&list[..], &[row]].concat()));
    }
    all
}

/// Tests every pair of `rules`. `head` is a spec of `N K` and `N` rows, where `K` is from 1 to 3.
fn agree<Row>(head: &str, lists: &[Vec<Row>], line: fn(&Row) -> String, rules: &[Rule<Row>]) {
    for (at, (first, first_holds)) in rules.iter().enumerate() {
        for (second, second_holds) in &rules[at..] {
            let mut verdicts = Vec::new();
            for (k, rows) in (1..=3).flat_map(|k| lists.iter().map(move |rows| (k, rows))) {
                let text =
                    format!("{} {k}\n", rows.len()) + &String::from_iter(rows.iter().map(line));
                verdicts.push((text, first_holds(k, rows) && second_holds(k, rows)));
            }
            assert_matches_verdicts(&format!("{head}\n{first}\n{second}"), &verdicts);
        }
    }
}

/// Asserts that the spec accepts exactly the legal texts of `verdicts`, and generates each of them.
fn assert_matches_verdicts(source: &str, verdicts: &[(String, bool)]) {
    let legal = verdicts.iter().filter(|(_, is_legal)| *is_legal);
    let mut unseen: HashSet<&str> = legal.map(|(text, _)| text.as_str()).collect();
    let spec = match Spec::parse(source) {
        Ok(spec) => spec,
        Err(error) => {
            // Rules that leave no room for a single row are a mistake too.
            assert!(unseen.iter().all(|text| text.starts_with("0 ")), "{source}\n{error}");
            return;
        }
    };
    for (text, is_legal) in verdicts {
        assert_eq!(spec.read(text).is_ok(), *is_legal, "{source}\n{text}");
    }
    for index in 0..MOST_CASES {
        if unseen.is_empty() {
            return;
        }
        let case = spec.generate(1, index).unwrap_or_else(|error| panic!("{source}\n{error}"));
        unseen.remove(case.text());
    }
    panic!("{source}\nnever gives {unseen:?}");
}

#[test]
fn rules_on_numbers() {
    agree(
        "N K\nrepeat N: a\nwhere\n0 <= N <= 3\n1 <= K <= 3\n-1 <= a <= 1",
        &lists(&[-1, 0, 1], 3),
        |a| format!("{a}\n"),
        &[
            ("N = 3", |_, a| a.len() == 3),
            ("N*K <= 4", |k, a| a.len() as i64 * k <= 4),
            ("N % K = 1", |k, a| a.len() as i64 % k == 1),
            ("2^N / K >= 2", |k, a| (1 << a.len()) / k >= 2),
            ("a >= 0", |_, a| a.iter().all(|&a| a >= 0)),
            ("a in {-1, 1}", |_, a| !a.contains(&0)),
            ("|a - K| <= 2", |k, a| a.iter().all(|a| (a - k).abs() <= 2)),
            ("a*K != N", |k, a| a.iter().all(|own| own * k != a.len() as i64)),
            ("a < index(a)", |_, a| a.first() != Some(&1)),
            ("sum(a) = K", |k, a| sum(a) == k),
            ("sum(a) = 1", |_, a| sum(a) == 1),
            ("sum(a) < 0", |_, a| sum(a) < 0),
            ("sum(a*a) <= K", |k, a| count(a, 1) + count(a, -1) <= k),
            ("count(a, 0) = K", |k, a| count(a, 0) == k),
            ("count(a, 1) <= 1", |_, a| count(a, 1) <= 1),
            ("a[K] = 1", |k, a| a.get(k as usize - 1) == Some(&1)),
            ("distinct a", |_, a| is_distinct(a)),
            ("sorted a", |_, a| a.is_sorted()),
        ],
    );
}

#[test]
fn rules_with_logic_and_indices() {
    fn neighbours(a: &[i64], holds: fn(i64, i64) -> bool) -> bool {
        a.windows(2).all(|pair| holds(pair[0], pair[1]))
    }
    agree(
        "N K\nrepeat N: a\nwhere\n0 <= N <= 3\n1 <= K <= 3\n0 <= a <= 2",
        &lists(&[0, 1, 2], 3),
        |a| format!("{a}\n"),
        &[
            ("a = 0 or a = K", |k, a| a.iter().all(|&a| a == 0 || a == k)),
            ("if K = 1 and N > 1 then a > 0", |k, a| k != 1 || a.len() < 2 || !a.contains(&0)),
            ("(N, a) < (2, K)", |k, a| a.iter().all(|&own| (a.len(), own) < (2, k))),
            ("a[i] != a[i+1]", |_, a| neighbours(a, |a, b| a != b)),
            ("a[i-1] >= a[i]", |_, a| neighbours(a, |a, b| a >= b)),
            ("a_i < a_{i+1}", |_, a| neighbours(a, |a, b| a < b)),
            ("a[i] = a[N+1-i]", |_, a| a.iter().eq(a.iter().rev())),
            ("a[i] < i (2 <= i)", |_, a| a.get(1) != Some(&2)),
            ("a[i] + a[j] != K", |k, a| a.iter().all(|own| !a.contains(&(k - own)))),
            ("a[i] != a[j] (1 <= i < j <= N)", |_, a| is_distinct(a)),
            ("K in a", |k, a| a.contains(&k)),
            ("sum(|a[i] - a[i+1]|) <= K", |k, a| {
                a.windows(2).map(|pair| (pair[0] - pair[1]).abs()).sum::<i64>() <= k
            }),
        ],
    );
}

#[test]
fn rules_on_pairs() {
    fn within(k: i64, edges: &[(i64, i64)]) -> bool {
        edges.iter().all(|&(u, v)| u.max(v) <= k)
    }
    /// How many different edges there are, ignoring loops and direction.
    fn links(edges: &[(i64, i64)]) -> usize {
        let links = edges.iter().filter(|(u, v)| u != v).map(|&(u, v)| (u.min(v), u.max(v)));
        HashSet::<_>::from_iter(links).len()
    }
    let pairs = Vec::from_iter((1..=3).flat_map(|u| (1..=3).map(move |v| (u, v))));
    agree(
        "N K\nrepeat N: u v\nwhere\n0 <= N <= 2\n1 <= K, u, v <= 3",
        &lists(&pairs, 2),
        |(u, v)| format!("{u} {v}\n"),
        &[
            ("u < v", |_, e| e.iter().all(|(u, v)| u < v)),
            ("v <= u <= K", |k, e| e.iter().all(|&(u, v)| v <= u && u <= k)),
            ("u != v", |_, e| e.iter().all(|(u, v)| u != v)),
            ("sum(v - u) = 1", |_, e| e.iter().map(|(u, v)| v - u).sum::<i64>() == 1),
            ("distinct (u, v)", |_, e| is_distinct(e)),
            ("distinct v", |_, e| is_distinct(&Vec::from_iter(e.iter().map(|edge| edge.1)))),
            ("increasing u", |_, e| e.is_sorted_by(|a, b| a.0 < b.0)),
            ("graph (u, v) on 1..K simple", |k, e| within(k, e) && links(e) == e.len()),
            // On up to three nodes, only the number of links matters.
            ("graph (u, v) on 1..K connected", |k, e| within(k, e) && links(e) as i64 >= k - 1),
            ("graph (u, v) on 1..K acyclic", |k, e| {
                within(k, e) && e.iter().all(|&(u, v)| !e.contains(&(v, u)))
            }),
            ("tree (u, v) on 1..K", |k, e| {
                within(k, e) && links(e) == e.len() && e.len() as i64 == k - 1
            }),
        ],
    );
}
