//! Rules other than plain bounds: cases at the limits meet each of them, and such cases shrink.

use crate::{at_limits, numbers, small_cases, spec};
use gridproof_spec::{Input, Spec};

/// Cases at the limits are not cut down to a size at which random values meet the rule.
#[test]
fn what_random_values_seldom_meet_is_constructed() {
    let array = |rules: &str| format!("N\na[N]\nwhere\n1 <= N <= 500\n{rules}");
    let string = |rules: &str| format!("N\nS\nT\nwhere\n1 <= N <= 500\nS, T in [()]{{N}}\n{rules}");
    let rows =
        |line: &str, rules: &str| format!("N\nrepeat N: {line}\nwhere\n1 <= N <= 500\n{rules}");
    let specs = [
        array("0 <= a <= 1\na[i] != a[i+1]"),
        array("0 <= a <= 10^9\n|a[i] - a[i+1]| <= 1"),
        array("0 <= a <= 10^9\na[i] > a[i+1]"),
        array("0 <= a <= 10^9\na[i] + 2 <= a[i+1]"),
        array("0 <= a <= 10^9\na[i] = a[N+1-i]"),
        array("0 <= a <= 10^9\na_i != a_j (i != j)"),
        array("0 <= a <= 10^9\nif i < j then |a[i] - a[j]| >= 2"),
        array("a = -1 or 10^8 <= a <= 10^9"),
        string("S[i] != S[i+1]"),
        string("S[i] = S[N+1-i]"),
        string("S_i != T_i"),
        string("count(S, '(') = count(S, ')')"),
        string("count(S, '(') = 1\nT[1] = ')'"),
        rows("l r", "0 <= l < r <= 10^9\nr[i] < l[i+1]"),
        rows("x y", "0 <= x, y <= 10^9\nx = y or x + y = 10^9"),
        rows("x y", "1 <= x, y <= 30\nif i != j then (x_i, y_i) != (x_j, y_j)"),
        rows("op x", "op in {\"add\", \"del\"}\n0 <= x <= 10^9\nif op = \"del\" then x = 7"),
        rows("op", "op in {\"add\", \"del\"}\ncount(op, \"del\") = 1"),
        rows("D[N]", "0 <= D <= 10^9\nD[i][j] = D[j][i]").replace("500", "50"),
        "N\nids[N]\nrepeat N: a\nwhere\n1 <= N <= 500\n1 <= ids <= 10^9\na in ids".to_owned(),
        "N x\na[N]\nwhere\n1 <= N <= 500\n1 <= a <= 10^9\nx in a\nincreasing a".to_owned(),
        "N\ngrid G N x N of \"WL-\"\nwhere\n1 <= N <= 50\nG[i][i] = '-'\nif i != j then G[i][j] != '-'\n\
         if i != j then (G[i][j], G[j][i]) = ('W', 'L') or (G[i][j], G[j][i]) = ('L', 'W')"
            .to_owned(),
    ];
    let mut misses = Vec::new();
    for source in specs {
        let spec = spec(&source);
        let limit = spec.names()[0].most;
        let size =
            |case: Input| case.text().split_whitespace().next().unwrap().parse::<i128>().unwrap();
        let sizes: Vec<i128> = (0..6).map(|nth| size(at_limits(&spec, nth))).collect();
        if sizes.iter().filter(|&&size| size == limit).count() < 4 {
            misses.push(format!("{source}\n{sizes:?}"));
        }
    }
    assert!(misses.is_empty(), "{}", misses.join("\n\n"));
}

#[test]
fn a_rule_accepts_what_it_says_and_refuses_the_rest() {
    let cases = [
        ("a[3]\nb[2]", "a in 1..9\nb in 1..9\na[i] <= b[i]", "1 2 9\n1 2", "1 3 1\n1 2"),
        ("a[2]\nb[2]", "1 <= a_i <= b_i <= 9", "1 2\n1 9", "1 3\n1 2"),
        ("a[2]\nb[3]", "a in 1..9\nb in 1..9\nsum(a[i]) = sum(b[i])", "2 2\n1 1 2", "1 1\n1 1 2"),
        ("a[3]\nb[2]", "1 <= a_i, b_i <= 9", "1 2 9\n1 2", "1 2 10\n1 2"),
        ("a[3]\nb[2]", "1 <= a_i, b_j <= 9", "1 2 9\n1 2", "1 2 10\n1 2"),
        ("a[3]", "1 <= a_i < a_{i+1} <= 9", "1 2 9", "0 2 9"),
        ("p[3]", "1 <= p <= 3\np[p[i]] = i", "2 1 3", "2 3 1"),
        ("repeat i in 2..4: p", "1 <= p < i", "1\n2\n3", "1\n3\n3"),
        ("repeat i in 2..4: p", "1 <= p_i < i\np[2] != p[4]", "1\n1\n3", "1\n2\n1"),
        ("repeat i in 1..2: S", "S in [ab]{i}", "a\nab", "ab\nab"),
        ("repeat 2: S", "S in [ab]{2}\nS[i][2] = S[i+1][1]", "ab\nba", "ab\nab"),
        ("repeat 2: S", "S in [ab]{2}\nS_i != S_j", "ab\nba", "ab\nab"),
        ("S T", "S, T in [ab]{2}\nS != T", "ab ba", "ab ab"),
        ("S", "S[i] in [ab]\n1 <= |S| <= 3", "aba", "abab"),
        ("x", "decimals(x) = 2\n-1.5 <= x < 10^-1", "-1.50", "0.10"),
        ("x", "decimals(x) = 2\n0 <= x <= 1", "0.50", "0.5"),
        ("x[2]", "decimals(x) <= 2\n0 <= x <= 1\nsum(x) = 1", "0.25 0.75", "0.5 0.51"),
        ("x y", "decimals(x) = 1\n0 <= x, y <= 9\n2*x*x <= y", "1.5 5", "1.5 4"),
        ("grid G 1 x 2 of 0..0.5", "decimals(G) = 1", "0.0 0.5", "0.0 0.6"),
        ("a b c", "1 <= a, b, c <= 3\na != b != c", "1 2 3", "1 2 1"),
        ("a b", "0 <= a, b <= 9\nif b != 0 then a % b = 0", "5 0", "5 2"),
        ("S", "S in [[:alpha:]]{3}", "aBc", "a]]]"),
        ("N\nS", "S in [a-z]{N}, 1 <= N <= 2", "2\nab", "3\nabc"),
        ("N\na[N]", "1 <= N <= 5, a in {1, 2}, distinct a", "2\n1 2", "2\n1 1"),
    ];
    for (lines, rules, legal, illegal) in cases {
        let spec = spec(&format!("{lines}\nwhere\n{rules}"));
        assert_eq!(
            spec.read(legal).unwrap_or_else(|error| panic!("{error}")).text().trim_end(),
            legal
        );
        assert!(spec.read(illegal).is_err(), "{rules}");
        assert_eq!(small_cases(&spec, 1, 30).count(), 30);
    }
}

#[test]
fn real_numbers_are_often_round() {
    for lines in ["x", "x[1]"] {
        let spec = spec(&format!("{lines}\nwhere\ndecimals(x) <= 5\n-100 < x < 100"));
        let texts: Vec<String> = small_cases(&spec, 1, 1000).map(|case| case.to_string()).collect();
        for wanted in ["1\n", "-1\n", "2\n", "0.1\n", "0.00001\n"] {
            assert!(texts.iter().any(|text| text == wanted), "{lines}: {wanted}");
        }
    }
}

#[test]
fn a_rule_on_too_many_pairs_is_refused() {
    let text = "N\na[N]\nwhere\n1 <= N, a <= 10^5\na[i] + a[j] != 7";
    assert!(Spec::parse(text).unwrap_err().cause().contains("choices of indices"));
}

/// Shrinks the largest failing case among the first 300 small ones, and returns its text.
fn shrunk(source: &str, fails: impl Fn(&Input) -> bool) -> String {
    let found = small_cases(&spec(source), 1, 300).filter(&fails).max().expect("a failing case");
    found.shrink(fails).text().to_owned()
}

#[test]
fn each_rule_shrinks() {
    let has_large = |input: &Input| numbers(input)[1..].iter().any(|&number| number >= 5);
    let symmetric = "N\ngrid G N x N of 0..99\nwhere\n1 <= N <= 9\nG[i][j] = G[j][i]\nG[i][i] = 0";
    assert_eq!(shrunk(symmetric, has_large), "2\n0 5\n5 0\n");
    let triangle = "N\nrepeat i in 1..N-1: D[N-i]\nwhere\n2 <= N <= 9\n0 <= D <= 99";
    assert_eq!(shrunk(triangle, has_large), "2\n5\n");
    let intervals = "N\nrepeat N: l r\nwhere\n1 <= N <= 20\n0 <= l < r <= 10^9\nr[i] < l[i+1]";
    assert_eq!(shrunk(intervals, |input| numbers(input)[0] >= 2), "2\n0 1\n2 3\n");
    let neighbours = "N\na[N]\nwhere\n1 <= N <= 20\n0 <= a <= 10^9\na[i] != a[i+1]";
    let three = shrunk(neighbours, |input| numbers(input)[0] >= 3);
    assert!(["3\n0 1 0\n", "3\n1 0 1\n"].contains(&&*three), "{three}");
    let queries = "Q\nrepeat Q: t x\nwhere\n1 <= Q <= 20\nt in 1..2\nif t = 1 then x = 0\nif t = 2 then 7 <= x <= 10^9";
    assert_eq!(shrunk(queries, has_large), "1\n2 7\n");
    let members = "n m\nid[n]\nrepeat m: a b\nwhere\n2 <= n <= 20\n1 <= m <= 20\nid in [a-z]{1,9}\ndistinct id\na, b in id\na != b";
    let mut names: Vec<char> = shrunk(members, |_| true).replace([' ', '\n'], "").chars().collect();
    names.sort_unstable();
    assert_eq!(String::from_iter(names), "12aabb");
    let counted = "S\nwhere\nS in [a-z]{1,50}\ncount(S, 'o') >= 2\nS[i] != S[i+1]";
    assert_eq!(shrunk(counted, |_| true), "oao\n");
    let real = "x\nwhere\ndecimals(x) = 3\n-1.5 <= x <= 10^3";
    assert_eq!(shrunk(real, |input| input.text().trim().parse::<f64>().unwrap() > 2.5), "2.501\n");
}
