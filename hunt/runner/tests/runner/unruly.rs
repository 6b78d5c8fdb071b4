//! Each misbehaviour ends in the same way in every mode, and leaves nothing behind.

use std::{sync::Arc, time::Duration};

use gridproof_runner::{Cut, Ending, Job, Mode, Stop, limits::MIB};

use crate::support::{Setup, assert_answers, run, text_of};

const BOTH_WAYS: [Mode; 2] = [Mode::Quick, Mode::Fresh];

#[test]
fn every_misbehaviour_has_its_ending() {
    let mut setup = Setup::new();
    setup.options.memory_limit = Some(100 * MIB);
    let python = [
        ("flood", Ending::Cut(Cut::Output)),
        ("allocate", Ending::Exit(1)),
        ("grow", Ending::Cut(Cut::Memory)),
        ("raise", Ending::Exit(1)),
        ("exit", Ending::Exit(7)),
        ("close", Ending::Exit(0)),
    ];
    let c = [
        ("null", Ending::Signal(libc::SIGSEGV)),
        ("flood", Ending::Cut(Cut::Output)),
        ("grow", Ending::Cut(Cut::Memory)),
    ];
    for (name, ways) in [("unruly.py", &python[..]), ("unruly.c", &c)] {
        let Some(program) = setup.build(name, &text_of(name)) else { continue };
        for &(way, ending) in ways {
            // A quick run that ends badly is repeated fresh, and a difference would drop the program.
            let run = run(&program, Mode::Quick, way);
            assert_eq!(run.ending, ending, "{name} {way}");
            assert_eq!(run.ran_out_of_room(), matches!(way, "allocate" | "grow"), "{name} {way}");
        }
        assert_answers(&program, "behave", "1");
    }
}

#[test]
fn a_program_that_never_ends_meets_the_time_limit() {
    let mut setup = Setup::new();
    setup.options.time_limit = Some(Duration::from_millis(100));
    let Some(program) = setup.build("a.py", &text_of("unruly.py")) else { return };
    for (way, mode) in [("loop", Mode::Quick), ("sleep", Mode::Fresh), ("stop", Mode::Quick)] {
        let ending = run(&program, mode, way).ending;
        assert!(matches!(ending, Ending::Cut(Cut::Time | Cut::Idle)), "{way}: {ending:?}");
    }
}

#[test]
fn a_run_that_is_called_off_says_so() {
    let Some(program) = Setup::new().build("a.py", "while input() == 'a' or 1:\n while 1: pass")
    else {
        return;
    };
    let stop: Stop = Arc::new(|| true);
    for mode in BOTH_WAYS {
        let run = program.run(mode, &Job::new(b"a"), &stop).unwrap();
        assert_eq!(run.ending, Ending::Cut(Cut::Stopped));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn no_child_outlives_its_run() {
    let Some(program) = Setup::new().build("a.py", &text_of("unruly.py")) else { return };
    for way in ["orphan", "daemon", "daemon-and-loop"] {
        for mode in BOTH_WAYS {
            let job = Job { time: Some(Duration::from_millis(300)), ..Job::new(way.as_bytes()) };
            let run = program.run(mode, &job, &crate::support::never()).unwrap();
            let children: Vec<&str> = run.stderr.split_whitespace().collect();
            assert_eq!(children.len(), 2, "{way} {mode:?} {run:?}");
            for pid in children {
                assert!(
                    !std::path::Path::new("/proc").join(pid).exists(),
                    "{way} {mode:?} left {pid}"
                );
            }
        }
    }
}
