//! Rules that are added on top of a spec, and the `# TODO` lines for what a spec leaves out.

use gridproof_spec::Spec;

const ARRAY: &str = "N\na[N]\nwhere\n  1 <= N <= 1000\n  1 <= a <= 10^9\n";

#[test]
fn added_rules_hold_in_every_case() {
    let spec = Spec::parse(ARRAY).unwrap().narrowed("N <= 8, a <= 5").unwrap();
    for index in 0..100 {
        let case = spec.generate(1, index).unwrap();
        let numbers: Vec<u64> = case.text().split_whitespace().flat_map(str::parse).collect();
        assert!(numbers[0] <= 8 && numbers[1..].iter().all(|&a| a <= 5), "{case}");
    }
    let refusal = spec.read("1\n6\n").unwrap_err();
    assert!(refusal.cause().ends_with("(added to the spec)"), "{refusal}");
}

#[test]
fn a_spec_with_no_rules_can_be_narrowed() {
    let spec = Spec::parse("grid G 1 x 2 of 0..9").unwrap().narrowed("G = 3").unwrap();
    assert_eq!(spec.generate(1, 5).unwrap().text(), "3 3\n");
}

#[test]
fn a_second_pattern_leaves_fewer_characters() {
    let spec = Spec::parse("N\nS\nwhere\n1 <= N <= 99\nS in [a-z]{N}").unwrap();
    let spec = spec.narrowed("S in [ab]+, N = 3").unwrap();
    assert_eq!(
        ["3\naba", "3\nabc", "3\nab"].map(|text| spec.read(text).is_ok()),
        [true, false, false]
    );
    assert!((0..20).all(|index| spec.generate(1, index).is_ok()));
}

#[test]
fn a_mistake_is_shown_in_the_added_text() {
    let error = Spec::parse(ARRAY).unwrap().narrowed("N <= 8, b <= 5").unwrap_err();
    assert_eq!((error.line(), error.column()), (1, 9));
    assert!(error.to_string().contains(" 1 | N <= 8, b <= 5"), "{error}");
}

#[test]
fn an_added_rule_that_no_input_meets_is_shown_in_the_added_text() {
    let spec = Spec::parse(ARRAY).unwrap().narrowed("a*a = 2*N*N").unwrap();
    let error = spec.generate(1, 3).unwrap_err();
    assert!(error.to_string().contains(" 1 | a*a = 2*N*N"), "{error}");
}

#[test]
fn todo_lines_are_listed() {
    let text =
        format!("# TODO: No two are equal.\n{ARRAY}  # a remark\n  # TODO The sum is odd.\n");
    assert_eq!(Spec::parse(&text).unwrap().todos(), ["No two are equal.", "The sum is odd."]);
}
