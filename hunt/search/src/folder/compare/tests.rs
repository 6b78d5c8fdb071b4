use super::*;

const TOKENS: Comparison = Comparison {
    layout: Compare::Tokens,
    tolerance: None,
    ignore_case: false,
    order: Order::Fixed,
};
const LINES: Comparison = Comparison { layout: Compare::Lines, ..TOKENS };
const EXACT: Comparison = Comparison { layout: Compare::Exact, ..TOKENS };
const NEAR: Comparison = Comparison { tolerance: Some(1e-6), ..TOKENS };
const ANY_CASE: Comparison = Comparison { ignore_case: true, ..TOKENS };
const ANY_ORDER: Comparison = Comparison { order: Order::Any, ..TOKENS };
const DEEP: Comparison = Comparison { order: Order::Deep, ..TOKENS };

/// Each row is an answer, an output, and the message, which is empty for a right output.
#[track_caller]
fn assert_texts(comparison: Comparison, rows: &[(&str, &str, &str)]) {
    for (expected, got, message) in rows {
        let found = comparison.of_text(expected.as_bytes(), got.as_bytes());
        assert_eq!(found.map(|it| it.message).unwrap_or_default(), *message, "{got:?}");
    }
}

#[track_caller]
fn assert_values(comparison: Comparison, rows: &[(&str, &str, &str)]) {
    for (expected, got, message) in rows {
        let found = comparison.of_values(expected.as_bytes(), got.as_bytes());
        assert_eq!(found.map(|it| it.message).unwrap_or_default(), *message, "{got:?}");
    }
}

#[test]
fn tokens_ignore_blanks_and_the_first_difference_has_its_place() {
    let rows = [
        (" \t1  YES\r\n2\n3 \r\n\n", ""),
        ("1 YES\n\n2 4 5", "line 3, token 2: expected `3`, got `4`"),
        ("1 yes\n2 3", "line 1, token 2: expected `YES`, got `yes`"),
        ("1.0", "line 1, token 1: expected `1`, got `1.0`"),
        ("1 YES 2", "line 2, token 2: expected `3`, got the end of the output"),
        ("1 YES 2 3\n\x1b", r"line 2, token 1: expected the end of the output, got `\x1b`"),
        ("\u{feff}1\u{a0}", r"line 1, token 1: expected `1`, got `\u{feff}1\u{a0}`"),
    ];
    assert_texts(TOKENS, &rows.map(|(got, message)| ("1 YES\n2 3\n", got, message)));
    assert_texts(ANY_CASE, &[("Yes 1", "YES 1", "")]);
}

#[test]
fn lines_forgive_only_blanks_at_their_ends_and_exact_nothing() {
    let rows = [
        (" * \r\n**\n\n", ""),
        ("*\n**\n", "line 1: expected ` *`, got `*`"),
        (" *\n\n**", "line 2: expected `**`, got an empty line"),
        (" *", "line 2: expected `**`, got the end of the output"),
    ];
    assert_texts(LINES, &rows.map(|(got, message)| (" *\n**\n", got, message)));
    assert_texts(
        EXACT,
        &[
            ("1\n", "1 \n", "line 1: expected `1`, got `1 `"),
            ("1\n", "1", "line 1: a line break is missing"),
        ],
    );
}

#[test]
fn a_layout_is_a_leading_or_a_doubled_blank() {
    let layouts = [" *\n**", "*\n*  *", "a\n\tb"].map(|it| has_layout(it.as_bytes()));
    let plain = ["1 2  \r\n", "\n1\n \n\n2", "a\tb"].map(|it| has_layout(it.as_bytes()));
    assert_eq!((layouts, plain), ([true; 3], [false; 3]));
}

#[test]
fn a_tolerance_is_absolute_or_relative_and_only_for_real_numbers() {
    let agree = |(a, b): (&str, &str)| NEAR.of_text(a.as_bytes(), b.as_bytes()).is_none();
    let near = [("0.3", "0.300001"), ("0", "-0.000"), ("1e9", "1000000999"), ("0", "-0")];
    let far = [("0.3", "0.3000011"), ("1e9", "1000001001"), ("1", "nan"), ("1e999", "2e999")];
    let integers = [("1000001", "1000002"), ("9007199254740993", "9007199254740992"), ("07", "7")];
    assert_eq!((near.map(agree), far.map(agree)), ([true; 4], [false; 4]));
    assert_eq!(integers.map(agree), [false; 3]);
}

#[test]
fn any_order_moves_whole_lines_or_the_tokens_of_one_list() {
    assert_texts(
        ANY_ORDER,
        &[
            ("3\n1 2 5", "3\n5 1 2", ""),
            ("2\n1 3", "3\n1 2", "in any order: `1 3` is missing"),
            ("2\n1 3", "1 3\n2", ""),
            ("1\n2\n", "2 1", ""),
            ("1 2\n3 4", "3 4\n\n1  2", ""),
            ("1 2\n3 4", "3 4\n2 1", "in any order: `1 2` is missing"),
            ("1 1 2", "1 2 2", "in any order: `1` is missing"),
            ("1 2", "2 1 2", "in any order: `2` is one too many"),
        ],
    );
    let regrouped = ("1 2\n3 4", "1 3\n2 4", "in any order: `1 2` is missing");
    assert_texts(DEEP, &[("1 2\n3 4", "4 3\n2 1", ""), regrouped]);
    let lines = Comparison { order: Order::Any, ..LINES };
    assert_texts(lines, &[("1 2", "2 1", "in any order: `1 2` is missing")]);
    let near = Comparison { order: Order::Any, ..NEAR };
    assert_texts(near, &[("1.0000001 5\n1.0000002 3", "1.0000001 3\n1.0000002 5", "")]);
}

#[test]
fn a_long_token_is_shown_around_its_first_wrong_byte() {
    let [expected, got] = ["가", "나"].map(|it| format!("{0}{it}{0}", "다".repeat(1000)));
    let around = |it| format!("`...다다다다다다{it}다다다다다다...`");
    let message = format!("line 1, token 1: expected {}, got {}", around("가"), around("나"));
    assert_texts(TOKENS, &[(&expected, &got, &message)]);
}

#[test]
fn no_other_whole_number_passes_for_an_integer() {
    let agree = |(a, b): (&str, &str)| NEAR.of_values(a.as_bytes(), b.as_bytes()).is_none();
    let different = [
        ("499999998500000001", "4.999999985e17"),
        ("10000001", "10000000.0"),
        ("100000000000000000000000001", "100000000000000000000000002"),
    ];
    assert_eq!(different.map(agree), [false; 3]);
    let same = [("1000", "1e3"), ("0", "-0.0"), ("3", "3.0000001"), ("1e18", "1.0000001e18")];
    assert_eq!(same.map(agree), [true; 4]);
}

#[test]
fn values_are_compared_as_values() {
    assert_values(
        NEAR,
        &[
            ("[2.0, \"a\", null]", "[2,\"\\u0061\",null]", ""),
            ("[0.3]", "[0.30000001]", ""),
            (
                "[[1],[1000001]]",
                "[[1],[1000002]]",
                "item [1][0]: expected `1000001`, got `1000002`",
            ),
            ("\"a b\"", "\"a  b\"", "the answer: expected `\"a b\"`, got `\"a  b\"`"),
            ("true", "1", "the answer: expected `true`, got `1`"),
            ("[1,2]", "[1]", "the answer: expected a length of 2, got 1"),
        ],
    );
    let answer = "[[1,2],[3]]";
    let outer = "[[3],[1,2]]";
    let inner = "[[3],[2,1]]";
    let missing = "in any order: `[1,2]` is missing";
    assert_values(ANY_ORDER, &[(answer, outer, ""), (answer, inner, missing)]);
    assert_values(DEEP, &[(answer, inner, ""), (answer, "[[1],[2,3]]", missing)]);
}
