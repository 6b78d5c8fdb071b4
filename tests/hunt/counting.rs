//! A hunt that passes has run every case that it must, and its report counts those that it left
//! out.

use serde_json::Value;

use crate::{
    sums,
    support::{Fixture, edited, program},
};

/// The right `marbles` program, which runs `extra_code` before it answers.
fn right_after(extra_code: &str) -> Option<Fixture> {
    let first = format!("import sys, time\n{extra_code}\nprint(fewest_tilts())");
    Fixture::with("a.py", &edited("marbles_right.py", &[("print(fewest_tilts())", &first)]))
}

#[test]
fn a_loop_after_the_first_sample_is_a_time_limit() {
    let text = "def solution(maze):\n    while maze != [[1, 4], [0, 0], [2, 3]]:\n        pass\n    return 3\n";
    let Some(fixture) = Fixture::with("a.py", text) else { return };
    let failure = fixture.hunt("carts a.py --json --time 1ms --time-limit 300ms").failure();
    assert_eq!((&failure["kind"], &failure["case"]), (&"time-limit".into(), &2.into()));
}

#[test]
fn a_generated_case_in_flight_at_the_deadline_gets_its_verdict() {
    // No prepared board has this size. The first case is right, and the second outlasts the hunt.
    let fixture = Fixture::new();
    let second = "mkdir second 2>/dev/null && sleep 3\necho 99\n";
    fixture.write(
        "run.sh",
        &format!("mkdir first 2>/dev/null && exec gridproof solve coins\n{second}"),
    );
    let ran = fixture.hunt("coins --size 7x9 --time 2s --time-limit 20s --jobs 1 -- sh run.sh");
    // On a busy machine the second case may never start.
    ran.expect(i32::from(fixture.path("home/second").exists()), &[]);
}

#[test]
fn the_last_sample_runs_however_short_the_time() {
    let Some(fixture) = right_after("if n == 3 and m == 10: sys.exit(print(1))") else { return };
    fixture
        .hunt("marbles a.py --time 1ms")
        .expect(1, &["Wrong answer", "case 7, samples/marbles/7"]);
}

#[test]
fn what_did_not_run_is_counted_and_strict_refuses_it() {
    let Some(fixture) = right_after("") else { return };
    let line = "marbles a.py --cases 1M --time 1ms";
    let words =
        ["cut the search short", "7 of ", "0 of 1,000,000 generated", "judged by   rules\n"];
    fixture.hunt(line).expect(0, &words);

    let ran = fixture.hunt(&format!("{line} --json --strict"));
    let part = ran.expect(2, &["--strict: the run was cut short"]).report();
    assert_eq!(serde_json::from_str::<Value>(&ran.stdout).unwrap()["complete"], false);
    assert_eq!((&part["complete"], &part["stored"]["cases"]), (&false.into(), &7.into()));
    assert!(part["stored"]["planned"].as_u64() > Some(7));
    fixture.hunt("marbles a.py --cases 2 --size 4x6 --strict").expect(0, &["Nothing found: "]);
}

#[test]
fn a_cases_number_does_not_depend_on_the_time() {
    let extra_code =
        "if n == 7 and fewest_tilts() == 5:\n    time.sleep(0.3)\nif n == 10: sys.exit(print(99))";
    let Some(fixture) = right_after(extra_code) else { return };
    for time in ["1ms", "10s"] {
        let failure =
            fixture.hunt(&format!("marbles a.py --json --no-cache --jobs 2 --time {time}"));
        assert_eq!(failure.failure()["case"], 4);
    }
}

#[test]
fn an_answer_that_goes_by_the_hash_seed_is_unstable() {
    let extra_code = "if next(iter({'up', 'down', 'left', 'right'})) == 'up': sys.exit(print(99))";
    let Some(fixture) = right_after(extra_code) else { return };
    assert_eq!(fixture.hunt("marbles a.py --json --cases 400").failure()["kind"], "unstable");
}

#[test]
fn a_fault_that_the_warm_worker_hides_is_found() {
    let extra_code = "assert 'serve' in getattr(sys, 'orig_argv', [])";
    let Some(fixture) = right_after(extra_code) else { return };
    let failure = fixture.hunt("marbles a.py --json --cases 0").failure();
    assert_eq!((&failure["kind"], &failure["case"]), (&"crash".into(), &1.into()));
}

#[test]
fn an_output_is_judged_whole() {
    let text = program("marbles_right.py") + "print('\\n' * 40000)\n";
    let Some(fixture) = Fixture::with("a.py", &text) else { return };
    fixture.hunt("marbles a.py --cases 1 --size 5x5").expect(0, &["Nothing found"]);
    fixture.write("a.py", &(text + "print('x' + '\\n' * 40000)\n"));
    fixture.hunt("marbles a.py --cases 1 --size 5x5").expect(1, &["after the right answer"]);
}

#[test]
fn a_time_limit_in_cpython_names_pypy_and_the_search_goes_on() {
    let Some(fixture) = right_after("while n == 7: pass") else { return };
    let line = "marbles a.py --time-limit 500ms --no-cache --cases 20";
    fixture.hunt(line).expect(1, &["Time limit exceeded", "5 times faster", "--compiler pypy3"]);

    let Some(fixture) = right_after("while n == 7: pass\nif n == 4: sys.exit(print(99))") else {
        return;
    };
    fixture.hunt(line).expect(1, &["Wrong answer", "it also exceeded the time limit", "pypy3"]);
}

#[test]
fn a_generators_large_inputs_leave_the_time_to_its_small_ones() {
    // One input in four is large and slow. A small one that crashes comes after about 300 of those.
    let generator = "import sys\nseed = int(sys.argv[1])\nn = 1 if seed % 4 else 200\n\
                     print(n)\nprint(*[seed] * n)\n";
    let Some(fixture) = sums::fixture(&[("generator.py", generator)]) else { return };
    let text = "import time
n, numbers = int(input()), [int(word) for word in input().split()]
assert n > 1 or numbers[0] % 1000 != 1
start = time.process_time()
while n == 200 and time.process_time() < start + 3: pass
print(sum(numbers))
";
    fixture.write("a.py", text);
    let report = fixture
        .hunt("sum a.py --json --time 300s --time-limit 20s --jobs 1")
        .expect(1, &[])
        .report();
    assert_eq!(report["failures"][0]["kind"], "crash");
    let count = |class: &str| report["sizes"][class].as_u64().unwrap();
    assert!(count("under 100 bytes") > 5 * count("under 10000 bytes"), "{report}");
}
