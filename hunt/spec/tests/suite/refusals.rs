//! The error messages for a wrong spec, a wrong input, and a spec that no input meets.

use crate::{assert_snapshot, source, spec};
use gridproof_spec::Spec;

#[test]
fn mistakes_in_a_spec() {
    let wrong = [
        "",
        "N\nwhere\n  1 <= n <= 10",
        "N\na[N]\nwhere\n  1 <= N <= 10\n  1 <= ai <= 5",
        "N\na[N]\nwhere\n  1 <= N <= 10\n  1 <= a[n] <= 5",
        "a[N]\nN",
        "N M\nwhere\n  1 <= N <= 10",
        "N\nwhere\n  1 <= N",
        "N\nwhere\n  1 <= N <= 10^30",
        "N\nwhere\n  1 <= N <= 10\n  N > 20",
        "N\na[N]\nwhere\n  5 <= N <= 10\n  1 <= a <= 3\n  distinct a",
        "N\nrepeat N: u v\nwhere\n  1 <= N <= 10\n  tree (u, v) on 1..5\n  N >= 5",
        "N\n1 <= N <= 10",
        "N N",
        "N\nrepeat N:\nx",
        "N\n  x",
        "N\nrepeat N x",
        "N\ngrid G N of \"01\"",
        "grid G 2 x 2 of \"a-z\"",
        "grid G 2 x 2 of \"01\"\nwhere\n  G[0][0] = '0'",
        "grid G 2 x 2 of \"01\"\nwhere\n  G[1][1] = 0",
        "grid G 2 x 2 of \"01\"\nwhere\n  count(G, '#') = 1",
        "a[2] b[2]\nwhere\n  1 <= a <= b <= 5",
        "x\nwhere\n  0 <= x <= 1.5",
        "x\nwhere\n  x in [1, 10]",
        "S\nwhere\n  S in [a-z]+",
        "S\nwhere\n  S in (ab",
        "S x\nwhere\n  S in [a-z ]{1,9}\n  1 <= x <= 2",
        "a[3]\nwhere\n  1 <= a <= 5\n  unique a",
        "repeat until end: x\ny",
        "N\nwhere\n  1 <= N <= 10 \u{1b}[2J",
    ];
    let messages = wrong.map(|text| format!("{text:?}\n{}\n", Spec::parse(text).expect_err(text)));
    assert_snapshot("wrong-specs", &messages.join("\n"));
}

#[test]
fn a_typo_is_named() {
    for (text, cause) in [
        ("N\nrepaet N: x", "`repeat`, `one of` and `where` take a colon"),
        ("N\n  1 <= N <= 9", "put a line with `where`"),
        ("N\nwehre\n  1 <= N <= 9", "put a line with `where`"),
        ("N\nwhere\n  1 =< N <= 9", "did you mean `<=`?"),
        ("N\nwhere\n  9 => N >= 1", "did you mean `>=`?"),
    ] {
        let error = Spec::parse(text).expect_err(text);
        assert!(error.cause().contains(cause), "{error}");
    }
}

#[test]
fn what_could_be_read_in_two_ways_is_refused() {
    let ambiguous = [
        ("a < b, c < d", "one rule or two"),
        ("- 1 <= a <= 5", "a bullet or a minus"),
        ("0 <= a <= 100, 000", "starts with a zero"),
        ("0 <= a <= 2⋅105", "`105` may be 10^5"),
        ("−109 ≤ a ≤ 109", "write `10^9` for the power, or `(100+9)` for the number"),
        ("0 <= a <= 1018", "`1018` may be 10^18"),
        ("-231 <= a <= 231 - 1", "`231` may be 2^31"),
        ("1 ≤ |a| ≤ 100", "a length or an absolute value"),
        ("|a| = b", "a length or an absolute value"),
        ("0.0 <= a <= 5.0", "`decimals(a) = 3`"),
        ("a in [:alpha:]+", "`[[:alpha:]]`"),
        ("a in {00, 01}", "starts with a zero"),
        ("0 <= a <= 12,3456", "two constants"),
        ("a in [1..b]", "write `1..b`"),
        ("a in [1, 2*b]", "write `1..2*b`"),
        ("a in [0, 1,000]", "write `0..1,000`"),
        ("a in [1-100]", "write `1..100`"),
        ("a in (0, 10)", "write `0 < a < 10`"),
    ];
    for (rule, cause) in ambiguous {
        let text = format!("a b c d\nwhere\n{rule}\n0 <= b, c, d <= 9");
        let error = Spec::parse(&text).expect_err(rule);
        assert!(error.line() == 3 && error.cause().contains(cause), "{error}");
    }
    let error = Spec::parse("N\ngrid G N × 2*N of 0..1\nwhere\n1 <= N <= 5").unwrap_err();
    assert!(error.cause().contains("expected ` x `"), "{error}");
    for (text, cause) in [
        ("grid G 2 x 2 of \"0, 1\"", "has separators"),
        ("grid G 2 x 2 of [a,b]", "has separators"),
        ("S\nwhere\n|S| <= 100", "a length or an absolute value"),
        ("N\nrepeat N: u v w\nwhere\n1 <= u < v <= N, w <= 100", "`w` is compared with `v`, or"),
        ("T\nrepeat T: S\nwhere\nS in [0-9]+\nS[1] != '0'", "write `S[t][i]`"),
        ("T\nrepeat T:\n N\n S\nwhere\nS in [ab]{N}\nS[i] != S[i+1]", "write `S[t][i]`"),
    ] {
        let error = Spec::parse(text).expect_err(text);
        assert!(error.cause().contains(cause), "{error}");
    }
    for pattern in ["[0-9]+, [a-z]", "[0-9,.]", "[a-z,]", "[1-9]", "[,-/]", "[0-46-9]", "(0,1)+"] {
        spec(&format!("a\nwhere\na in {pattern}\nlen(a) <= 9"));
    }
}

#[test]
fn a_spec_has_limits() {
    let nested: String = (0..9).map(|depth| format!("{}repeat 2:\n", " ".repeat(depth))).collect();
    let too_large = [
        ("# a comment\n".repeat(6000), "at most 64 KiB"),
        ("x ".repeat(1001), "at most 2000 bytes"),
        (nested + "          x", "lists nest at most 8 deep"),
        (
            format!("S\nwhere\nS in {}a{}", "(".repeat(9), ")".repeat(9)),
            "groups nest at most 8 deep",
        ),
        (format!("x\nwhere\nx = {}1{}", "(".repeat(900), ")".repeat(900)), "at most 64 parts"),
        ((0..501).map(|number| format!("x{number}\n")).collect(), "at most 500 names"),
        (format!("x\nwhere\n{}", "1 <= x <= 2\n".repeat(1001)), "at most 2000 comparisons"),
    ];
    for (text, limit) in too_large {
        let error = Spec::parse(&text).expect_err(limit);
        assert!(error.cause().contains(limit), "{error}");
    }
}

#[test]
fn mistakes_in_an_input() {
    let wrong: [(&str, &[&str]); 9] = [
        (
            "coins",
            &[
                "",
                "2",
                "0 2",
                "1 2 3",
                "2 3\noo\n..\n..",
                "1 2\noo.",
                "2 2\noo",
                "1 2\noO",
                "1 3\nooo",
                "1 2\noo\n7",
            ],
        ),
        ("marbles", &["3 5\n#####\n#RBO.\n#####"]),
        (
            "breach",
            &[
                "2 2\n0 0\n1 1\n0 0\n0 0",
                "2 2\n1 1\n1 1\n0 0\n0 0",
                "2 2\n1 1\n2 2\n00\n00",
                "2 x",
                "2 99999999999999999999",
            ],
        ),
        ("trees", &["1\n3\n1 2\n1 2\n2 3", "2\n1\n1\n3\n1 1 1\n1 2\n2 1", "1\n2\n1 1\n0 1"]),
        ("graph", &["3 3\n1 2 0\n2 3 0\n1 2 0\n1 2", "4 3\n1 2 0\n2 3 0\n1 3 0\n1 2"]),
        ("dag", &["3 4\n0 1\n0 2\n1 2\n2 1"]),
        ("permutation", &["3 1\n1 2 1\n0 1", "1 1\n1\n5 4", "2 1\n1 2\n0 1"]),
        ("stack", &["1\npeek", "1\npush", "1\nfill 2 0 3", "1\nname bob", "1\nname B\u{1b}b"]),
        ("until", &["1 1\n0\n"]),
    ];
    let others = [
        ("queries", "2 2 2\n0 9\n0 0\n1 1\n1 2"),
        ("sums", "2 9\n4 4\n1"),
        ("strings", "2 2\n01\n011\na"),
    ];
    let all = wrong
        .into_iter()
        .flat_map(|(name, inputs)| inputs.iter().map(move |&input| (name, input)))
        .chain(others);
    let message = |(name, input)| {
        format!("{name} {input:?}\n{}\n", spec(&source(name)).read(input).expect_err(input))
    };
    assert_snapshot("wrong-inputs", &all.map(message).collect::<Vec<_>>().join("\n"));
}

#[test]
fn an_input_has_limits() {
    let empty_rows = spec("N\nrepeat N: a[0]\nwhere\n1 <= N <= 10^18\n1 <= a <= 2");
    assert!(
        empty_rows
            .read("1000000000000000000")
            .unwrap_err()
            .cause()
            .contains("rows that hold nothing")
    );
    assert!(
        empty_rows
            .read(&" ".repeat(gridproof_spec::MAX_INPUT_BYTES + 1))
            .unwrap_err()
            .cause()
            .contains("at most 128 MiB")
    );
}

#[test]
fn an_impossible_spec_names_the_rule_that_keeps_failing() {
    let impossible = [
        ("a b\nwhere\n1 <= a, b <= 10^9\na*a = 2*b*b", 4),
        ("N\na[N]\nwhere\n1 <= N <= 10^5\na in {0, 2}\nsum(a) % 2 = 1", 6),
        (
            "N M\ngrid G N x M of \".#\"\nwhere\n1 <= N, M <= 1000\nborder(G) = '#'\nG[1][1] = '.'",
            5,
        ),
        ("repeat 3: S\nwhere\nS in [ab]\ndistinct S", 4),
        ("repeat until \"0\": x\nwhere\nx = 0\ncount(x) >= 1", 1),
        ("a[10^8]\nwhere\n1 <= a <= 2", 1),
    ];
    for (text, line) in impossible {
        let error = spec(text).generate(1, 15).expect_err(text);
        assert_eq!(error.line(), line, "{error}");
    }
}
