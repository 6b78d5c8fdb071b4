//! Specs and inputs as people type and save them.

use crate::{source, spec};

#[test]
fn pasted_limits_mean_what_they_say() {
    let limits: &[(&str, i64, i64)] = &[
        ("1 ≤ x ≤ 1,000", 1, 1000),
        ("−10⁹ ≤ x ≤ 2×10^9", -1_000_000_000, 2_000_000_000),
        ("(1 ≤ x ≤ 2·10^{5}).", 1, 200_000),
        ("$1 \\le x \\le 3 \\times 10^5$", 1, 300_000),
        ("$1 \\leqq x \\leqslant 100\\,000$", 1, 100_000),
        ("-1{,}000 <= x <= 1{,}000{,}000", -1000, 1_000_000),
        ("( - 10^9 ≤ x ≤ 262\u{2009}144)", -1_000_000_000, 262_144),
        ("2.5e5 ≥ x > 0  # as printed", 1, 250_000),
        ("|x| <= 1e18", -1_000_000_000_000_000_000, 1_000_000_000_000_000_000),
        ("0 <= x < 2^63", 0, i64::MAX),
        ("\\( 1 \\le x \\le \\min(50, \\frac{9 \\cdot 8}{2}) \\)", 1, 36),
        ("1 <= x <= 1 000 000", 1, 1_000_000),
        ("1 <= x <= 2.5*10^5", 1, 250_000),
        ("• １ ≦ ｘ ＜＝ １００", 1, 100),
        ("- 1 ≤ x\n- x ≤ 100", 1, 100),
        ("* `-5 <= 𝑥 <= (100+9)`", -5, 109),
        ("- $x \\in \\{3, 105\\}$", 3, 105),
        ("x in {100,200}", 100, 200),
        ("0 <= x <= 10^18\nx*x*x <= 10^18", 0, 1_000_000),
    ];
    for &(rule, least, most) in limits {
        let spec = spec(&format!("\u{feff}x\r\nwhere\r\n\t{rule}\r\n"));
        let accepts = |x: i128| spec.read(&x.to_string()).is_ok();
        let least = i128::from(least);
        let most = i128::from(most);
        assert_eq!(
            [least - 1, least, most, most + 1].map(accepts),
            [false, true, true, false],
            "{rule}"
        );
    }
}

#[test]
fn rules_on_one_line_mean_what_they_do_on_several() {
    let lines = [
        ("1 <= a <= b, b-1 <= c <= 3", "1 <= a <= b\nb-1 <= c <= 3"),
        ("1 <= a <= c, a <= b <= c", "1 <= a <= c\na <= b <= c"),
        ("(1 <= a, b <= c, a < b)", "1 <= a, b <= c\na < b"),
        ("a != b, c <= 2", "a != b\nc <= 2"),
        ("1 <= a, b >= c", "1 <= a\nb >= c"),
        ("1 <= a, b, 2 <= c", "1 <= a, b\n2 <= c"),
        ("1 <= a <= 2, b, c <= 3", "1 <= a <= 2\nb, c <= 3"),
        ("1 <= a, b, a*b <= 3", "1 <= a\n1 <= b\na*b <= 3"),
        ("1 <= a <= b, c <= 3", "1 <= a\na <= b <= 3\na <= c <= 3"),
    ];
    let legal = |rules: &str| {
        let spec = spec(&format!("a b c\nwhere\n0 <= a, b, c <= 4\n{rules}"));
        let inputs = (0..125).map(|n| format!("{} {} {}", n / 25, n / 5 % 5, n % 5));
        inputs.filter(|input| spec.read(input).is_ok()).collect::<Vec<_>>()
    };
    for (one, several) in lines {
        assert_eq!(legal(one), legal(several), "{one}");
    }
}

#[test]
fn an_index_may_be_written_in_any_way() {
    let rules =
        ["A[i][j] <= j", "A[i, j] <= j", "A_{i,j} <= j", "A_ij <= j", "Aᵢⱼ ≤ j (1 ≤ i, j ≤ N₁)"];
    for rule in rules {
        let spec = spec(&format!("N1\ngrid A N1 x N1 of 1..9\nwhere\n1 <= N1 <= 2\n{rule}"));
        let verdicts = ["2\n1 2\n1 2", "2\n1 1\n2 2"].map(|text| spec.read(text).is_ok());
        assert_eq!(verdicts, [true, false], "{rule}");
    }
}

#[test]
fn a_times_sign_may_stand_between_the_sides_of_a_grid() {
    for sides in ["N × 2M", "3-N × 2M", "1×4", "N * (M*2)"] {
        let spec = spec(&format!("N M\ngrid G {sides} of \".\"\nwhere\n1 <= N, M <= 2"));
        let rows = if sides.starts_with('3') { "....\n....\n" } else { "....\n" };
        assert!(spec.read(&format!("1 2\n{rows}")).is_ok(), "{sides}");
    }
}

#[test]
fn an_input_may_be_saved_in_any_way() {
    let spec = spec(&source("trees"));
    let clean = "2\n1\n1\n2\n2 1\n1 2\n";
    let saved = [
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        clean.replace('\n', " \n\n"),
        clean.replace(' ', "\t\u{a0}"),
        format!("\u{feff}{}", clean.trim_end()),
    ];
    for text in saved {
        assert_eq!(spec.read(&text).unwrap().text(), clean, "{text:?}");
    }
}

#[test]
fn the_line_of_an_empty_array_may_be_left_out() {
    let spec = spec("N\na[N]\nK\nwhere\n0 <= N, a, K <= 5");
    for text in ["0\n\n3\n", "0\n3\n"] {
        assert_eq!(spec.read(text).unwrap().text(), "0\n\n3\n");
    }
}

#[test]
fn a_rule_holds_within_the_innermost_list() {
    let spec = spec("T\nrepeat T: a[2]\nwhere\n1 <= T, a <= 5\ndistinct a\nsum(a) <= 4");
    assert_eq!(
        ["2\n1 3\n3 1", "2\n1 3\n2 2", "2\n1 3\n2 3"].map(|text| spec.read(text).is_ok()),
        [true, false, false]
    );
}

#[test]
fn a_rule_skips_a_line_that_lacks_one_of_its_names_even_if_it_divides_by_zero() {
    let lines = "repeat 1: one of\n  \"a\" x\n  \"b\" x y\nwhere\n0 <= x, y <= 9";
    for rule in ["y <= 6/x", "6/x <= y", "6/x + y <= 20", "sum(6/x + y) <= 20"] {
        let spec = spec(&format!("{lines}\n{rule}"));
        assert_eq!(["a 0", "b 0 1"].map(|text| spec.read(text).is_ok()), [true, false], "{rule}");
    }
}

#[test]
fn a_pattern_that_backtracking_would_choke_on_is_quick() {
    let spec = spec("S\nwhere\nS in (a|aa)+b\nlen(S) <= 10^5");
    assert!(
        spec.read(&"a".repeat(50_000)).is_err() && spec.read(&("a".repeat(50_000) + "b")).is_ok()
    );
}
