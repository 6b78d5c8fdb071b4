//! A finding is the program's fault: what surrounds a case must never break a right program.

use crate::support::{Fixture, edited};

/// The right `marbles` program, which runs `extra_code` first.
fn right_after(extra_code: &str) -> Option<Fixture> {
    let first = format!("import os, sys, threading, time\n{extra_code}\nn, m = map");
    Fixture::with("a.py", &edited("marbles_right.py", &[("n, m = map", &first)]))
}

/// Hunts it on one thread, so that each case would meet what the last one left.
#[track_caller]
fn assert_passes(fixture: &Fixture) {
    let ran = fixture.hunt("marbles a.py --json --jobs 1 --size 5x5 --cases 6");
    let report = ran.expect(0, &[]).report();
    assert_eq!(report["cases"], 6);
    assert_eq!(fixture.names_in("home"), ["a.py"]);
}

#[test]
fn each_case_starts_in_a_clean_folder() {
    let extra_code = "os.mkdir('d', 0)\nwith open('log', 'a') as log: log.write('x')\n\
        assert open('log').read() == 'x'\nos.mkdir(os.environ['TMPDIR'] + '/mine')";
    let Some(fixture) = right_after(extra_code) else { return };
    assert_passes(&fixture);
}

#[test]
fn the_stacks_of_idle_threads_are_no_memory_in_use() {
    let extra_code =
        "for _ in range(12): threading.Thread(target=time.sleep, args=[60], daemon=True).start()";
    let Some(fixture) = right_after(extra_code) else { return };
    assert_passes(&fixture);
}

#[test]
fn the_callers_variables_do_not_reach_the_program() {
    let Some(fixture) = Fixture::on_one_board("a.js", "console.log(process.env.MINE ? 2 : 1)")
    else {
        return;
    };
    fixture.shell("MINE=1 FORCE_COLOR=1 gridproof hunt coins a.js --board board").expect(0, &[]);
    // A command runs as if typed, but for the colours that were meant for a terminal.
    fixture.shell("FORCE_COLOR=1 gridproof hunt coins --board board -- node a.js").expect(0, &[]);
    fixture.shell("MINE=1 gridproof hunt coins --board board -- node a.js").expect(1, &[]);
}

#[cfg(target_os = "linux")]
#[test]
fn sanitizers_that_cannot_start_are_not_counted() {
    let text = "#include <stdio.h>\nint main(void) { puts(\"1\"); }";
    let Some(fixture) = Fixture::on_one_board("a.c", text) else { return };
    let ran = fixture.shell("ulimit -v 8000000 && gridproof hunt coins a.c --size 1x2 --cases 2");
    ran.expect(0, &["no sanitizer pass", "`ulimit -v`"]);
}

#[test]
fn the_judge_of_carts_gives_every_language_ten_seconds() {
    let Some(fixture) = Fixture::with("a.py", "def solution(maze):\n    return 3") else { return };
    fixture.write("board", "[[1,4],[0,0],[2,3]]");
    let report = fixture.hunt("carts a.py --board board --json").expect(0, &[]).report();
    assert_eq!(report["limits"]["seconds"], 10.0);
}

#[test]
fn a_main_that_is_not_public_ends_as_it_does_under_java() {
    let text = "class Main { static void main(String[] a) { System.out.println(1); } }";
    let Some(fixture) = Fixture::on_one_board("Main.java", text) else { return };
    // Java 25 starts such a method, and those before it do not.
    let code = if fixture.shell("java Main.java").code == 0 { 0 } else { 1 };
    fixture.hunt("coins Main.java --size 1x2 --cases 4 --jobs 1").expect(code, &[]);
}

#[cfg(target_os = "linux")]
#[test]
fn the_queue_for_a_core_is_not_held_against_a_program() {
    let text = "#include <stdio.h>\n#include <time.h>\n\
        int main(void) { while (clock() < CLOCKS_PER_SEC / 10) {} puts(\"1\"); }";
    let Some(fixture) = Fixture::with("a.c", text) else { return };
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let allowed = status.lines().find_map(|line| line.strip_prefix("Cpus_allowed_list:")).unwrap();
    let core = allowed.trim().split([',', '-']).next().unwrap();
    // Each of the 20 copies takes two seconds by the clock.
    let flags = "--size 1x2 --cases 20 --jobs 20 --time-limit 200ms --no-sanitizers";
    fixture.shell(&format!("taskset -c {core} gridproof hunt coins a.c {flags}")).expect(0, &[]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_child_of_a_second_thread_is_counted() {
    for (child, limit, kind) in [
        ("while True: pass", "--time-limit 300ms", "time-limit"),
        ("hoard = b\"x\" * (300 << 20); time.sleep(60)", "--memory-limit 200M", "memory-limit"),
    ] {
        let text = format!(
            "import subprocess, sys, threading\n\
             child = [sys.executable, '-c', 'import time\\n{child}']\n\
             threading.Thread(target=subprocess.run, args=[child]).start()"
        );
        let Some(fixture) = Fixture::on_one_board("a.py", &text) else { return };
        let failure = fixture.hunt(&format!("coins a.py --board board --json {limit}")).failure();
        // If the child were not counted, the detail would say that the program "was waiting".
        assert!(failure["kind"] == kind && failure["detail"].is_null(), "{failure}");
    }
}

#[test]
fn a_script_that_is_not_there_is_no_finding() {
    let Some(fixture) = Fixture::with("a.py", "import sys\ninput()\nsys.exit(sys.argv[1])") else {
        return;
    };
    fixture
        .hunt("coins -- python3 no-such-file.py")
        .expect(3, &["not be started", "no-such-file.py"]);
    fixture.hunt("coins --size 1x2 -- python3 a.py oops").expect(1, &["oops"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error_that_names_the_folder() {
    let text = "try:\n    open('filler', 'wb').write(bytes(1 << 21))\nfinally:\n    print(1)";
    let Some(fixture) = Fixture::on_one_board("a.py", text) else { return };
    let on_small_disk = |line: &str| {
        let script = format!("mount -t tmpfs -o size=1m small \"$TMPDIR\" && {line}");
        fixture.shell(&format!("unshare --map-root-user --mount sh -c '{script}'"))
    };
    if on_small_disk("true").code != 0 {
        return eprintln!("skipped: this user cannot mount a small disk");
    }
    let hunt = "gridproof hunt coins a.py --board board";
    // It is full from the start, or fills up during a case.
    for line in [&format!("head -c 2M /dev/zero >\"$TMPDIR/filler\"; {hunt}"), hunt] {
        on_small_disk(line).expect(3, &["is full", "TMPDIR"]);
    }
}
