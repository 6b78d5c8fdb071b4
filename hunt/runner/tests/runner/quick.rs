//! A quick mode gives what a fresh process gives, even for programs that try to leak state between
//! runs.

use std::{collections::HashSet, ffi::OsString, time::Duration};

use gridproof_runner::{Cut, Ending, Job, Mode, Program, Role, Run, Sanitizers};

use crate::support::{Setup, assert_answers, never, run, text_of};

/// Whether a worker can reset a compiled program on this system.
const CAN_RESET: bool = cfg!(all(target_os = "linux", target_arch = "x86_64"));

/// Runs the inputs by turns, and compares each run with a fresh one. Returns those that stayed
/// quick.
#[track_caller]
fn quick_runs(program: &Program, inputs: &[&str]) -> Vec<Run> {
    let fresh: Vec<Run> = inputs.iter().map(|input| run(program, Mode::Fresh, input)).collect();
    let mut runs = Vec::new();
    for (input, fresh) in inputs.iter().zip(&fresh).cycle().take(6 + 6 * inputs.len()) {
        let quick = run(program, Mode::Quick, input);
        assert_eq!(
            (quick.ending, &quick.output),
            (fresh.ending, &fresh.output),
            "{input}: {quick:?}"
        );
        runs.push(quick);
    }
    runs.retain(|run| run.mode == Mode::Quick);
    runs
}

/// How many processes there were. Each named itself on standard error.
fn processes(runs: &[Run]) -> usize {
    runs.iter().map(|run| &run.stderr).collect::<HashSet<_>>().len()
}

/// Whether no audit has dropped the program, and the last run was a worker's.
fn is_still_quick(program: &Program, input: &str) -> bool {
    (0..20).any(|_| run(program, Mode::Quick, input).mode == Mode::Quick)
}

#[test]
fn cpp_is_reset_whatever_it_leaves_behind() {
    let Some(program) = Setup::of(Role::Reference).build("a.cpp", &text_of("leaks.cpp")) else {
        return;
    };
    let ways = [
        "globals",
        "srand",
        "atexit",
        "unflushed",
        "unread a b c",
        "unread",
        "iostream",
        "array",
        "heap",
        "stack",
        "rounding",
        "clock",
        "files",
        "status",
    ];
    let runs = quick_runs(&program, &ways);
    assert!(!CAN_RESET || runs.len() > 40 && processes(&runs) == 1, "{runs:?}");

    // A crash takes the worker with it, and the next run gets a new one.
    assert_eq!(run(&program, Mode::Quick, "abort").ending, Ending::Signal(libc::SIGABRT));
    assert!(!CAN_RESET || processes(&quick_runs(&program, &["globals"])) == 1);

    for words in [&["a"][..], &["longer"], &["b", ""], &["c", "d"], &[]] {
        let args: Vec<OsString> = words.iter().map(Into::into).collect();
        let job = Job { args: &args, ..Job::new(b"arguments") };
        let [quick, fresh] =
            [Mode::Quick, Mode::Fresh].map(|mode| program.run(mode, &job, &never()));
        assert_eq!(quick.unwrap().output, fresh.unwrap().output);
    }

    for way in ["thread", "signal", "mmap"] {
        let program = Setup::of(Role::Reference).build("a.cpp", &text_of("leaks.cpp")).unwrap();
        quick_runs(&program, &[way]);
        let runs = quick_runs(&program, &[way, "globals", "unread a b", "files"]);
        assert!(!CAN_RESET || runs.len() > 10 && processes(&runs) == runs.len(), "{way}: {runs:?}");
    }
}

#[test]
fn c_may_use_the_librarys_names_for_itself() {
    let text = "#include <stdio.h>\nint link[9], dup, kill, pipe, wait;\n\
        int read(void) { int n; return scanf(\"%d\", &n) * n; }\n\
        int main(void) { printf(\"%d\", link[0] += read() + dup++ + kill + pipe + wait); }";
    let Some(program) = Setup::new().build("a.c", text) else { return };
    assert_answers(&program, "4", "4");
    assert!(!CAN_RESET || is_still_quick(&program, "4"));
}

#[test]
fn python_is_reset_whatever_it_leaves_behind() {
    let text = r#"
import atexit, io, os, random, sys
from functools import *
from sys import stdin
class Node: seen = 0
@lru_cache(None)
def once(): print("computed")
way = stdin.readline().strip()
Node.seen += 1
once(), once()
print(Node.seen, "left" in dir(), sys.getrecursionlimit() > 5000)
left = 1
sys.setrecursionlimit(9000)
if way == "seed": print(random.random() == random.Random(1).random()); random.seed(1)
if way == "atexit": atexit.register(print, "late")
if way == "exit": exit()
if way == "status": sys.exit(3)
if way == "unread": print(input())
if way == "open": out = open(1, "w"); out.write(open(0).read())
if way == "raw": os.write(1, os.read(0, os.fstat(0).st_size))
if way == "swap": sys.stdout = io.TextIOWrapper(sys.stdout.buffer); print("swapped")
if way == "loop":
    for line in stdin: break
print(os.path.os.getpid(), file=sys.stderr)
"#;
    let Some(program) = Setup::of(Role::Reference).build("a.py", text) else { return };
    let ways =
        ["seed", "atexit", "exit", "status", "unread\na\nb", "open", "raw", "swap", "loop\na\nb"];
    let mut runs = quick_runs(&program, &ways);
    runs.retain(|run| !run.stderr.is_empty());
    assert!(runs.len() > 20 && processes(&runs) == 1, "{runs:?}");
}

#[test]
fn python_that_changes_a_module_gets_a_fork() {
    for change in [
        "import math\nmath.pi += 1\nprint(math.pi)",
        "import math\nalias = math\nalias.pi += 1\nprint(math.pi)",
        "from collections import *\nprint(hasattr(Counter, 'x'))\nCounter.x = 1",
        "import sys\nsys.path.append('x')\nprint(len(sys.path))",
        "from decimal import *\ngetcontext().prec += 1\nprint(Decimal(1) / 3)",
        "import threading\nthreading.Timer(0.001, print, [1]).start()",
    ] {
        let text = format!("{change}\nimport os, sys\nprint(os.path.os.getpid(), file=sys.stderr)");
        let Some(program) = Setup::of(Role::Reference).build("a.py", &text) else { return };
        // The first run is never audited, so it shows the way that the script was given.
        let first = run(&program, Mode::Quick, "");
        let mut runs = quick_runs(&program, &[""]);
        runs.push(first);
        assert!(runs.len() > 2 && processes(&runs) == runs.len(), "{change}: {runs:?}");
    }
}

#[test]
fn the_first_difference_drops_a_program_to_a_slower_mode() {
    let text =
        "from collections import Counter\nalias = Counter\nprint(hasattr(alias, 'x'))\nalias.x = 1";
    let Some(program) = Setup::of(Role::Reference).build("a.py", text) else { return };
    assert!(!quick_runs(&program, &[""]).is_empty());
    program.distrust_quick();
    assert!(!is_still_quick(&program, ""));
}

#[test]
fn a_solutions_hash_seed_varies_and_a_references_does_not() {
    let text = "import sys\nprint(hash('a'), file=sys.stderr)";
    for (role, varies) in [(Role::Solution, true), (Role::Reference, false)] {
        let Some(program) = Setup::of(role).build("a.py", text) else { return };
        assert_eq!(processes(&quick_runs(&program, &["", "", ""])) > 1, varies);
    }
}

#[test]
fn node_is_reset_whatever_it_leaves_behind() {
    let text = r#"
const fs = require("fs");
const first = Buffer.alloc(1);
fs.readSync(0, first, 0, 1, null);
const way = String(first);
leaked = typeof leaked === "undefined" ? 1 : leaked + 1;
console.log(leaked, [way]);
if (way === "f") process.stdout.write(fs.readFileSync(0, "utf8") + fs.readFileSync("/dev/stdin"));
if (way === "d") process.stdin.on("data", (text) => console.log(`${text}`)).on("end", () => console.log("end"));
if (way === "l") {
    const lines = require("readline").createInterface({ input: process.stdin, output: process.stdout });
    lines.on("line", (line) => console.log(line)).on("close", () => { process.exit(); console.log("never"); });
}
if (way === "t") setTimeout(() => console.info("later"), 1);
if (way === "e") process.on("exit", () => console.log("bye"));
if (way === "s") process.exitCode = 3;
"#;
    let Some(program) = Setup::new().build("a.js", text) else { return };
    assert!(quick_runs(&program, &["f1\n", "d2\n", "l3\n4\n", "t", "e", "-"]).len() > 20);
    assert_eq!(run(&program, Mode::Quick, "s").ending, Ending::Exit(3));
    assert!(is_still_quick(&program, "-"));

    for text in
        ["Array.prototype.n = ([].n ?? 0) + 1; console.log([].n)", "require('vm'); console.log(1)"]
    {
        let program = Setup::new().build("a.js", text).unwrap();
        assert_answers(&program, "", "1");
        assert!(!is_still_quick(&program, ""), "{text}");
    }
}

#[test]
fn rust_forks_and_may_be_of_the_2024_edition() {
    let text = "use std::{io, sync::atomic::*, thread};\nstatic RUNS: AtomicU8 = AtomicU8::new(0);\n\
        fn main() { let text = io::read_to_string(io::stdin()).unwrap();\n\
        if let Ok(n) = text.parse::<u8>() && n > 0 {\n\
        thread::spawn(move || println!(\"{}\", n + RUNS.fetch_add(1, Ordering::SeqCst))).join().unwrap(); } }";
    let Some(program) = Setup::new().build("a.rs", text) else { return };
    assert_answers(&program, "7", "7");
    assert_eq!(is_still_quick(&program, "7"), cfg!(target_os = "linux"));
}

#[test]
fn the_java_worker_outlives_exit_and_is_replaced_after_a_kill() {
    let Some(program) = Setup::new().build("traits/Exits.java", &text_of("traits/Exits.java"))
    else {
        return;
    };
    assert_answers(&program, "5\n", "5");
    assert_eq!(run(&program, Mode::Quick, "-5\n").ending, Ending::Exit(3));
    let crash = run(&program, Mode::Quick, "x\n");
    assert!(program.in_users_terms(&crash.stderr).contains("traits/Exits.java:11)"), "{crash:?}");

    let endless = Job { time: Some(Duration::from_millis(200)), ..Job::new(b"-1\n") };
    assert_eq!(
        program.run(Mode::Quick, &endless, &never()).unwrap().ending,
        Ending::Cut(Cut::Time)
    );
    assert_answers(&program, "6\n", "6");
}

#[test]
fn sanitizers_see_what_a_plain_run_does_not() {
    let mut setup = Setup::of(Role::Reference);
    setup.options.no_sanitizers = false;
    let Some(program) = setup.build("my/unruly.c", &text_of("unruly.c")) else { return };
    assert_eq!(program.sanitizers(), Sanitizers::Building);
    let good = run(&program, Mode::Sanitized, "behave");
    if program.sanitizers() == Sanitizers::None && std::env::var("CI").is_err() {
        return eprintln!("skipped: {:?}", program.notes());
    }
    assert_eq!((good.mode, good.ending), (Mode::Sanitized, Ending::Exit(0)));
    for way in ["index", "overflow"] {
        assert_eq!(run(&program, Mode::Fresh, way).ending, Ending::Exit(0));
        let run = run(&program, Mode::Sanitized, way);
        assert_eq!((run.mode, run.ending), (Mode::Sanitized, Ending::Exit(1)), "{way}");
        assert!(program.in_users_terms(&run.stderr).contains("my/unruly.c:1"), "{run:?}");
    }
}

#[test]
fn many_threads_share_one_program() {
    let Some(program) = Setup::new().build("a.py", "print(int(input()) * 2)") else { return };
    std::thread::scope(|scope| {
        for thread in 0..3 {
            let program = &program;
            scope.spawn(move || {
                for number in (thread..150).step_by(3) {
                    let run = run(program, Mode::Quick, &number.to_string());
                    assert_eq!(run.output.excerpt(), (2 * number).to_string());
                }
            });
        }
    });
}

#[test]
fn an_exit_code_is_repeated_fresh_unless_the_job_expects_it() {
    let Some(program) = Setup::of(Role::Helper).build("a.py", "raise SystemExit(3)") else {
        return;
    };
    let quick_runs = |expects_any_exit_code| {
        let job = Job { expects_any_exit_code, ..Job::new(b"") };
        let runs = (0..20).map(|_| program.run(Mode::Quick, &job, &never()).unwrap());
        runs.filter(|run| run.mode == Mode::Quick && run.ending == Ending::Exit(3)).count()
    };
    assert_eq!(quick_runs(false), 0);
    assert!(quick_runs(true) > 10);
}
