//! The program still gets the inputs on which the reference is slow or crashes, and a hunt that
//! passes says which inputs it compared.

use serde_json::{Value, json};

use crate::support::{Fixture, can_build};

const LIST: &str = "N\na[N]\nwhere\n  1 <= N <= 20000\n  1 <= a <= 1000\n";
/// The sum of a list in C, with `EACH` done for its `i`th number `x`.
const SUM: &str = "#include <stdio.h>
#include <stdlib.h>
int kept[20000];
int main(void) {
    int n, x;
    long long sum = 0;
    if (scanf(\"%d\", &n) != 1) return 1;
    for (int i = 0; i < n && scanf(\"%d\", &x) == 1; i++) { EACH }
    printf(\"%lld\\n\", sum);
}";

fn sum_with(each: &str) -> String {
    SUM.replace("EACH", each)
}

/// A folder with these files, in which `hunt` needs no flags.
fn fixture(files: &[(&str, &str)]) -> Option<Fixture> {
    let fixture = (can_build("a.c") && can_build("a.py")).then(Fixture::new)?;
    files.iter().for_each(|(name, text)| fixture.write(name, text));
    Some(fixture)
}

fn reach(report: &Value, name: &str) -> Value {
    report["reach"].as_array().unwrap().iter().find(|it| it["name"] == name).unwrap().clone()
}

fn most(range: &Value) -> u64 {
    range[1].as_str().unwrap().parse().unwrap()
}

#[test]
fn a_number_that_makes_the_reference_slow_holds_back_no_other() {
    let spec = "K a\nwhere\n  1 <= K, a <= 10^18\n";
    let brute = "k, a = map(int, input().split())\nprint(sum(a for _ in range(k)))";
    let narrow = "k, a = map(int, input().split())\nprint(k * (a & 0xFFFFFFFFFFFF))";
    let files = [("input.spec", spec), ("brute.py", brute), ("a.py", narrow)];
    let Some(fixture) = fixture(&files) else { return };
    let failure = fixture.hunt("a.py --time 100s --json").failure();
    assert_eq!(failure["input"], format!("1 {}\n", 1_u64 << 48));
}

#[test]
fn a_shape_that_makes_the_reference_slow_holds_back_no_size() {
    let brute = sum_with("sum += x; if (x == 1000) for (volatile int j = 0; j < 100 * i; j++) {}");
    let short = sum_with("if (i < 2 * 2 * 2 * 5 * 5 * 5 * 5) sum += x;");
    let files = [("input.spec", LIST), ("brute.c", &brute), ("a.c", &short)];
    let Some(fixture) = fixture(&files) else { return };
    let failure = fixture.hunt("a.c --time 100s --no-sanitizers --json").failure();
    assert_eq!(failure["kind"], "wrong");
}

#[test]
fn a_reference_that_is_slow_in_one_number_still_gets_inputs_with_many_values() {
    let spec =
        "L N\nl[N]\nwhere\n  1 <= L <= 10^12\n  7 <= N <= 1000\n  1 <= l <= L\n  sum(l) = L\n";
    let brute = "input()\nprint(max(sum(1 for _ in range(int(l))) for l in input().split()))";
    let files =
        [("input.spec", spec), ("brute.py", brute), ("a.py", "input()\nprint(input().split()[0])")];
    let Some(fixture) = fixture(&files) else { return };
    assert_eq!(fixture.hunt("a.py --time 100s --json").failure()["kind"], "wrong");
}

#[test]
fn an_input_past_the_references_recursion_limit_is_only_run_and_the_pass_says_so() {
    let brute = "def f(n):\n    return n and n + f(n - 1)\nprint(f(int(input())))";
    let right = "n = int(input())\nprint(n * (n + 1) // 2)";
    let spec = "N\nwhere\n  1 <= N <= 100000\n";
    let Some(fixture) = fixture(&[("input.spec", spec), ("brute.py", brute), ("a.py", right)])
    else {
        return;
    };
    let report = fixture.hunt("a.py --cases 100 --strict --json").expect(0, &[]).report();
    let n = reach(&report, "N");
    assert_eq!(n["allowed"], json!(["1", "100000"]));
    assert!(most(&n["compared"]) < 1000 && most(&n["only_run"]) == 100_000, "{n}");
    let words = ["Nothing found: 100 cases", "allowed        compared", "N   1 to 100,000   1 to "];
    fixture.hunt("a.py --cases 100").expect(0, &words);
}

#[test]
fn a_reference_that_is_as_slow_as_the_program_is_compared_at_the_limits() {
    let slow = |answer| {
        format!(
            "import time\nn = int(input())\nend = time.process_time() + (n == 1000) * 0.5\n\
             while time.process_time() < end: pass\nprint({answer})"
        )
    };
    let spec = "N\nwhere\n  1 <= N <= 1000\n";
    let files = [("input.spec", spec), ("brute.py", &slow("n")), ("a.py", &slow("min(n, 999)"))];
    let Some(fixture) = fixture(&files) else { return };
    assert_eq!(fixture.hunt("a.py --cases 40 --json").failure()["input"], "1000\n");

    fixture.shell("mv brute.py correct.py && mv a.py rejected.py").expect(0, &[]);
    fixture
        .shell("gridproof check . --cases 40")
        .expect(0, &["rejected.py is caught: wrong answer"]);
}

#[test]
fn a_sample_is_edited_since_no_random_input_may_have_its_answer() {
    let spec = "key x\nwhere\n  1 <= key <= 10^18\n  1 <= x <= 9\n";
    let answer =
        |x| format!("key, x = input().split()\nprint(int(key) % 1000003 == 777 * 1001 and {x})");
    let files = [("input.spec", spec), ("brute.py", &answer("x")), ("a.py", &answer("5"))];
    let Some(fixture) = fixture(&files) else { return };
    fixture.hunt("a.py --cases 400").expect(0, &["Nothing found"]);
    fixture.write("1.in", &format!("{} 5\n", 1_000_003_u64 * 123_456_789 + 777_777));
    let failure = fixture.hunt("a.py --cases 400 --json").failure();
    assert_eq!(failure["generator"], "edit");
}

#[test]
fn a_reference_with_undefined_behaviour_blames_no_program() {
    let right = sum_with("sum += x;");
    let wraps = sum_with("sum += (1 << i) >> i ? x : 0; if (i > 31) sum++;");
    let files = [("input.spec", LIST), ("brute.c", &wraps), ("a.c", &right)];
    let Some(fixture) = fixture(&files) else { return };
    let words = ["Nothing found", "brute.c had undefined behaviour", "too large for it"];
    fixture.hunt("a.c --cases 120").expect(0, &words);

    fixture.write("brute.c", &sum_with("sum += x + kept[i - 1] + 1;"));
    fixture.hunt("a.c --cases 120").expect(2, &["brute.c has undefined behaviour", "index -1"]);
}

#[test]
fn a_reference_may_crash_on_large_inputs_alone() {
    let sum = "n = int(input())\nassert CONDITION\nprint(sum(map(int, input().split())))";
    let brute = |condition| sum.replace("CONDITION", condition);
    let files = [("input.spec", LIST), ("brute.py", &brute("n <= 20")), ("a.py", &brute("True"))];
    let Some(fixture) = fixture(&files) else { return };
    fixture.hunt("a.py --cases 120").expect(0, &["taken to be too large", "AssertionError"]);
    fixture.write("brute.py", &brute("n != 3"));
    fixture.hunt("a.py --cases 120").expect(2, &["the reference", "AssertionError"]);
}

#[test]
fn the_limits_meet_the_sanitizers_with_no_reference() {
    let one_short = sum_with("kept[i + 1] = x; sum += x;");
    let Some(fixture) = fixture(&[("input.spec", LIST), ("a.c", &one_short)]) else { return };
    let failure = fixture.hunt("a.c --cases 150 --json").failure();
    assert_eq!(failure["kind"], "sanitizer");
    assert!(failure["input"].as_str().unwrap().starts_with("20000\n"));
}

#[test]
fn check_sends_the_limits_to_a_program_beside_a_slow_reference() {
    let slow = sum_with("sum += x; while (n > 50) kept[0] = rand();");
    let frail = sum_with("sum += x; if (n > 10000) abort();");
    let files = [("input.spec", LIST), ("correct.c", &slow), ("correct_fast.c", &frail)];
    let Some(fixture) = fixture(&files) else { return };
    let ran = fixture.shell("gridproof check . --cases 120 --no-sanitizers");
    ran.expect(1, &["correct_fast.c disagrees", "SIGABRT"]);
}

#[test]
fn a_reference_that_answers_no_generated_input_is_no_pass_and_few_answers_are_no_strict_one() {
    let brute = "n = int(input())\nif n > LIMIT: bytearray(1 << 42)\nprint(n)";
    let generator = "import sys\nprint(int(sys.argv[1]) % 1000 + 2)";
    let files = [("gen.py", generator), ("a.py", "print(input())"), ("1.in", "1"), ("1.out", "1")];
    let Some(fixture) = fixture(&files) else { return };
    fixture.write("brute.py", &brute.replace("LIMIT", "1"));
    fixture.hunt("a.py --cases 10").expect(2, &["every generated input, 10 in all, was too large"]);

    fixture.write("brute.py", &brute.replace("LIMIT", "150"));
    fixture.hunt("a.py --cases 40").expect(0, &["Too little was compared", "bytes"]);
    fixture.hunt("a.py --cases 40 --strict").expect(2, &["compared too few inputs"]);
}

#[test]
fn no_input_runs_twice_and_the_search_ends_when_none_is_new() {
    let spec = "N\nwhere\n  1 <= N <= 7\n";
    let Some(fixture) = fixture(&[("input.spec", spec), ("brute.py", "print(input())")]) else {
        return;
    };
    let ran =
        fixture.hunt("--reference brute.py --spec input.spec --time 100s --strict -- tee -a log");
    ran.expect(0, &["Nothing found: 7 cases", "no new input turned up"]);
    assert_eq!(fixture.shell("sort log").stdout, "1\n2\n3\n4\n5\n6\n7\n");
}

#[test]
fn a_generator_that_repeats_itself_is_counted_once() {
    let echo = "print(input())";
    let Some(fixture) = fixture(&[("gen.py", "print(5)"), ("brute.py", echo), ("a.py", echo)])
    else {
        return;
    };
    let words = ["only 1 different generated input: 1 case", "gen.py ignores its seed"];
    fixture.hunt("a.py --time 100s").expect(0, &words);
}

#[test]
fn a_failed_sample_is_the_finding_whatever_the_reference_does() {
    let spec = "N\nwhere\n  1 <= N <= 9\n";
    let files = [("input.spec", spec), ("correct.py", "1 / 0"), ("a.py", "print(0)")];
    let Some(fixture) = fixture(&[files[0], files[1], files[2], ("s.in", "2"), ("s.out", "2")])
    else {
        return;
    };
    fixture.hunt("a.py").expect(1, &["Found on case 1, s.in"]);
}

#[test]
fn each_file_of_a_contest_adds_a_test_and_the_pass_names_the_next() {
    let largest = |of: &str| format!("input()\na = [*map(int, input().split())]\nprint(max({of}))");
    let files = [("1.in", "3\n1 5 2\n"), ("1.out", "5\n")];
    let Some(fixture) = fixture(&files) else { return };
    fixture.write("crashes.py", &largest("a[1], *a"));
    fixture.write("wrong.py", &largest("0, *a"));
    fixture.hunt("crashes.py").expect(0, &["The fixed cases pass", "add input.spec"]);

    fixture.write("input.spec", "N\na[N]\nwhere\n  1 <= N <= 100\n  -9 <= a <= 9\n");
    fixture.hunt("crashes.py").expect(1, &["IndexError"]);
    fixture.hunt("wrong.py --cases 30").expect(0, &["answers went unchecked", "brute.EXT"]);
    fixture.hunt("wrong.py --cases 30 --strict").expect(2, &["compared nothing"]);

    let checker = "import sys\nwords = [open(name).read().split() for name in sys.argv[1:3]]\n\
                   sys.exit(words[1] != [str(max(map(int, words[0][1:])))])";
    fixture.write("checker.py", checker);
    fixture.hunt("wrong.py --no-cache").expect(1, &["\n    1\n    -1\n", "ANSWER file was empty"]);

    fixture.shell("rm checker.py").expect(0, &[]);
    fixture.write("brute.py", &largest("a"));
    assert_eq!(fixture.hunt("wrong.py --json").failure()["input"], "1\n-1\n");
    fixture.hunt("wrong.py --cases 30 --where a>=0").expect(0, &["Nothing found", "0 to 9"]);
}

#[test]
fn shrinking_tries_small_values_first_and_counts_its_runs() {
    let spec = "n\nwhere\n  1 <= n <= 10^9\n";
    let odd_only = "n = int(input())\nprint(n if n % 2 or n < 3 else 0)";
    let files = [("input.spec", spec), ("brute.py", "print(input())"), ("a.py", odd_only)];
    let Some(fixture) = fixture(&files) else { return };
    fixture.write("large", "61799202\n");
    fixture.hunt("a.py --input large").expect(1, &["\n    4\n", "Shrinking took"]);
}

#[test]
fn a_validator_that_dies_on_large_inputs_does_not_hide_them() {
    let sum = "input()\nprint(sum(map(int, input().split())))";
    let validator = "def f(n):\n    return n and f(n - 1)\nf(int(input()))";
    let files =
        [("input.spec", LIST), ("brute.py", sum), ("a.py", sum), ("validator.py", validator)];
    let Some(fixture) = fixture(&files) else { return };
    fixture.hunt("a.py --cases 150").expect(2, &["the validator", "RecursionError"]);
}

#[test]
fn a_map_turns_the_specs_input_into_the_real_one_and_shrinking_stays_legal() {
    let spec = "root\nwhere\n  1 <= root <= 1000\n";
    let files = [
        ("input.spec", spec),
        ("map.py", "print(int(input()) ** 2)"),
        ("brute.py", "import math\nprint(math.isqrt(int(input())))"),
        ("a.py", "print(min(int(int(input()) ** 0.5), 11))"),
        ("1.in", "10000000000\n"),
    ];
    let Some(fixture) = fixture(&files[..4]) else { return };
    let ran = fixture.hunt("a.py");
    ran.expect(1, &["\n    144\n"]);
    fixture.shell(ran.stdout.lines().last().unwrap()).expect(1, &["On the given input"]);
    fixture.write(files[4].0, files[4].1);
    // A sample did not come through the map, so the spec cannot shrink it. The hunt looks for a
    // shorter failing input among the generated ones.
    let failure = fixture.hunt("a.py --no-cache --json").failure();
    let square: u64 = failure["input"].as_str().unwrap().trim().parse().unwrap();
    assert!(failure["found_on"] == "1.in" && square.isqrt().pow(2) == square, "{failure}");
}

#[test]
fn a_finding_quotes_what_the_spec_does_not_say_yet() {
    let spec = "# TODO N is prime.\nN\nwhere\n  1 <= N <= 9\n";
    let files = [("input.spec", spec), ("brute.py", "print(input())"), ("a.py", "print(0)")];
    let Some(fixture) = fixture(&files) else { return };
    fixture.hunt("a.py").expect(1, &["may break", "N is prime."]);
}

#[test]
fn a_cached_input_that_its_generator_no_longer_prints_is_dropped() {
    let generator = "import sys, limits\nprint(int(sys.argv[1]) % limits.HIGH)";
    let small_only = "n = int(input())\nprint(n if n < 50 else 0)";
    let files = [("gen.py", generator), ("brute.py", "print(input())"), ("a.py", small_only)];
    let Some(fixture) = fixture(&files) else { return };
    fixture.write("limits.py", "HIGH = 1000");
    fixture.hunt("a.py --cases 30").expect(1, &[]);
    fixture.hunt("a.py --cases 30").expect(1, &["an input that broke it before"]);
    fixture.write("limits.py", "HIGH = 50");
    fixture.hunt("a.py --cases 30").expect(0, &[]);

    // Nothing says that a given input is legal, so it is not kept. Nor is its command offered again.
    let ran = fixture.shell("echo 77 | gridproof hunt a.py --input -");
    assert!(!ran.expect(1, &[]).stdout.contains("--input"), "{ran:?}");
    fixture.hunt("a.py --cases 30").expect(0, &[]);
    fixture.hunt("a.py --input gen.py --time 5s").expect(2, &["'--input <FILE>' cannot be used"]);
}

#[test]
fn a_reference_that_is_seeded_with_the_clock_blames_no_program() {
    let flaky = "#include <stdio.h>\n#include <stdlib.h>\n#include <time.h>\n\
                 int main(void) { srand(time(0)); printf(\"%d\\n\", rand()); }";
    let files = [("input.spec", LIST), ("brute.c", flaky), ("a.py", "print(-1)")];
    let Some(fixture) = fixture(&files) else { return };
    fixture.hunt("a.py --no-sanitizers").expect(2, &["two answers to one input"]);
}

#[test]
#[ignore = "makes inputs of 80 MB"]
fn an_input_of_over_64_mib_is_hunted() {
    let spec = "N\na[N]\nwhere\n  N = 4000000\n  10^18 <= a <= 2 * 10^18\n";
    let Some(fixture) = fixture(&[("input.spec", spec), ("brute.py", "print(input())")]) else {
        return;
    };
    fixture.write("a.py", "print(input())");
    fixture.hunt("a.py --cases 1").expect(0, &["Nothing found"]);
}
