//! A verdict on a problem of the user's own is the one that its judge would give.

use crate::{
    sums::{RIGHT, fixture},
    support::Fixture,
};

/// A fixture in which `brute.py` prints `answer` for every input, and the file `one` holds an
/// input.
fn answering(answer: &str) -> Option<Fixture> {
    let fixture = Fixture::with("brute.py", &printing(answer))?;
    fixture.write("one", "1\n");
    Some(fixture)
}

fn printing(text: &str) -> String {
    format!("print({text:?})\n")
}

/// Hunts in a program that prints `output`, on the one input.
#[track_caller]
fn judge(fixture: &Fixture, output: &str, flags: &str, code: i32, words: &[&str]) {
    fixture.write("mine.py", &printing(output));
    let line = format!("mine.py --reference brute.py --input one --no-cache {flags}");
    fixture.hunt(line.trim()).expect(code, words);
}

#[test]
fn a_finding_names_the_option_that_would_have_passed_it() {
    for (answer, output, option) in [
        ("  *\n **", "*\n**", "--compare tokens"),
        ("Yes", "YES", "--ignore-case"),
        ("0.5", "0.50000001", "--tolerance 1e-6"),
        ("1 2\n3 4", "3 4\n1 2", "--any-order"),
        ("1 2\n3 4", "4 3\n1 2", "--any-order=deep"),
    ] {
        let Some(fixture) = answering(answer) else { return };
        judge(&fixture, output, "", 1, &[&format!("add {option}.")]);
        judge(&fixture, output, option, 0, &[]);
    }
}

#[test]
fn the_samples_say_whether_layout_counts() {
    let Some(fixture) = answering(" *\n**") else { return };
    fixture.write("sample.in", "2\n");
    fixture.write("sample.out", " *\n**\n");
    judge(&fixture, "* **", "--samples .", 1, &["line 1: expected ` *`, got `* **`"]);
    judge(&fixture, " * \n**\n", "--samples .", 0, &[]);
    // The blank is then only the reference's own habit.
    fixture.write("sample.out", "*\n**\n");
    judge(&fixture, "* **", "--samples .", 0, &[]);
    judge(&fixture, "* **", "--samples . --compare lines", 2, &["add --compare tokens"]);
}

#[test]
fn a_tolerance_does_not_loosen_integers() {
    let Some(fixture) = answering("1000001 0.5") else { return };
    judge(&fixture, "1000002 0.5", "--tolerance 1e-6", 1, &["expected `1000001`, got `1000002`"]);
}

#[test]
fn a_checker_judges_all_but_equal_bytes() {
    let Some(fixture) = answering("1\n2") else { return };
    let text = "import sys\nif open(sys.argv[2]).read() != '1\\n2': sys.exit('one to a line')\n";
    fixture.write("lines.py", text);
    judge(&fixture, "1 2", "--checker lines.py", 1, &["one to a line"]);
}

#[test]
fn a_checker_that_crashes_or_accepts_anything_is_broken() {
    let Some(fixture) = answering("7") else { return };
    let reads = "import sys\ngot, want = (open(it).read().split() for it in sys.argv[2:4])\n";
    for (rest, code, words) in [
        ("sys.exit(0 if got == want else wnat)", 2, "NameError"),
        ("print('OK' if int(got[0]) == int(want[0]) else 'WA')", 2, "accepts `-987654321`"),
        ("assert got == want, 'not seven'", 1, "not seven"),
        // This checker crashes on an empty output, but only gridproof's own test of it gives it
        // one.
        ("sys.exit(int(got[0]) < 7)", 0, "Right"),
    ] {
        fixture.write("judge.py", &format!("{reads}{rest}\n"));
        judge(&fixture, "8", "--checker judge.py", code, &[words]);
    }
}

#[test]
fn a_checker_that_never_misses_a_token_is_broken() {
    let pairs = "import sys\ngot, want = (open(it).read().split() for it in sys.argv[2:4])\n\
                 sys.exit(any(a != b for a, b in zip(got, want)))\n";
    let Some(fixture) = fixture(&[("checker.py", pairs)]) else { return };
    fixture.write("silent.py", "pass\n");
    fixture.hunt("sum silent.py --cases 30").expect(2, &["accepts an empty output"]);
}

#[test]
fn a_score_below_the_answers_is_a_finding() {
    // It ends as testlib's `_pc(0)` and `quitp` do.
    let text = r#"#include <cstdio>
        #ifndef PC_BASE_EXIT_CODE
        #define PC_BASE_EXIT_CODE 0
        #endif
        int main(int, char **files) {
            int got = 0, want = 0;
            std::fscanf(std::fopen(files[2], "r"), "%d", &got);
            std::fscanf(std::fopen(files[3], "r"), "%d", &want);
            if (got == 1) return PC_BASE_EXIT_CODE + 0;
            std::fprintf(std::fopen(files[4], "w"), "%d of 100", got >= want ? 100 : 40);
            return 7;
        }"#;
    let Some(fixture) = answering("7").filter(|_| crate::support::can_build("a.cpp")) else {
        return;
    };
    fixture.write("score.cpp", text);
    for (output, code, words) in [("1", 1, "partly right"), ("2", 1, "40 of 100"), ("8", 0, "")] {
        fixture.write("mine.py", &printing(output));
        let ran = fixture.hunt("mine.py --reference brute.py --input one --checker score.cpp");
        ran.expect(code, &[words]);
    }
}

#[test]
fn a_validator_that_crashes_is_broken_and_leaves_nothing_out() {
    let spec = "N\na[N]\nwhere\n  1 <= N <= 5000\n  1 <= a <= 30\n";
    let deep = "def walk(n):\n    return n and walk(n - 1)\nwalk(int(input()) * 200)\n";
    let Some(fixture) = fixture(&[("input.spec", spec), ("validator.py", deep)]) else { return };
    let ran = fixture.hunt(
        "right.py --reference sum/correct.py --spec sum/input.spec --validator \
                          sum/validator.py --cases 200",
    );
    ran.expect(2, &["the validator sum/validator.py crashed", "RecursionError"]);
}

#[test]
fn a_generator_gets_its_arguments_and_scattered_seeds() {
    let Some(fixture) = fixture(&[]) else { return };
    // The input's first number is the seed's first digit, as a simple random engine has it.
    fixture
        .write("gen.py", "import sys\nprint(sys.argv[1])\nprint(int(sys.argv[2]) // 10**8, 4)\n");
    let ran =
        fixture.shell("gridproof hunt wrong.py --reference right.py --gen 'gen.py 2' --cases 99");
    ran.expect(1, &["`gen.py 2 ", "--gen 'gen.py 2'"]);
}

#[test]
fn a_generator_that_sometimes_prints_nothing_is_broken() {
    let text = "import sys\nif int(sys.argv[1]) % 3: print(1, int(sys.argv[1]) % 30, sep='\\n')\n";
    let tolerant = "print(sum(map(int, open(0).read().split()[1:])))\n";
    let Some(fixture) = fixture(&[("generator.py", text), ("correct.py", tolerant)]) else {
        return;
    };
    fixture.hunt("sum right.py --cases 30").expect(2, &["generator.py printed nothing (seed "]);
}

#[test]
fn a_sample_counts_under_any_usual_name_and_as_it_was_pasted() {
    let Some(fixture) = fixture(&[("sample.out", "3\u{a0}\n"), ("1.in", "1\n1\n")]) else { return };
    fixture.write("sum/1.ans", "1\n");
    fixture.write("sum/1.out", "an old output\n");
    fixture.write("sum/7.out", "7\n");
    fixture.hunt("sum right.py --cases 30").expect(0, &["not used: 7.out"]);
    fixture.write("sum/input2.txt", "1\n1\n");
    fixture.write("sum/output2.txt", "8\n");
    fixture.hunt("sum right.py --cases 30").expect(2, &["output2.txt"]);
}

#[test]
fn a_mistyped_key_is_refused_in_either_file() {
    for file in ["metadata.yaml", "metadata.yml"] {
        let Some(fixture) = fixture(&[(file, "timeLimit: 100\n")]) else { return };
        fixture.hunt("sum right.py --cases 30").expect(2, &["Did you mean `timeLimitMs`?"]);
    }
}

#[test]
fn only_baekjoons_problems_give_python_extra_time() {
    let Some(fixture) = fixture(&[("metadata.yaml", "timeLimitMs: 150\n")]) else { return };
    let spin = "import time\nstart = time.process_time()\n\
                while time.process_time() < start + 0.4: pass\n";
    fixture.write("slow.py", &format!("{spin}{RIGHT}"));
    fixture.hunt("sum slow.py --input sum/sample.in").expect(1, &["Time limit exceeded"]);
    fixture.write("sum/metadata.yaml", "timeLimitMs: 150\nexternalLink: https://boj.kr/1\n");
    fixture.hunt("sum slow.py --input sum/sample.in").expect(0, &[]);
}

#[test]
fn a_problem_may_demand_files() {
    let files = "import sys\nsys.stdin = open('sum' + '.in')\nsys.stdout = open('sum.out', 'w')\n";
    let program = format!("{files}{RIGHT}");
    let metadata = "inputFile: sum.in\noutputFile: sum.out\n";
    let Some(fixture) = fixture(&[("metadata.yaml", metadata), ("correct.py", &program)]) else {
        return;
    };
    fixture.write("files.py", &program);
    fixture.hunt("sum files.py --cases 30").expect(0, &[]);
    fixture.hunt("sum right.py --cases 30").expect(1, &[]);
}

#[test]
fn problems_that_lie_deeper_are_pointed_to_and_a_spec_may_be_in_capitals() {
    let Some(fixture) = fixture(&[]) else { return };
    fixture.shell("mkdir -p koi/2019/1/elem && mv sum koi/2019/1/elem/1").expect(0, &[]);
    fixture.shell("gridproof check koi/*").expect(2, &["gridproof check koi/2019/*/*/*"]);
    fixture.write("IN.SPEC", "N\nwhere\n  7 <= N <= 7\n");
    fixture.shell("gridproof gen IN.SPEC").expect(0, &["7"]);
}

#[test]
fn a_reference_that_does_not_build_gives_way_to_no_other() {
    let Some(fixture) = fixture(&[("correct.py", "def"), ("correct_old.py", RIGHT)]) else {
        return;
    };
    fixture.hunt("sum right.py --cases 30").expect(3, &["the reference cannot be built"]);
}

#[test]
fn a_given_input_that_nothing_validated_fails_no_later_hunt() {
    let Some(fixture) = fixture(&[]) else { return };
    fixture.write("small.py", "input()\nprint(sum(int(it) % 100 for it in input().split()))\n");
    fixture.write("illegal", "1\n500\n");
    fixture.hunt("sum small.py --input illegal").expect(1, &[]);
    fixture.hunt("sum small.py --cases 30").expect(0, &[]);
}

#[test]
fn a_reference_whose_thread_dies_blames_no_program() {
    let reference = "import threading
def main():
    n = int(input())
    if n > 12: main_again()
    print(sum(map(int, input().split())))
def main_again(): main_again()
threading.Thread(target=main).start()
";
    let Some(fixture) = crate::sums::fixture(&[("correct.py", reference)]) else { return };
    fixture.hunt("sum right.py --cases 30").expect(0, &["only run"]);
}
