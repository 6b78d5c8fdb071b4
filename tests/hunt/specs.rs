//! Input specs, through the commands.

use std::fs;

use crate::{
    sums::{GENERATOR, RIGHT, WRONG},
    support::{Fixture, can_build},
};

const SPEC: &str = "N\na[N]\nwhere\n  1 <= N <= 1000\n  1 <= a <= 30\n";
/// It also wants the first number to be even, which the spec does not say.
const EVEN_FIRST: &str = "#include <stdio.h>
int main(void) {
    int n, first;
    return scanf(\"%d %d\", &n, &first) == 2 && first % 2 == 0 ? 0 : (puts(\"it is odd\"), 1);
}";

/// The fixture of `sums`, whose folder has a spec in place of its generator and its sample.
fn fixture(files: &[(&str, &str)]) -> Option<Fixture> {
    let fixture = crate::sums::fixture(&[("input.spec", SPEC)]).filter(|_| can_build("a.c"))?;
    for file in ["generator.py", "sample.in", "sample.out"] {
        fs::remove_file(fixture.path("home/sum").join(file)).unwrap();
    }
    for (file, text) in files {
        fixture.write(&format!("sum/{file}"), text);
    }
    Some(fixture)
}

#[test]
fn a_spec_and_a_reference_are_enough_for_the_smallest_input() {
    let Some(fixture) = fixture(&[]) else { return };
    let line = "wrong.py --reference right.py --spec sum/input.spec --no-cache";
    let failure = fixture.hunt(&format!("{line} --json")).failure();
    assert_eq!((&failure["input"], &failure["shrunk"]), (&"2\n1 1\n".into(), &true.into()));

    let ran = fixture.hunt(line);
    ran.expect(1, &["an input from input.spec"]);
    fixture.shell(ran.stdout.lines().last().unwrap()).expect(1, &["On the given input"]);
}

#[test]
fn a_given_input_is_read_as_typed_and_shrunk_or_refused_by_the_spec() {
    let Some(fixture) = fixture(&[]) else { return };
    fixture.write("typed.txt", "\u{feff}5 \r\n\r\n7  30 9 30 2");
    let failure = fixture.hunt("sum wrong.py --input typed.txt --json").failure();
    assert_eq!(failure["input"], "2\n1 1\n");
    fixture.write("illegal.txt", "2\n1 31\n");
    fixture.hunt("sum wrong.py --input illegal.txt").expect(2, &["line 2", "1 <= a <= 30"]);
}

#[test]
fn a_generators_input_is_shrunk_by_the_spec_and_held_to_it() {
    let Some(fixture) = fixture(&[("generator.py", "print(6)\nprint(9, 4, 23, 8, 23, 5)")]) else {
        return;
    };
    let failure = fixture.hunt("sum wrong.py --json --no-cache").failure();
    assert_eq!(failure["generator"], "generator.py");
    assert_eq!(failure["input"], "2\n1 1\n");

    fixture.write("sum/generator.py", &GENERATOR.replace("1, 30", "31, 32"));
    fixture.hunt("sum right.py --cases 9").expect(2, &["printed an illegal input", "1 <= a <= 30"]);
}

#[test]
fn a_wrong_spec_stops_every_command() {
    let specs = [
        ("N\na[M]\nwhere\n 1 <= N, a <= 9\n", &["sum/input.spec: line 2", "^"][..]),
        (&SPEC.replace("1 <= a", "2 <= a"), &["refuses the sample sample.in", "2 <= a <= 30"]),
    ];
    let commands =
        ["hunt sum right.py", "check sum", "gen sum", "validate sum good.txt", "export sum out"];
    for (spec, words) in specs {
        let files = [("input.spec", spec), ("sample.in", "2\n1 2\n"), ("sample.out", "3\n")];
        let Some(fixture) = fixture(&files) else { return };
        fixture.write("good.txt", "1\n5\n");
        for command in commands {
            fixture.shell(&format!("gridproof {command}")).expect(2, words);
        }
    }
}

#[test]
fn a_spec_that_allows_no_input_names_its_rule() {
    let spec = "N\na[N]\nwhere\n 1 <= N, a <= 30\n N * N % 4 = 2\n";
    let Some(fixture) = fixture(&[("input.spec", spec)]) else { return };
    for command in ["hunt sum right.py", "check sum", "gen sum", "export sum out"] {
        fixture.shell(&format!("gridproof {command}")).expect(2, &["N * N % 4 = 2"]);
    }
}

#[test]
fn a_validator_beside_the_spec_filters_the_cases_and_the_steps() {
    let reference =
        "input()\na = [*map(int, input().split())]\nassert a[0] % 2 == 0\nprint(sum(a))";
    let Some(fixture) = fixture(&[("validator.c", EVEN_FIRST), ("correct.py", reference)]) else {
        return;
    };
    let input = fixture.hunt("sum wrong.py --json").failure()["input"].take();
    assert!(["2\n2 2\n", "3\n2 1 1\n"].contains(&input.as_str().unwrap()), "{input}");
    let report = fixture.hunt("sum right.py --cases 60 --json").expect(0, &[]).report();
    let [ran, left_out] = ["cases", "filtered"].map(|field| report[field].as_u64().unwrap());
    assert!(ran == 60 && left_out > 0, "{report}");

    fixture.write("sum/validator.c", &EVEN_FIRST.replace("%d %d", "%d,%d"));
    fixture.hunt("sum right.py").expect(2, &["passes the validator", "it is odd"]);
}

#[test]
fn gen_and_validate_need_only_the_spec() {
    let fixture = Fixture::new();
    fixture.write("sum.spec", SPEC);
    let print =
        |flags: &str| fixture.shell(&format!("gridproof gen sum.spec --seed 7 {flags}")).stdout;
    let parts = [print("--cases 30"), print("--index 30 --cases 10")];
    assert_eq!((print("--cases 40").lines().count(), print("--cases 40")), (80, parts.concat()));
    assert_ne!(parts[0], fixture.shell("gridproof gen sum.spec --cases 30").stdout);

    fixture.write("largest.txt", &print("--index 15"));
    fixture.write("short.txt", "3\n1 2\n");
    fixture.write("high.txt", "2\n1 31\n");
    fixture.shell("gridproof validate sum.spec largest.txt").expect(0, &["largest.txt: legal"]);
    let words = ["short.txt: line 2", "high.txt: line 2", "1 <= a <= 30", "refused 2 of 3"];
    fixture.shell("gridproof validate sum.spec short.txt largest.txt high.txt").expect(2, &words);
}

#[test]
fn gen_and_validate_go_by_the_validator_too() {
    let Some(fixture) = fixture(&[("validator.c", EVEN_FIRST)]) else { return };
    let ran = fixture.shell("gridproof gen sum --cases 20");
    let rows = ran.expect(0, &["left out as illegal"]).stdout.lines().skip(1).step_by(2);
    let firsts: Vec<u32> =
        rows.map(|row| row.split(' ').next().unwrap().parse().unwrap()).collect();
    assert!(!firsts.is_empty() && firsts.iter().all(|first| first % 2 == 0), "{firsts:?}");
    fixture.shell("printf '1\\n3\\n' | gridproof validate sum -").expect(2, &["it is odd"]);
}

#[test]
fn export_writes_inputs_that_the_reference_can_answer() {
    let Some(fixture) = fixture(&[("correct.py", BRUTE_FORCE)]) else { return };
    fixture
        .shell("gridproof export sum out --cases 60")
        .expect(0, &["too large for the reference"]);
    let inputs: Vec<_> =
        fixture.names_in("home/out").into_iter().filter(|it| it.ends_with(".in")).collect();
    assert_eq!(inputs.len(), 60);
    for name in inputs {
        let input = fixture.path("home/out").join(name);
        let text = fs::read_to_string(&input).unwrap();
        let sum: u32 = text.split_whitespace().skip(1).map(|it| it.parse::<u32>().unwrap()).sum();
        assert_eq!(fs::read_to_string(input.with_extension("out")).unwrap(), format!("{sum}\n"));
    }
}

/// Few inputs begin with two equal numbers above 15. An edit of one that does most likely does too.
const RARELY_YES: &str = "#include <stdio.h>
int main(void) {
    int n, a = 0, b = 0;
    puts(scanf(\"%d %d %d\", &n, &a, &b) == 3 && n > 4 && a == b && a > 15 ? \"yes\" : \"no\");
}";

#[test]
fn rare_answers_steer_the_cases_alike_on_any_number_of_threads() {
    let Some(fixture) = fixture(&[]) else { return };
    fs::remove_file(fixture.path("home/sum/correct.py")).unwrap();
    fixture.write("sum/correct.c", RARELY_YES);
    let [alone, many] = [1, 5].map(|jobs| {
        let line = format!("sum sum/correct.c --no-sanitizers --cases 1500 --jobs {jobs} --json");
        let mut report = fixture.hunt(&line).expect(0, &[]).report();
        report.as_object_mut().unwrap().retain(|field, _| !field.starts_with("slowest"));
        report
    });
    assert_eq!(alone, many);

    // `check` takes the spec's cases as they come.
    let unsteered =
        fixture.shell("gridproof check sum --cases 1500 --json").expect(0, &[]).report();
    let [steered, unsteered] = [alone, unsteered].map(|it| it["answers"]["yes"].as_u64().unwrap());
    assert!(steered > 2 * unsteered, "{steered} against {unsteered}");
}

/// It never ends on more than twenty numbers, and crashes far above that.
const BRUTE_FORCE: &str = "n = int(input())\nassert n < 500\nwhile n > 20: pass\n\
                           print(sum(map(int, input().split())))";

#[test]
fn answers_are_compared_where_the_reference_is_quick_and_the_program_is_run_above() {
    let Some(fixture) = fixture(&[("correct.py", BRUTE_FORCE), ("rejected.py", WRONG)]) else {
        return;
    };
    let crashes = RIGHT.replacen("input()", "assert int(input()) < 1000", 1);
    fixture.write("crashes.py", &crashes);
    let failure = fixture.hunt("sum crashes.py --cases 150 --json").failure();
    assert_eq!(failure["kind"], "crash");
    assert_eq!(failure["input"], format!("1000\n{}1\n", "1 ".repeat(999)));

    let words = ["the reference could not finish", "rejected.py is caught", "Passed"];
    fixture.shell("gridproof check sum --cases 80").expect(0, &words);
}

#[test]
fn a_large_input_that_is_too_slow_shrinks_to_near_the_size_at_which_it_gets_so() {
    let spec = "N\na[N]\nwhere\n 1 <= N <= 10^5\n 1 <= a <= 10^9\n";
    let Some(fixture) = fixture(&[("input.spec", spec)]) else { return };
    let slow = "#include <stdio.h>
#include <time.h>
int main(void) {
    long long n, a, sum = 0;
    for (scanf(\"%lld\", &n); scanf(\"%lld\", &a) == 1;) sum += a;
    while (n >= 3000 || (n >= 100 && clock() < 0.33 * CLOCKS_PER_SEC)) {}
    printf(\"%lld\\n\", sum);
}";
    fixture.write("slow.c", slow);
    fixture.write("large.txt", &format!("9000\n{}\n", ["987654321"; 9000].join(" ")));
    let failure = fixture.hunt("sum slow.c --input large.txt --time-limit 600ms --json").failure();
    let n: u32 = failure["input"].as_str().unwrap().lines().next().unwrap().parse().unwrap();
    assert_eq!((&failure["kind"], &failure["shrunk"]), (&"time-limit".into(), &false.into()));
    assert!((3000..6000).contains(&n), "{n}");
}
