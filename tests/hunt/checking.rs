//! `check` of problems' folders.

use std::fs;

use serde_json::Value;

use crate::sums::{GENERATOR, RIGHT, VALIDATOR, WRONG, add_folder, fixture};

#[test]
fn the_example_problems_pass() {
    let Some(fixture) = fixture(&[]).filter(|_| crate::support::can_build("a.c")) else { return };
    let examples = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/problems");
    let mut command = fixture.command("sh");
    command.current_dir(examples).args(["-c", "gridproof check * --cases 40 --strict"]);
    crate::support::Ran::from(command.output().unwrap()).expect(0, &["Passed: 5 problems"]);
}

#[test]
fn each_fault_of_a_folder_is_told_and_none_stops_the_others() {
    let Some(fixture) = fixture(&[]) else { return };
    let validator = ("validator.py", VALIDATOR);
    let illegal = GENERATOR.replace("1, 30", "31, 32");
    add_folder(&fixture, "all/a-illegal", &[validator, ("generator.py", &illegal)]);
    add_folder(&fixture, "all/b-dissent", &[validator, ("correct_set.py", WRONG)]);
    add_folder(&fixture, "all/c-uncaught", &[("rejected.py", RIGHT)]);
    add_folder(
        &fixture,
        "all/d-good",
        &[validator, ("correct_too.py", RIGHT), ("rejected.py", WRONG)],
    );
    fixture.write("all/README.md", "");

    let ran = fixture.shell("GITHUB_STEP_SUMMARY=summary.md gridproof check all/* --cases 8");
    let words = [
        "all/a-illegal is broken: `generator.py ",
        "printed an illegal input",
        "all/b-dissent: correct_set.py disagrees with correct.py",
        "all/c-uncaught: rejected.py is not caught",
        "rejected.py is caught: wrong answer on `generator.py",
        "FAILED: 1 broken, 2 failed, 1 passed, of 4 problems",
    ];
    ran.expect(2, &words);
    let summary = fs::read_to_string(fixture.path("home/summary.md")).unwrap();
    assert!(words.iter().all(|word| summary.contains(word)), "{summary}");
    let replay = ran.stdout.lines().find(|line| line.contains("--input")).unwrap();
    fixture.shell(replay).expect(1, &["On the given input"]);
    fixture
        .shell("gridproof check all/c-uncaught --cases 2")
        .expect(1, &["no input was validated"]);
}

#[test]
fn shards_share_the_folders_and_merge_into_the_whole() {
    let Some(fixture) = fixture(&[("rejected.py", WRONG)]) else { return };
    add_folder(&fixture, "broken", &[("sample.out", "4\n")]);
    let check = "gridproof check sum coins broken --cases 8 --no-stored --json";
    fixture.shell(&format!("{check} --shard 1/2 > 1.json")).expect(0, &[]);
    fixture.shell(&format!("{check} --shard 2/2 > 2.json")).expect(2, &[]);
    let parts = |line: &str| {
        let ran = fixture.shell(line);
        serde_json::from_str::<Value>(&ran.expect(2, &[]).stdout).unwrap()["puzzles"].take()
    };
    let merged = parts("gridproof merge 2.json 1.json --json");
    assert_eq!(merged, parts(check));
    assert_eq!(merged[1]["folder"]["rejected"]["rejected.py"]["kind"], "wrong");
    assert_eq!(merged[2]["complete"], false);
}

#[test]
fn what_does_not_build_is_3_and_what_did_not_run_is_said() {
    let Some(fixture) = fixture(&[("rejected.hs", ""), ("correct_too.sh", "")]) else { return };
    let line = "gridproof check sum --cases 1";
    fixture
        .shell(line)
        .expect(0, &["rejected.hs did not run", "correct_too.sh did not run", "INCOMPLETE"]);
    fixture.shell(&format!("{line} --strict")).expect(2, &["--strict"]);
    fixture.write("sum/correct_too.py", "def");
    fixture.shell(line).expect(3, &["BROKEN", "correct_too.py"]);
    fixture.shell("gridproof check sum --solver fast").expect(2, &["--solver is for the built-in"]);
}

#[test]
fn a_stored_input_is_held_to_the_validator_as_it_is() {
    let validator = "import sys\nassert ' \\n' not in sys.stdin.read()\n";
    let Some(fixture) = fixture(&[("validator.py", validator), ("2.in", "1\n5 \n")]) else {
        return;
    };
    fixture.shell("gridproof check sum --cases 0").expect(2, &["2.in is illegal"]);
}

#[test]
fn folders_of_one_name_each_have_their_own_time() {
    let Some(fixture) = fixture(&[]) else { return };
    add_folder(&fixture, "other/sum", &[]);
    let ran = fixture.shell("gridproof check sum other/sum --cases 0 --json");
    let report: Value = serde_json::from_str(&ran.expect(0, &[]).stdout).unwrap();
    assert!(report["timing"].as_object().unwrap().keys().eq(["other/sum", "sum"]), "{report}");
}

#[test]
fn a_folder_of_problems_is_told_from_a_problem() {
    let Some(fixture) = fixture(&[]) else { return };
    add_folder(&fixture, "all/week/sum", &[]);
    let words = ["all/week is no problem, but holds some", "gridproof check all/week/*"];
    fixture.shell("gridproof check all/week").expect(2, &words);
    fixture.shell("gridproof check all").expect(2, &["gridproof check all/*/*"]);
}

#[test]
fn a_fixed_case_gets_more_than_a_slice_of_time() {
    let slow = "import time
start = time.process_time()
numbers = open(0).read().split()[1:]
while len(numbers) == 3 and time.process_time() < start + 1.2: pass
print(sum(map(int, numbers)))
";
    let wrong = "input()\nnumbers = input().split()\nprint(sum(map(int, numbers[:2])))\n";
    let files = [("correct.py", slow), ("rejected.py", wrong), ("big.in", "3\n1 2 3\n")];
    let Some(fixture) = fixture(&files) else { return };
    fixture.shell("gridproof check sum --cases 0").expect(0, &["rejected.py is caught"]);

    let slow_and_wrong = slow.replace("numbers)))", "numbers[:2])))");
    add_folder(&fixture, "other", &[("correct_b.py", &slow_and_wrong), files[2]]);
    fixture.shell("gridproof check other --cases 0").expect(1, &["correct_b.py disagrees"]);
}

#[test]
fn a_right_program_may_not_recurse_for_ever_on_a_small_input() {
    let endless = "def f(): f()\nif int(input()) < 9: f()\nprint(sum(map(int, input().split())))\n";
    let Some(fixture) = fixture(&[("correct_b.py", endless)]) else { return };
    fixture.shell("gridproof check sum --cases 40").expect(2, &["correct_b.py ran out of stack"]);
}

#[test]
fn a_reference_with_undefined_behaviour_is_not_said_to_disagree_with_itself() {
    let Some(fixture) = fixture(&[]).filter(|_| crate::support::can_build("a.c")) else { return };
    let reference = "#include <stdio.h>
int main(void) {
    int n, x, sum = 0;
    for (scanf(\"%d\", &n); scanf(\"%d\", &x) == 1;) sum += x;
    volatile int wrapped = 2147483647;
    wrapped += n;
    printf(\"%d\\n\", sum);
}";
    fixture.write("sum/correct.c", reference);
    let ran = fixture.shell("gridproof check sum --cases 0");
    ran.expect(1, &["correct.c is the reference, and fails by itself"]);
}
