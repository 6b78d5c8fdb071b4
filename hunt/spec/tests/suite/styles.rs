//! The generator makes each kind of input that the catalogue aims at.

use crate::{numbers, small_cases, source, spec};
use gridproof_spec::{Input, Spec, numbers_in, words_in};
use std::collections::{BTreeSet, HashSet};

const ARRAY: &str = "N\na[N]\nwhere\n1 <= N <= 10^5\n-10^9 <= a <= 10^9";
const TREE: &str = "N\nrepeat N-1: u v\nwhere\n1 <= N <= 1000\ntree (u, v) on 1..N";

/// A name, and what marks a case of that kind.
type Kind<T> = (&'static str, fn(&T) -> bool);

/// Asserts that one of the first 4,000 small cases is of each kind.
fn assert_occur<T>(spec: &Spec, view: fn(&Input) -> T, kinds: &[Kind<T>]) {
    let cases: Vec<T> = small_cases(spec, 1, 4000).map(|case| view(&case)).collect();
    let lacking = kinds.iter().filter(|(_, is_of_kind)| !cases.iter().any(is_of_kind));
    let lacking: Vec<&str> = lacking.map(|&(name, _)| name).collect();
    assert!(lacking.is_empty(), "no case is {lacking:?}");
}

fn array(case: &Input) -> Vec<i64> {
    numbers(case).split_off(1)
}

fn words(case: &Input) -> Vec<String> {
    case.text().split_whitespace().map(String::from).collect()
}

fn different<T: Ord>(items: impl IntoIterator<Item = T>) -> usize {
    BTreeSet::from_iter(items).len()
}

/// The neighbours of each node, in an input with the number of nodes first and the edges last.
fn neighbours(numbers: &[i64], edges_from: usize) -> Vec<Vec<usize>> {
    let mut neighbours = vec![Vec::new(); numbers[0] as usize];
    for edge in numbers[edges_from..].chunks(2) {
        neighbours[edge[0] as usize - 1].push(edge[1] as usize - 1);
        neighbours[edge[1] as usize - 1].push(edge[0] as usize - 1);
    }
    neighbours
}

fn degrees(case: &Input) -> Vec<usize> {
    neighbours(&numbers(case), 1).iter().map(Vec::len).collect()
}

fn how_many(degrees: &[usize], degree: usize) -> usize {
    degrees.iter().filter(|&&own| own == degree).count()
}

/// The distance of each node from the first, if it can be reached.
fn distances(graph: &[Vec<usize>]) -> Vec<Option<usize>> {
    let mut distances = vec![None; graph.len()];
    distances[0] = Some(0);
    let mut queue = std::collections::VecDeque::from([0]);
    while let Some(node) = queue.pop_front() {
        for &next in &graph[node] {
            if distances[next].is_none() {
                distances[next] = distances[node].map(|distance| distance + 1);
                queue.push_back(next);
            }
        }
    }
    distances
}

fn steps(numbers: &[i64]) -> impl Iterator<Item = i64> {
    numbers.windows(2).map(|pair| pair[1] - pair[0])
}

#[test]
fn arrays_come_in_every_style() {
    assert_occur::<Vec<i64>>(
        &spec(ARRAY),
        array,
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
            ("large and uniform", |a| {
                a.len() > 8 && different(a.iter().map(|x| x / 10_000_000)) == a.len()
            }),
            ("of all lengths", |a| different(a.iter().map(|x| x.abs().to_string().len())) > 7),
            ("of large multiples", |a| different(a) > 8 && a.iter().all(|x| x % 720 == 0)),
            ("from a small pool", |a| {
                a.len() > 20 && different(a) == 3 && different(a.iter().map(|x| x / 1000)) == 3
            }),
            ("in equal steps", |a| a.len() > 8 && a[1] - a[0] > 100 && different(steps(a)) == 1),
            ("a mountain", |a| {
                let signs = Vec::from_iter(steps(a).map(i64::signum));
                let has_both = signs.starts_with(&[1, 1, 1]) && signs.ends_with(&[-1, -1, -1]);
                a.len() > 12 && has_both && signs.iter().rev().is_sorted()
            }),
            ("nearly sorted", |a| {
                let falls = Vec::from_iter(steps(a).filter(|&step| step < 0));
                different(a) > 30 && falls.len() == 2
            }),
            ("periodic", |a| a.len() > 8 && different(a) == 3 && a[3..] == a[..a.len() - 3]),
            ("in runs", |a| {
                different(a) > 4 && steps(a).filter(|&step| step != 0).count() < a.len() / 4
            }),
            ("long", |a| a.len() > 50),
        ],
    );
}

#[test]
fn a_total_of_the_largest_values_comes_at_sizes_below_the_limit() {
    let spec = spec("N K\na[N]\nwhere\n1 <= K <= N <= 5000\n-10^9 <= a <= 10^9");
    let cases = (200..5000).filter(|&index| (256..=2048).contains(&spec.scale(1, index)[0]));
    let cases = Vec::from_iter(cases.map(|index| numbers(&spec.generate(1, index).unwrap())));
    for sign in [1, -1] {
        let is_heavy = |case: &&Vec<i64>| {
            2 * case[1] > case[0] && case[2..].iter().all(|value| sign * value > 999_000_000)
        };
        let count = cases.iter().filter(is_heavy).count();
        assert!(count * 25 > cases.len(), "{count} of {} with sign {sign}", cases.len());
    }
}

#[test]
fn all_strings_of_a_case_often_have_the_same_few_letters() {
    let spec = spec("S T U V\nwhere\nS in [a-z]{9}\nT in [a-z]{9}\nU in [a-z]{9}\nV in [a-z]{9}");
    let letters = |case: &Input| different(words(case).concat().chars());
    let count = small_cases(&spec, 1, 1000).filter(|case| (2..=4).contains(&letters(case))).count();
    assert!(count > 150, "{count}");
}

#[test]
fn trees_come_in_every_shape() {
    assert_occur(
        &spec(TREE),
        degrees,
        &[
            ("one node", |degrees| degrees.len() == 1),
            ("a path", |degrees| degrees.len() > 20 && degrees.iter().all(|&degree| degree <= 2)),
            ("a star", |degrees| degrees.len() > 20 && degrees.contains(&(degrees.len() - 1))),
            ("a broom", |degrees| {
                let hub = degrees.iter().max().unwrap();
                *hub > 8
                    && how_many(degrees, 2) > 8
                    && how_many(degrees, 1) == *hub
                    && different(degrees) == 3
            }),
            ("a caterpillar or binary", |degrees| {
                how_many(degrees, 3) > 15 && how_many(degrees, 2) <= 2
            }),
            ("bushy", |degrees| (1..=4).all(|degree| degrees.contains(&degree))),
        ],
    );
}

#[test]
fn a_graph_that_is_not_simple_has_loops_and_repeated_edges() {
    assert_occur(
        &spec("N M\nrepeat M: u v\nwhere\n100 <= N <= 1000\n0 <= M <= 5\ngraph (u, v) on 1..N"),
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
        &spec("grid G 9 x 9 of \".#\""),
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
        &spec("S\nwhere\nS in [a-z]{1,100}"),
        |case| case.text().trim().to_owned(),
        &[
            ("of a and b", |s| s.len() > 8 && s.contains("ab") && s.chars().all(|c| c <= 'b')),
            ("of one letter with one change", |s| {
                s.len() > 30 && s.chars().any(|c| s.matches(c).count() == s.len() - 1)
            }),
            ("a palindrome", |s| s.len() > 8 && s[..1] != s[1..2] && s.chars().eq(s.chars().rev())),
        ],
    );
}

#[test]
fn many_small_tests_share_an_input() {
    assert_occur(
        &spec(&source("trees")),
        numbers,
        &[("of many tests", |numbers| numbers[0] >= 15 && numbers.len() < 300)],
    );
}

#[test]
fn numbers_lie_where_arithmetic_breaks() {
    let spec = spec("N\nwhere\n1 <= N <= 10^18");
    assert_occur::<i64>(
        &spec,
        |case| numbers(case)[0],
        &[
            ("below a square that a double rounds", |&n| {
                n > 1 << 54 && (n + 1).isqrt().pow(2) == n + 1 && n % 10 != 9
            }),
            ("a large power of three", |&n| n > 1 << 20 && 3_i64.pow(n.ilog(3)) == n),
            ("below a large power of two", |&n| n > 1 << 48 && (n + 1).count_ones() == 1),
        ],
    );
    // About one case in 3,500 is a palindrome of that many different digits.
    let is_mirrored =
        |digits: &str| different(digits.chars()) > 5 && digits.chars().eq(digits.chars().rev());
    assert!(small_cases(&spec, 1, 30_000).any(|case| is_mirrored(case.text().trim())));
}

#[test]
fn the_numbers_of_a_source_become_sizes_values_and_degrees() {
    let constants = numbers_in("best = sorted(a)[:37]  # or stop at 4_520_017");
    assert_occur::<Vec<i64>>(
        &spec(ARRAY).with_constants(&constants),
        array,
        &[
            ("with the value", |a| a.contains(&4_520_017)),
            ("with its neighbours", |a| a.contains(&4_520_016) && a.contains(&4_520_018)),
            ("of its multiples", |a| different(a) > 5 && a.iter().all(|x| x % 37 == 0)),
        ],
    );
    let count = |spec: &Spec, is_of_kind: fn(Vec<usize>) -> bool| {
        small_cases(spec, 1, 4000).filter(|case| is_of_kind(degrees(case))).count()
    };
    let kinds: [fn(Vec<usize>) -> bool; 2] =
        [|degrees| degrees.len() == 38, |degrees| degrees.len() > 41 && degrees.contains(&38)];
    for kind in kinds {
        let plain = count(&spec(TREE), kind);
        let aimed = count(&spec(TREE).with_constants(&constants), kind);
        assert!(aimed > 2 * plain + 2, "{aimed} against {plain}");
    }
}

#[test]
fn the_words_of_a_source_become_strings_and_parts_of_strings() {
    let literals = words_in("it's \"é walrus\"\nprint('Yes' if s == 'plover' else \"\")");
    assert_eq!(literals, ["Yes", "plover", "walrus", "é"]);
    let plain = spec("S\nwhere\nS in [a-z]{1,50}");
    assert_occur::<Vec<String>>(
        &plain.with_words(&literals),
        words,
        &[
            ("the word", |s| s[0] == "plover"),
            ("a string that holds it", |s| s[0].len() > 8 && s[0].contains("walrus")),
        ],
    );
    let unspellable = plain.with_words(&["Yes"]);
    assert!(small_cases(&plain, 1, 300).eq(small_cases(&unspellable, 1, 300)));
}

#[test]
fn the_letters_that_a_source_quotes_make_whole_strings() {
    let plain = spec("S\nwhere\nS in [a-z]{12}");
    let count = |spec: &Spec| {
        let is_of_both =
            |case: &Input| BTreeSet::from_iter(words(case)[0].chars()) == ['f', 'o'].into();
        small_cases(spec, 1, 1000).filter(is_of_both).count()
    };
    assert!(count(&plain) < 3);
    assert!(count(&plain.with_words(&words_in("if s[i] == 'o' and s[j] == 'f':"))) > 15);
}

#[test]
fn numbers_are_read_as_each_language_spells_them() {
    let source = "x1 = 1'000'000LL + 0x3f + 7usize; for i in 0..26 { 2.5e3 * 0.5 }; 10**4; 5 << 3";
    assert_eq!(numbers_in(source), [0, 3, 4, 5, 7, 10, 26, 40, 63, 2500, 10_000, 1_000_000]);
    assert_eq!(numbers_in("é9 1e999 99999999999999999999999999999999999999999 9 ** 99"), [9, 99]);
}

#[test]
fn names_of_one_range_share_a_pool_across_lines() {
    assert_occur(
        &spec("N\na[N]\nb[N]\nK\nwhere\n1 <= N <= 100\n1 <= a, b, K <= 10^9"),
        array,
        &[("of few large values that meet", |all| {
            let (a, b) = all.split_at(all.len() / 2);
            let pool = BTreeSet::from_iter(a);
            pool.len() > 2
                && a != &b[..a.len()]
                && b.iter().all(|x| *x > 10_000 && pool.contains(x))
        })],
    );
}

/// A cache that forgets to refresh a key on `put` needs few keys, a smaller capacity, and dozens of
/// operations.
#[test]
fn keys_collide_across_the_lines_of_a_one_of() {
    let spec = spec(
        "c q\nrepeat q: one of\n  \"get\" key\n  \"put\" key value\n\
         where\n1 <= c <= 3000\n0 <= key <= 10^4\n0 <= value <= 10^5\n1 <= q <= 2*10^5",
    );
    let hits = |case: &Input, put_refreshes: bool| {
        let capacity = words(case)[0].parse().unwrap();
        let mut cache = Vec::new();
        let mut hits = Vec::new();
        for line in case.text().lines().skip(1) {
            let is_put = line.starts_with("put");
            let key = line.split(' ').nth(1).unwrap();
            let at = cache.iter().position(|&own| own == key);
            hits.push(!is_put && at.is_some());
            match at {
                Some(at) if !is_put || put_refreshes => cache[at..].rotate_left(1),
                None if is_put => cache.push(key),
                _ => {}
            }
            if cache.len() > capacity {
                cache.remove(0);
            }
        }
        hits
    };
    let shows = |case: &Input| hits(case, true) != hits(case, false);
    let seeds = (1..=20).filter(|&seed| small_cases(&spec, seed, 80).any(|case| shows(&case)));
    let found = seeds.count();
    assert!(found >= 18, "{found} of 20 seeds");
}

#[test]
fn a_string_resembles_an_earlier_one() {
    assert_occur::<Vec<String>>(
        &spec("S\nT\nwhere\nS in [a-z]{1,100}\nT in [a-z]{1,100}"),
        words,
        &[
            ("the same", |w| different(w[0].chars()) > 5 && w[0] == w[1]),
            ("a part", |w| different(w[1].chars()) > 5 && w[0] != w[1] && w[0].contains(&w[1])),
            ("an anagram", |w| {
                let letters = |word: &str| BTreeSet::from_iter(word.chars());
                letters(&w[0]).len() > 5 && w[0] != w[1] && letters(&w[0]) == letters(&w[1])
            }),
        ],
    );
}

#[test]
fn brackets_match_or_cross() {
    fn is_balanced(text: &str) -> bool {
        let rest = text.replace("()", "").replace("[]", "");
        rest.is_empty() || (rest != text && is_balanced(&rest))
    }
    assert_occur::<String>(
        &spec("S\nwhere\nS in [()\\[\\]]{1,100}"),
        |case| case.text().trim().to_owned(),
        &[
            ("balanced", |s| s.len() > 30 && s.contains("([") && is_balanced(s)),
            ("balanced only kind by kind", |s| {
                let apart = [['(', ')'], ['[', ']']].map(|kind| s.replace(kind, ""));
                s.len() > 30 && !is_balanced(s) && apart.iter().all(|kind| is_balanced(kind))
            }),
        ],
    );
}

#[test]
fn graphs_come_in_every_shape() {
    fn edges(graph: &[Vec<usize>]) -> usize {
        graph.iter().map(Vec::len).sum::<usize>() / 2
    }
    assert_occur::<Vec<Vec<usize>>>(
        &spec(
            "N M\nrepeat M: u v\nwhere\n1 <= N <= 16\n0 <= M <= 1000\ngraph (u, v) on 1..N simple",
        ),
        |case| neighbours(&numbers(case), 2),
        &[
            ("complete", |g| g.len() > 10 && g.iter().all(|near| near.len() == g.len() - 1)),
            ("the complement of a star", |g| {
                g.len() > 10
                    && g.iter().any(Vec::is_empty)
                    && edges(g) == (g.len() - 1) * (g.len() - 2) / 2
            }),
            ("one cycle", |g| {
                g.len() > 6 && g.iter().all(|near| near.len() == 2) && !distances(g).contains(&None)
            }),
            ("bipartite", |g| {
                let sides =
                    Vec::from_iter(distances(g).into_iter().map(|distance| Some(distance? % 2)));
                let crosses = |node: usize| g[node].iter().all(|&next| sides[next] != sides[node]);
                edges(g) > g.len() + 5 && (0..g.len()).all(crosses)
            }),
            ("of dense islands", |g| {
                g.iter().all(|near| near.len() > 2) && distances(g).contains(&None)
            }),
        ],
    );
}

#[test]
fn an_edit_makes_a_target_of_other_values() {
    let spec = spec("N X\na[N]\nwhere\n1 <= N <= 9\n1 <= a <= 10^9\n1 <= X <= 10^18");
    let input = spec.read("3 5\n100003 7000001 911\n").unwrap();
    let edits = (0..3000).filter_map(|index| input.edit(1, index));
    let targets = BTreeSet::from_iter(edits.map(|edit| numbers(&edit)[1]));
    for target in [100_003 + 7_000_001, 7_000_001 - 911, 100_003 * 7_000_001 * 911] {
        assert!(targets.contains(&target), "{target}");
    }
}

#[test]
fn few_cases_come_twice() {
    let one = "N\nwhere\n1 <= N <= 10^9";
    for (text, least) in [(ARRAY, 4000), ("a b\nwhere\n1 <= a, b <= 10^18", 3400), (one, 2000)] {
        let cases: HashSet<String> =
            small_cases(&spec(text), 1, 5000).map(|case| case.to_string()).collect();
        assert!(cases.len() > least, "{} of 5000 for {text}", cases.len());
    }
}
