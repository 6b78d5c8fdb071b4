//! Each way of failing gets its own verdict, and keeps it while the board shrinks.

use crate::support::{Fixture, cells, edited, program};

/// A right `marbles` program that runs `extra_code` first on any board of five rows or more.
fn misbehaving(extra_code: &str) -> Option<Fixture> {
    let first = format!("import os, sys\nif n >= 5:\n    {extra_code}\nprint(fewest_tilts())");
    Fixture::with("a.py", &edited("marbles_right.py", &[("print(fewest_tilts())", &first)]))
}

#[test]
fn each_misbehaviour_is_shrunk_to_the_board_that_sets_it_off() {
    for (extra_code, kind, field, words) in [
        ("print('depth', n)", "format", "detail", "before the right answer"),
        ("sys.exit()", "format", "detail", "printed nothing"),
        ("[].pop()", "crash", "stderr", "File \"a.py\", line"),
        ("bytearray(1 << 42)", "memory-limit", "stderr", "MemoryError"),
    ] {
        let Some(fixture) = misbehaving(extra_code) else { return };
        let failure = fixture.hunt("marbles a.py --json").failure();
        assert_eq!((&failure["kind"], cells(&failure)), (&kind.into(), 15), "{failure}");
        assert!(failure[field].as_str().unwrap().contains(words), "{failure}");
    }
}

#[test]
fn an_endless_loop_gets_its_verdict_even_when_time_runs_out_first() {
    let Some(fixture) = misbehaving("while True: pass") else { return };
    let ran = fixture.hunt("marbles a.py --time 1ms --time-limit 250ms");
    ran.expect(1, &["Time limit exceeded (250 ms)", "samples/marbles/1"]);
}

#[test]
fn two_answers_to_one_board_are_reported_as_that() {
    let extra_code = "sys.exit(print(os.getpid() + 20))";
    let Some(fixture) = misbehaving(extra_code) else { return };
    let failure = fixture.hunt("marbles a.py --json").failure();
    assert_eq!(failure["kind"], "unstable");
    assert_ne!(failure["got"], failure["other"]);
}

#[test]
fn a_failure_in_the_warm_worker_alone_is_not_reported() {
    let Some(fixture) = misbehaving("assert 'serve' not in getattr(sys, 'orig_argv', [])") else {
        return;
    };
    fixture.hunt("marbles a.py --cases 5 --jobs 1 --size 5x5").expect(0, &["Nothing found"]);
}

#[test]
fn terminal_escapes_and_stray_bytes_stay_text() {
    let extra_code = r"os.write(1, b'\x1b[2J\xff'), os.write(2, b'\x1b]0;title\x07')";
    let Some(fixture) = misbehaving(extra_code) else { return };
    let ran = fixture.hunt("marbles a.py");
    ran.expect(1, &["Wrong format", r"\x1b[2J", r"\x1b]0;title"]);
    assert!(!ran.stdout.contains(['\x1b', '\x07']));
}

#[test]
fn an_array_sized_for_the_samples_is_caught_by_the_sanitizers() {
    // The overflow lands in the next row, which is not read before it is written.
    let edit = (
        "for (int c = 1; c <= m; c++) {",
        "for (int c = 1; c <= m; c++) {\nif (r == 1) wall[0][c + 995] = 0;",
    );
    let Some(fixture) = Fixture::with("a.c", &edited("breach.c", &[edit])) else { return };
    let ran = fixture.hunt("breach a.c --json --cases 0 --size 5x6");
    if ran.stderr.contains("no sanitizer pass") && std::env::var_os("CI").is_none() {
        return eprintln!("skipped: {}", ran.stderr);
    }
    let failure = ran.failure();
    assert_eq!((&failure["kind"], cells(&failure)), (&"sanitizer".into(), 12), "{failure}");
    assert!(failure["sanitizer"].as_str().unwrap().contains("a.c:17"), "{failure}");
}

#[test]
fn a_fault_that_only_a_long_board_shows_is_found() {
    let text = edited("breach.c", &[("c > m) continue", "c > m || c > 999) continue")]);
    let Some(fixture) = Fixture::with("a.c", &text) else { return };
    let failure = fixture.hunt("breach a.c --json --cases 0 --no-sanitizers").failure();
    assert_eq!((&failure["kind"], cells(&failure)), (&"wrong".into(), 2000));
}

#[test]
fn a_walled_exit_is_a_note_and_no_fault() {
    let free_exit = (
        "queue[tail++] = (struct state){start_r",
        "wall[exit_r][exit_c] = 0;\nqueue[tail++] = (struct state){start_r",
    );
    let Some(fixture) = Fixture::with("a.c", &edited("breach.c", &[free_exit])) else { return };
    fixture.write("board", "2 2\n1 1\n2 2\n0 1\n1 1\n");
    fixture
        .hunt("breach a.c --board board --no-sanitizers")
        .expect(0, &["the statement is silent here"]);

    // A mistake that shows with the exit open too is a fault.
    fixture.write("a.c", &program("breach.c").replace("now.steps);", "now.steps + 1);"));
    fixture.write("board", "2 2\n1 1\n2 2\n0 0\n0 1\n");
    fixture.hunt("breach a.c --board board --no-sanitizers").expect(1, &["Wrong answer"]);
}
