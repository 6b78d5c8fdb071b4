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

use crate::support::{Desk, Said};

#[test]
fn an_inherited_child_is_left_alone() {
    let desk = Desk::new();
    // The `cat` ends by itself when this test closes its input.
    let script = "set -m; cat & exec gridproof hunt coins -- echo 1 >/dev/null </dev/null";
    let mut shell = desk.command("bash");
    shell.args(["-c", script]).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut hunt = shell.spawn().unwrap();
    let (mut to_cat, mut from_cat) = (hunt.stdin.take().unwrap(), hunt.stdout.take().unwrap());
    assert_eq!(hunt.wait().unwrap().code(), Some(1));

    to_cat.write_all(b"alive").unwrap();
    drop(to_cat);
    let mut echo = String::new();
    from_cat.read_to_string(&mut echo).unwrap();
    assert_eq!(echo, "alive");
}

#[test]
fn each_signal_that_ends_a_hunt_leaves_nothing_behind() {
    for signal in ["QUIT", "TERM"] {
        let desk = Desk::new();
        let script = "setsid sh -c \"echo $$ \\$\\$ >new; mv new pids; exec sleep 60\" &\nwait\n";
        desk.write("run.sh", script);
        let mut command = desk.command("gridproof");
        command.args("hunt coins --jobs 1 --time-limit 30s -- sh run.sh".split(' '));
        let hunt = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();

        let pids = (0..3000).find_map(|_| {
            thread::sleep(Duration::from_millis(10));
            fs::read_to_string(desk.folder("home/pids")).ok()
        });
        Command::new("sh").args(["-c", &format!("kill -{signal} {}", hunt.id())]).status().unwrap();
        Said::from(hunt.wait_with_output().unwrap()).expect(130, &[]);

        let pids = pids.expect("the program started");
        assert_eq!(pids.split_whitespace().count(), 2);
        assert!(pids.split_whitespace().all(|pid| !Path::new("/proc").join(pid).exists()));
        assert!(desk.names_in("tmp").is_empty());
    }
}

/// Under any other limit, Linux still pipes a dump to a handler such as apport.
#[test]
fn a_program_may_dump_one_byte_of_core() {
    let text = "import resource\nprint(resource.getrlimit(resource.RLIMIT_CORE)[0])";
    let Some(desk) = Desk::on_one_board("a.py", text) else { return };
    desk.hunt("coins a.py --board board").expect(0, &["Right"]);
}
