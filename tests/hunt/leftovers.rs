//! A hunt ends the processes that it started, and no others.
#![cfg(target_os = "linux")]

use std::{
    fs,
    io::{Read, Write},
    path::Path,
    process::{Command, Stdio},
    thread,
    time::Duration,
};

use crate::support::{Fixture, Ran};

#[test]
fn an_inherited_child_is_left_alone() {
    let fixture = Fixture::new();
    // The `cat` ends by itself when this test closes its input.
    let script = "set -m; cat & exec gridproof hunt coins -- echo 1 >/dev/null </dev/null";
    let mut shell = fixture.command("bash");
    shell.args(["-c", script]).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut hunt = shell.spawn().unwrap();
    let mut to_cat = hunt.stdin.take().unwrap();
    let mut from_cat = hunt.stdout.take().unwrap();
    assert_eq!(hunt.wait().unwrap().code(), Some(1));

    to_cat.write_all(b"alive").unwrap();
    drop(to_cat);
    let mut echo = String::new();
    from_cat.read_to_string(&mut echo).unwrap();
    assert_eq!(echo, "alive");
}

#[test]
fn each_signal_that_ends_a_hunt_prints_the_report_and_leaves_nothing_behind() {
    for signal in ["INT", "QUIT", "TERM"] {
        let fixture = Fixture::new();
        let script = "setsid sh -c \"echo $$ \\$\\$ >new; mv new pids; exec sleep 60\" &\nwait\n";
        fixture.write("run.sh", script);
        let mut command = fixture.command("gridproof");
        command.args("hunt coins --json --jobs 1 --time-limit 30s -- sh run.sh".split(' '));
        let hunt = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();

        let pids = (0..3000).find_map(|_| {
            thread::sleep(Duration::from_millis(10));
            fs::read_to_string(fixture.path("home/pids")).ok()
        });
        Command::new("sh").args(["-c", &format!("kill -{signal} {}", hunt.id())]).status().unwrap();
        let report = Ran::from(hunt.wait_with_output().unwrap()).expect(130, &[]).report();
        assert_eq!((&report["complete"], &report["stored"]["cases"]), (&false.into(), &0.into()));

        let pids = pids.expect("the program started");
        assert_eq!(pids.split_whitespace().count(), 2);
        assert!(pids.split_whitespace().all(|pid| !Path::new("/proc").join(pid).exists()));
        assert!(fixture.names_in("tmp").is_empty());
    }
}

/// A core limit of one byte turns dumps off. Under any other, 0 included, Linux still pipes a dump
/// to a handler such as apport.
#[test]
fn a_program_may_dump_one_byte_of_core() {
    let text = "import resource\nprint(resource.getrlimit(resource.RLIMIT_CORE)[0])";
    let Some(fixture) = Fixture::on_one_board("a.py", text) else { return };
    fixture.hunt("coins a.py --board board").expect(0, &["Right"]);
}
