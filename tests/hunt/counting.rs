//! A pass means what it says: what must run does, and what did not is counted aloud.

use serde_json::Value;

use crate::{
    sums,
    support::{Desk, edited, program},
};

/// The right `marbles` program, with `deed` done before it answers.
fn right_after(deed: &str) -> Option<Desk> {
    let first = format!("import sys, time\n{deed}\nprint(fewest_tilts())");
    Desk::with("a.py", &edited("marbles_right.py", &[("print(fewest_tilts())", &first)]))
}

#[test]
fn a_loop_after_the_first_sample_is_a_time_limit() {
    let text = "def solution(maze):\n    while maze != [[1, 4], [0, 0], [2, 3]]:\n        pass\n    return 3\n";
    let Some(desk) = Desk::with("a.py", text) else { return };
    let failure = desk.hunt("carts a.py --json --time 1ms --time-limit 300ms").failure();
    assert_eq!((&failure["kind"], &failure["case"]), (&"time-limit".into(), &2.into()));
}

#[test]
fn a_generated_case_in_flight_at_the_deadline_gets_its_verdict() {
    // No prepared board has this size. The first case is right, and the second outlasts the hunt.
    let desk = Desk::new();
    let second = "mkdir second 2>/dev/null && sleep 3\necho 99\n";
    desk.write(
        "run.sh",
        &format!("mkdir first 2>/dev/null && exec gridproof solve coins\n{second}"),
    );
    let said = desk.hunt("coins --size 7x9 --time 2s --time-limit 20s --jobs 1 -- sh run.sh");
    // On a busy machine the second case may never start.
    said.expect(i32::from(desk.folder("home/second").exists()), &[]);
}

#[test]
fn the_last_sample_runs_however_short_the_time() {
    let Some(desk) = right_after("if n == 3 and m == 10: sys.exit(print(1))") else { return };
    desk.hunt("marbles a.py --time 1ms").expect(1, &["Wrong answer", "case 7, samples/marbles/7"]);
}

#[test]
fn what_did_not_run_is_counted_and_strict_refuses_it() {
    let Some(desk) = right_after("") else { return };
    let line = "marbles a.py --cases 1M --time 1ms";
    let words =
        ["cut the search short", "7 of ", "0 of 1,000,000 generated", "judged by   rules\n"];
    desk.hunt(line).expect(0, &words);

    let said = desk.hunt(&format!("{line} --json --strict"));
    let part = said.expect(2, &["--strict: the run was cut short"]).report();
    assert_eq!(serde_json::from_str::<Value>(&said.stdout).unwrap()["complete"], false);
    assert_eq!((&part["complete"], &part["stored"]["cases"]), (&false.into(), &7.into()));
    assert!(part["stored"]["planned"].as_u64() > Some(7));
    desk.hunt("marbles a.py --cases 2 --size 4x6 --strict").expect(0, &["Nothing found: "]);
}

#[test]
fn a_cases_number_does_not_depend_on_the_time() {
    let deed =
        "if n == 7 and fewest_tilts() == 5:\n    time.sleep(0.3)\nif n == 10: sys.exit(print(99))";
    let Some(desk) = right_after(deed) else { return };
    for time in ["1ms", "10s"] {
        let failure = desk.hunt(&format!("marbles a.py --json --no-cache --jobs 2 --time {time}"));
        assert_eq!(failure.failure()["case"], 4);
    }
}

#[test]
fn an_answer_that_goes_by_the_hash_seed_is_unstable() {
    let deed = "if next(iter({'up', 'down', 'left', 'right'})) == 'up': sys.exit(print(99))";
    let Some(desk) = right_after(deed) else { return };
    assert_eq!(desk.hunt("marbles a.py --json --cases 400").failure()["kind"], "unstable");
}

#[test]
fn a_fault_that_the_warm_worker_hides_is_found() {
    let deed = "assert 'serve' in getattr(sys, 'orig_argv', [])";
    let Some(desk) = right_after(deed) else { return };
    let failure = desk.hunt("marbles a.py --json --cases 0").failure();
    assert_eq!((&failure["kind"], &failure["case"]), (&"crash".into(), &1.into()));
}

#[test]
fn an_output_is_judged_whole() {
    let text = program("marbles_right.py") + "print('\\n' * 40000)\n";
    let Some(desk) = Desk::with("a.py", &text) else { return };
    desk.hunt("marbles a.py --cases 1 --size 5x5").expect(0, &["Nothing found"]);
    desk.write("a.py", &(text + "print('x' + '\\n' * 40000)\n"));
    desk.hunt("marbles a.py --cases 1 --size 5x5").expect(1, &["after the right answer"]);
}

#[test]
fn a_time_limit_in_cpython_names_pypy_and_the_search_goes_on() {
    let Some(desk) = right_after("while n == 7: pass") else { return };
    let line = "marbles a.py --time-limit 500ms --no-cache --cases 20";
    desk.hunt(line).expect(1, &["Time limit exceeded", "5 times faster", "--compiler pypy3"]);

    let Some(desk) = right_after("while n == 7: pass\nif n == 4: sys.exit(print(99))") else {
        return;
    };
    desk.hunt(line).expect(1, &["Wrong answer", "it also exceeded the time limit", "pypy3"]);
}

#[test]
fn a_generators_large_inputs_leave_the_time_to_its_small_ones() {
    // One input in four is large and slow. A small one that crashes comes after about 300 of those.
    let generator = "import sys\nseed = int(sys.argv[1])\nn = 1 if seed % 4 else 200\n\
                     print(n)\nprint(*[seed] * n)\n";
    let Some(desk) = sums::desk(&[("generator.py", generator)]) else { return };
    let text = "import time
n, numbers = int(input()), [int(word) for word in input().split()]
assert n > 1 or numbers[0] % 1000 != 1
start = time.process_time()
while n == 200 and time.process_time() < start + 3: pass
print(sum(numbers))
";
    desk.write("a.py", text);
    let report =
        desk.hunt("sum a.py --json --time 300s --time-limit 20s --jobs 1").expect(1, &[]).report();
    assert_eq!(report["failures"][0]["kind"], "crash");
    let count = |class: &str| report["sizes"][class].as_u64().unwrap();
    assert!(count("under 100 bytes") > 5 * count("under 10000 bytes"), "{report}");
}
