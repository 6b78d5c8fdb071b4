//! `hunt` against a problem of the user's own.

use std::fs;

use crate::sums::{GENERATOR, RIGHT, VALIDATOR, WRONG, fixture};

#[test]
fn a_failure_is_shrunk_replayed_and_tried_first_until_it_is_fixed() {
    let Some(fixture) = fixture(&[("validator.py", VALIDATOR)]) else { return };
    let ran = fixture.hunt("sum wrong.py --out found.txt");
    ran.expect(1, &["line 1, token 1: expected", "`generator.py ", "and shrunk from"]);
    let found = fs::read_to_string(fixture.path("home/found.txt")).unwrap();
    let numbers: Vec<_> = found.split_whitespace().collect();
    assert!(matches!(numbers[..], ["2", a, b] if a == b), "{found}");

    let replay = ran.stdout.lines().last().unwrap();
    fixture.shell(replay).expect(1, &["On the given input"]);
    let again = fixture.hunt("sum wrong.py --json");
    assert_eq!(again.failure()["origin"], "an input that broke it before");
    assert_eq!(
        (&again.report()["puzzle"], &again.report()["arbiter"]),
        (&"sum".into(), &"correct.py".into())
    );

    fixture.write("wrong.py", RIGHT);
    fixture.shell(replay).expect(0, &["Right on this input"]);
    fixture.hunt("sum wrong.py --cases 5 --strict").expect(0, &["1 input that broke it before"]);
    assert!(fixture.names_in("tmp").is_empty());
}

#[test]
fn with_flags_alone_and_no_validator_the_smallest_seed_is_shown_unedited() {
    let Some(fixture) = fixture(&[]) else { return };
    let parts = "--reference right.py --gen sum/generator.py --no-cache";
    let ran = fixture.hunt(&format!("wrong.py {parts} --out found.txt"));
    ran.expect(1, &["--validator FILE) would make it smaller"]);
    let found = fs::read_to_string(fixture.path("home/found.txt")).unwrap();
    assert!(["4", "5", "6", "7", "8", "9"].contains(&found.lines().next().unwrap()), "{found}");

    fixture.shell(ran.stdout.lines().last().unwrap()).expect(1, &["On the given input"]);
    fixture.hunt(&format!("{parts} --cases 3 -- python3 right.py")).expect(0, &["3 cases"]);
}

#[test]
fn a_seed_names_its_cases_and_the_generators_take_turns() {
    let echo = |sign| format!("import sys\nprint(1)\nprint('{sign}' + sys.argv[1])\n");
    let plus = echo("");
    let minus = echo("-");
    let large = "print(1)\nprint(0)\n";
    let files = [("generator.py", &*plus), ("generator_b.py", &minus), ("singlegen.py", large)];
    let Some(fixture) = fixture(&files) else { return };
    let report = fixture.hunt("sum right.py --json --seed 1001 --cases 3").expect(0, &[]).report();
    let answers =
        |counts: &serde_json::Value| Vec::from_iter(counts.as_object().unwrap().keys().cloned());
    let printed = fixture.shell("gridproof gen sum --seed 1001 --cases 3").stdout;
    let mut numbers = Vec::from_iter(printed.lines().skip(1).step_by(2));
    assert_eq!(numbers[1], format!("-{}", numbers[0]));
    numbers.sort_unstable();
    assert_eq!(answers(&report["answers"]), numbers);
    assert_eq!(answers(&report["stored"]["answers"]), ["0", "3"]);
}

#[test]
fn a_broken_problem_is_neither_a_finding_nor_a_pass() {
    let illegal = GENERATOR.replace("randint(1, 30)", "randint(40, 41)");
    let crashes = format!("{RIGHT}assert False\n")
        .replace("input()\n", "n = int(input())\n")
        .replace("False", "n == 2");
    let flaky = "import os\nn = input()\nprint(3 if n == '2' else os.getpid())\n";
    type Files<'a> = &'a [(&'a str, &'a str)];
    let cases: [(Files, i32, &str); 9] = [
        (&[("correct.py", "print(4)")], 2, "disagrees with the sample's answer sum/sample.out"),
        (&[("correct.py", &crashes)], 2, "That was on `generator.py "),
        (&[("generator.py", "print(1 / 0)")], 2, "ZeroDivisionError"),
        (&[("generator.py", &illegal), ("validator.py", VALIDATOR)], 2, "printed an illegal input"),
        (&[("checker.py", "raise SystemExit(7)")], 2, "exit code 7"),
        (&[("checker.py", "raise SystemExit(1)")], 2, "refuses the right answer itself"),
        (&[("correct.py", flaky), ("validator.py", VALIDATOR)], 2, "two answers to one input"),
        (&[("validator.py", "def")], 3, "the validator cannot be built"),
        (&[("metadata.yaml", "isSpecialJudge: true")], 2, "special judge with no checker"),
    ];
    for (files, code, words) in cases {
        let Some(fixture) = fixture(files) else { return };
        let ran = fixture.hunt("sum wrong.py --cases 30");
        assert_eq!(ran.expect(code, &[words]).stdout, "");
    }
}

#[test]
fn a_validator_and_a_checker_are_built_only_when_they_are_needed() {
    let Some(fixture) = fixture(&[("validator.py", "def"), ("checker.py", "def")]) else { return };
    fixture.hunt("sum right.py --cases 3").expect(0, &["Nothing found"]);
}

#[test]
fn a_generator_that_ignores_its_seed_is_warned_of() {
    let unseeded = "import os\nprint(1)\nprint(os.getpid())\n";
    let files = [("generator.py", "print(1)\nprint(5)\n"), ("generator_b.py", unseeded)];
    let Some(fixture) = fixture(&files) else { return };
    let words = ["generator.py ignores its seed", "generator_b.py ignores its seed"];
    fixture.hunt("sum right.py --cases 2").expect(0, &words);
}

#[test]
fn what_the_reference_cannot_finish_is_no_pass_and_is_still_timed() {
    let greedy = format!("n = int(input())\nif n > 2: bytearray(1 << 42)\n{}", &RIGHT[8..]);
    let Some(fixture) = fixture(&[("correct.py", &greedy)]) else { return };
    fixture.hunt("sum wrong.py --cases 3").expect(2, &["nothing was compared"]);
    fixture.write("slow.py", "n = int(input())\nwhile n > 2: pass\nprint(3)\n");
    fixture.hunt("sum slow.py --cases 1 --time-limit 300ms").expect(1, &["Time limit exceeded"]);
}

#[test]
fn programs_that_write_to_a_file_do_not_agree_on_nothing() {
    let Some(fixture) = fixture(&[]) else { return };
    let to_file = |text| format!("import sys\nsys.stdout = open('output.txt', 'w')\n{text}");
    fixture.write("a.py", &to_file(WRONG));
    fixture.write("sum/correct.py", &to_file(RIGHT));
    let parts = "--reference sum/correct.py --gen sum/generator.py --cases 3";
    fixture.hunt(&format!("a.py {parts}")).expect(2, &["printed nothing on any input"]);
    fixture.hunt("right.py --reference a.py --input sum/sample.in").expect(1, &["standard output"]);
    fixture.write("sum/sample.out", "");
    fixture.hunt("sum a.py --cases 3").expect(0, &[]);
    fixture
        .shell("rm sum/sample.out; gridproof check sum --cases 3")
        .expect(2, &["printed nothing"]);
}

#[test]
fn a_pass_that_rests_on_little_says_so() {
    let Some(fixture) = fixture(&[]) else { return };
    fixture.hunt("sum ./sum/correct.py --cases 1").expect(0, &["is the reference itself"]);
    fixture.write("yes.py", "print('YES')");
    let ran = fixture.hunt("--reference yes.py --gen sum/generator.py --cases 2 -- echo YES");
    ran.expect(0, &["answers     `YES`\n"]);
    fixture.shell("rm sum/generator.py").expect(0, &[]);
    fixture.hunt("sum wrong.py --cases 1000").expect(0, &["only the fixed cases ran"]);
    fixture.shell("gridproof check sum").expect(0, &["only the fixed cases ran"]);
}

#[test]
fn a_long_output_is_compared_to_its_end() {
    let long = |middle| format!("print('7\\n' * 99999 + '{middle}\\n' + '7\\n' * 99999)\n");
    let Some(fixture) = fixture(&[]) else { return };
    fixture.write("right.py", &long("YES"));
    fixture.write("wrong.py", &long("Yes"));
    let ran = fixture.shell("echo 1 | gridproof hunt wrong.py --reference right.py --input -");
    ran.expect(1, &["line 100000, token 1: expected `YES`, got `Yes`", "letter case"]);
    assert!(ran.stdout.lines().count() < 60);
}

#[test]
fn a_tolerance_or_a_checker_lets_another_output_pass() {
    let checker = "import sys
got, right = (float(open(name).read()) for name in sys.argv[2:4])
sys.exit(None if abs(got - right) < 0.5 else 'too far off')
";
    let Some(fixture) =
        fixture(&[("sample.out", "3.0\n"), ("correct.py", &RIGHT.replace("int,", "float,"))])
    else {
        return;
    };
    fixture.write("near.py", &RIGHT.replace("print(", "print(1e-8 + "));
    fixture.write("checker.py", checker);
    fixture.write("twice", "2\n5 5\n");
    fixture.hunt("sum near.py --input twice").expect(1, &["--tolerance 1e-6"]);
    fixture.hunt("sum near.py --cases 2 --tolerance 1e-6").expect(0, &[]);
    fixture.hunt("sum near.py --cases 2 --checker checker.py").expect(0, &[]);
    fixture.hunt("sum wrong.py --input twice --checker checker.py").expect(1, &["too far off"]);
}

#[test]
fn an_input_as_people_save_it_is_taken_and_an_illegal_one_is_refused() {
    let saved = [("sample.in", "\u{feff}2 \r\n4 4 \r\n\r\n"), ("sample.out", "\u{feff}8\r\n")];
    let Some(fixture) = fixture(&[saved[0], saved[1], ("validator.py", VALIDATOR)]) else { return };
    assert_eq!(fixture.hunt("sum wrong.py --json").failure()["origin"], "sample.in");
    fixture.hunt("sum right.py --board sum/sample.in").expect(0, &["Right on this input: 8"]);
    fixture.write("large", "1\n31");
    fixture.hunt("sum right.py --input large").expect(2, &["is illegal", "out of range"]);
}

#[test]
fn a_mended_generator_leaves_no_input_behind_in_the_cache() {
    let Some(fixture) = fixture(&[("generator.py", "print(2)\nprint(1, 1)\n")]) else { return };
    fixture.hunt("sum wrong.py --cases 1").expect(1, &[]);
    fixture.write("sum/generator.py", "print(2)\nprint(1, 2)\n");
    fixture.hunt("sum wrong.py --cases 1").expect(0, &[]);
}

#[test]
fn arguments_that_name_no_problem_say_what_would() {
    let Some(fixture) = fixture(&[]) else { return };
    for (line, words) in [
        ("2206 right.py", "--reference brute.py --gen gen.py"),
        ("sum right.py --where N<3", "no spec for --where"),
        ("right.py --reference right.py", "this folder has no inputs. Add input.spec"),
        ("missing.py --reference right.py --samples sum", "missing.py"),
        ("sum", "a program is required"),
        ("coins right.py --reference right.py", "coins is built in"),
        ("sum right.py --size 3x3", "--size is for the built-in puzzles"),
    ] {
        fixture.hunt(line).expect(2, &[words]);
    }
    fixture.write("a.spec", "");
    fixture
        .hunt("right.py --reference right.py --gen a.spec")
        .expect(2, &["Give a spec with --spec"]);
}

#[test]
fn a_slow_program_shrinks_to_an_input_that_is_still_too_slow() {
    let Some(fixture) = fixture(&[("validator.py", VALIDATOR)]) else { return };
    let slow = "import time
n, start = int(input()), time.process_time()
while n >= 8 or n >= 4 and time.process_time() < start + 0.35:
    pass
print(sum(map(int, input().split())))
";
    fixture.write("slow.py", slow);
    fixture.write("large.txt", &format!("16\n{}\n", ["1"; 16].join(" ")));
    let failure = fixture.hunt("sum slow.py --input large.txt --time-limit 1s --json").failure();
    assert_eq!(failure["kind"], "time-limit");
    assert_eq!(failure["input"], "8\n1 1 1 1 1 1 1 1\n");
}

#[test]
fn a_generator_that_writes_to_a_file_does_not_pass_on_empty_inputs() {
    let to_file = format!("import sys\nsys.stdout = open('input.txt', 'w')\n{GENERATOR}");
    let lenient = "import sys\nprint(sum(map(int, sys.stdin.read().split()[1:])))\n";
    let Some(fixture) = fixture(&[("generator.py", &to_file), ("correct.py", lenient)]) else {
        return;
    };
    for command in ["hunt sum sum/correct.py", "check sum", "export sum out"] {
        fixture.shell(&format!("gridproof {command} --cases 2")).expect(2, &["printed nothing"]);
    }
}

#[test]
fn a_parts_data_file_is_not_replaced_by_the_input_in_silence() {
    let Some(fixture) = fixture(&[("numbers.txt", "4 4\n")]) else { return };
    let generator = |file: &str| {
        let text = format!("a = open('{file}').read().split()\nprint(len(a))\nprint(*a)\n");
        fixture.write("sum/generator.py", &text);
    };
    generator("numbers.txt");
    fixture.hunt("sum wrong.py --cases 1").expect(2, &["FileNotFoundError"]);
    generator(fixture.path("home/sum/numbers.txt").to_str().unwrap());
    fixture.hunt("sum wrong.py --cases 1").expect(1, &["expected `8`, got `4`"]);
}

#[test]
fn a_reference_that_errs_a_few_times_in_a_row_does_not_blame_the_program() {
    let Some(fixture) = fixture(&[]) else { return };
    let log = fixture.path("home/runs");
    let flaky = format!("log = open({log:?}, 'a')\nprint(3 + (log.tell() < 4))\nlog.write('.')\n");
    fixture.write("flaky.py", &flaky);
    let ran = fixture.hunt("right.py --reference flaky.py --input sum/sample.in");
    ran.expect(2, &["two answers to one input"]);
}

#[test]
fn an_answer_over_our_own_limit_is_not_the_programs_fault() {
    let Some(fixture) = fixture(&[]) else { return };
    fixture.write("long.py", "print('7' * (81 << 20))\n");
    let ran = fixture.hunt("long.py --reference long.py --input sum/sample.in");
    ran.expect(2, &["the reference long.py printed more than 80 MiB"]);
}
