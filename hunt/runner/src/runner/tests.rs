//! Real programs from `programs/`, built and run.

use std::{
    env, fs,
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use super::*;
use crate::{
    Error, Limits,
    limits::MIB,
    process::{Cut, Ending, find_executable},
    program::{BuildOptions, Judge, Target},
};

const BOTH_WAYS: [Mode; 2] = [Mode::Quick, Mode::Fresh];

fn never() -> Stop {
    Arc::new(|| false)
}

fn job(input: &str) -> Job<'_> {
    Job::new(input.as_bytes())
}

#[derive(Debug, PartialEq)]
enum Verdict {
    Wrong,
    Crash,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
}

fn judge(run: &Run, expected: &str) -> Option<Verdict> {
    match run.ending {
        Ending::Exit(0) => (run.stdout.trim() != expected).then_some(Verdict::Wrong),
        Ending::Cut(Cut::Time | Cut::Idle | Cut::Stopped) => Some(Verdict::TimeLimit),
        Ending::Cut(Cut::Memory) => Some(Verdict::MemoryLimit),
        Ending::Cut(Cut::Output) => Some(Verdict::OutputLimit),
        _ if run.was_refused_memory() => Some(Verdict::MemoryLimit),
        _ => Some(Verdict::Crash),
    }
}

fn path_of(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("programs").join(name)
}

/// Builds a source, or says why it cannot be tested here.
fn build_with(path: &Path, options: &BuildOptions) -> Option<Arc<Program>> {
    let limits = Limits { time: Duration::from_secs(20), memory: 512 * MIB };
    let judge = Judge { wrapper: Some(&crate::carts::WRAPPER), ..Judge::new(limits) };
    match Program::build(&Target::Source(path.into()), &judge, options, &never()) {
        Err(Error::Build(why)) if why.contains("was not found") && env::var("CI").is_err() => {
            eprintln!("skipped: {why}");
            None
        }
        built => Some(built.unwrap_or_else(|error| panic!("{error}"))),
    }
}

fn build(path: &Path) -> Option<Arc<Program>> {
    build_with(path, &BuildOptions { no_sanitizers: true, ..BuildOptions::default() })
}

/// Each way, twice over, so that whatever one run left behind would show in the next.
fn assert_answers(program: &Arc<Program>, input: &str, expected: &str) {
    let mut runner = Runner::new(program.clone()).unwrap();
    for mode in [Mode::Quick, Mode::Quick, Mode::Fresh] {
        let run = runner.run(mode, &job(input), &never()).unwrap();
        assert_eq!(judge(&run, expected), None, "{:?} {mode:?} {run:?}", program.language);
    }
    assert_eq!(runner.worker.is_some(), program.launches.worker.is_some());
}

#[test]
fn programs_run_as_people_save_them() {
    let cp949: fn(&str) -> Vec<u8> = |text| encoding_rs::EUC_KR.encode(text).0.into();
    let utf16: fn(&str) -> Vec<u8> = |text| {
        "\u{feff}".encode_utf16().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect()
    };
    for (name, saved_as, heading, encode) in [
        ("Unusual.java", "[백준] 두 동전 #1.java", "", cp949),
        ("big_stack.c", "-o [백준] $HOME.C", "", utf16),
        ("deep.js", "#16197 두 동전.js", "", utf16),
        ("deep.py", "[골드] 'a' \"b\".py", "# -*- coding: cp949 -*-\n", cp949),
        ("raw.py", "os.py", "", cp949),
    ] {
        let text = heading.to_owned() + &fs::read_to_string(path_of("traits").join(name)).unwrap();
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(saved_as);
        fs::write(&path, encode(&text.replace('\n', "\r\n"))).unwrap();
        let Some(program) = build(&path) else { continue };
        assert_answers(&program, "100000\n", "100000");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1, "{name} left something behind");
    }
}

#[test]
fn solution_is_wrapped_in_every_language() {
    for entry in fs::read_dir(path_of("carts")).unwrap() {
        let Some(program) = build(&entry.unwrap().path()) else { continue };
        assert_answers(&program, "[[1,4],[0,0],[2,3]]\n", "133");
    }
}

#[test]
fn the_java_worker_outlives_exit_and_is_replaced_after_a_kill() {
    let Some(program) = build(&path_of("traits/Exits.java")) else { return };
    assert_answers(&program, "5\n", "5");
    let ending =
        |runner: &mut Runner, input| runner.run(Mode::Quick, &job(input), &never()).unwrap().ending;
    let mut runner = Runner::new(program.clone()).unwrap();
    assert_eq!(ending(&mut runner, "-5\n"), Ending::Exit(3));
    let crash = runner.run(Mode::Quick, &job("x\n"), &never()).unwrap();
    assert_eq!(crash.ending, Ending::Exit(1));
    assert!(program.in_users_terms(&crash.stderr).contains("traits/Exits.java:11)"), "{crash:?}");
    assert_eq!(runner.trust, 3);

    let endless = Job { time: Some(Duration::from_millis(300)), ..job("-1\n") };
    assert_eq!(runner.run(Mode::Quick, &endless, &never()).unwrap().ending, Ending::Cut(Cut::Time));
    assert!(runner.worker.is_none() && runner.trust == 3);
}

#[test]
fn every_misbehaviour_ends_in_its_verdict() {
    let options = BuildOptions { memory_limit: Some(200 * MIB), ..BuildOptions::default() };
    let Some(program) = build_with(&path_of("unruly.py"), &options) else { return };
    let mut runner = Runner::new(program.clone()).unwrap();
    for (way, verdict) in [
        ("flood", Some(Verdict::OutputLimit)),
        ("allocate", Some(Verdict::MemoryLimit)),
        ("grow", Some(Verdict::MemoryLimit)),
        ("bytes", Some(Verdict::Wrong)),
        ("raise", Some(Verdict::Crash)),
        ("exit", Some(Verdict::Crash)),
        ("close", None),
    ] {
        for mode in BOTH_WAYS {
            let run = runner.run(mode, &job(way), &never()).unwrap();
            assert_eq!(judge(&run, "1"), verdict, "{way} {mode:?}");
        }
    }
    assert_eq!(runner.trust, 3);
}

#[test]
fn a_program_that_never_ends_meets_the_time_limit() {
    let time_limit = Some(Duration::from_millis(50));
    let options = BuildOptions { time_limit, ..BuildOptions::default() };
    let Some(program) = build_with(&path_of("unruly.py"), &options) else { return };
    let mut runner = Runner::new(program.clone()).unwrap();
    for (way, mode) in [
        ("loop", Mode::Quick),
        ("loop", Mode::Fresh),
        ("sleep", Mode::Fresh),
        ("stop", Mode::Quick),
    ] {
        let run = runner.run(mode, &job(way), &never()).unwrap();
        assert_eq!(judge(&run, "1").unwrap(), Verdict::TimeLimit, "{way} {mode:?}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn no_child_outlives_its_run() {
    let Some(program) = build(&path_of("unruly.py")) else { return };
    let mut runner = Runner::new(program.clone()).unwrap();
    for way in ["orphan", "daemon", "daemon-and-loop"] {
        for mode in BOTH_WAYS {
            // The endless one is called off, as by Ctrl-C, once it has named its children.
            let stderr = runner.folder.stderr();
            let named = move || stderr.metadata().is_ok_and(|meta| meta.len() > 0);
            let stop: Stop = Arc::new(move || way.ends_with("loop") && named());
            let run = runner.run(mode, &job(way), &stop).unwrap();
            let children: Vec<&str> = run.stderr.split_whitespace().collect();
            assert_eq!(children.len(), 2, "{way} {mode:?} {run:?}");
            for pid in children {
                assert!(!Path::new("/proc").join(pid).exists(), "{way} {mode:?} left {pid}");
            }
        }
    }
}

#[test]
fn sanitizers_see_what_a_plain_run_does_not() {
    let options = BuildOptions { memory_limit: Some(200 * MIB), ..BuildOptions::default() };
    let Some(program) = build_with(&path_of("unruly.c"), &options) else { return };
    let mut runner = Runner::new(program.clone()).unwrap();
    let mut run = |mode, way| runner.run(mode, &job(way), &never()).unwrap();
    for (way, verdict) in
        [("null", Verdict::Crash), ("flood", Verdict::OutputLimit), ("grow", Verdict::MemoryLimit)]
    {
        assert_eq!(judge(&run(Mode::Fresh, way), "1").unwrap(), verdict, "{way}");
    }
    if program.launches.sanitized.is_none() && env::var("CI").is_err() {
        return eprintln!("skipped: {:?}", program.notes());
    }
    assert_eq!(judge(&run(Mode::Sanitized, "behave"), "1"), None);
    for way in ["index", "overflow"] {
        assert_eq!(judge(&run(Mode::Fresh, way), "1"), None);
        let run = run(Mode::Sanitized, way);
        assert_eq!(judge(&run, "1"), Some(Verdict::Crash), "{way}");
        assert!(program.in_users_terms(&run.stderr).contains("programs/unruly.c:1"), "{run:?}");
    }
}

#[test]
fn a_failed_build_gives_the_compilers_message_under_the_users_name() {
    let limits = Limits { time: Duration::from_secs(1), memory: 512 * MIB };
    for (tool, name) in [("gcc", "내 답.c"), ("python3", "내 답.py"), ("node", "내 답.js")] {
        if find_executable(tool.as_ref()).is_none() && env::var("CI").is_err() {
            eprintln!("skipped: no {tool}");
            continue;
        }
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join(name), "\nnot ( code\n").unwrap();
        let target = Target::Source(folder.path().join(name));
        let judge = Judge::new(limits);
        let built = Program::build(&target, &judge, &BuildOptions::default(), &never());
        let Err(Error::Build(message)) = built else { panic!("{name} was built") };
        assert!(message.contains("not ( code") && message.matches(name).count() > 1, "{message}");
        assert!(!message.contains("submission"), "{message}");
    }
}
