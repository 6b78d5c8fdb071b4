//! A program gets what a judge gives it, and no more.

use std::time::Duration;

use gridproof_runner::{Cut, Ending, Job, Mode, Role, Target, limits::MIB};

use crate::support::{Setup, assert_answers, never, run};

const WITH_FILES: &str = "print(int(open('sum.in').read()) + 1, file=open('sum.out', 'w'))";

#[test]
fn no_input_file_is_made_up() {
    let guarded = "import os\nprint(os.path.exists('input.txt'))";
    let Some(program) = Setup::new().build("a.py", guarded) else { return };
    assert_answers(&program, "1", "False");

    let program = Setup::new().build("a.py", WITH_FILES).unwrap();
    let failed = run(&program, Mode::Quick, "1");
    assert_eq!(failed.ending, Ending::Exit(1));
    assert!(program.hints(&failed)[0].contains("sum.in and sum.out"));

    let innocent = "print(input() if True else open('input.txt').read())";
    let program = Setup::new().build("a.py", innocent).unwrap();
    assert!(program.hints(&run(&program, Mode::Fresh, "1")).is_empty());
}

#[test]
fn a_problem_may_demand_files() {
    let folder = tempfile::tempdir().unwrap();
    let script = folder.path().join("a.py");
    std::fs::write(&script, WITH_FILES).unwrap();
    let plain = Target::Text { path: "a.py".into(), text: "print(int(input() or 0) + 1)".into() };
    for (role, target, expected) in [
        (Role::Solution, Target::Source(script.clone()), "2"),
        (Role::Solution, Target::Command(vec!["python3".into(), script.into()]), "2"),
        (Role::Reference, plain, "2"),
        (Role::Solution, Target::Command(vec!["cat".into(), "sum.in".into()]), ""),
    ] {
        let mut setup = Setup::of(role);
        setup.judge.input_file = Some("sum.in".into());
        setup.judge.output_file = Some("sum.out".into());
        let Some(program) = setup.build_target(&target) else { return };
        assert_answers(&program, "1", expected);
    }
}

#[test]
fn a_jobs_files_are_its_own() {
    let text = "import os\nprint(sorted(os.listdir()))\n\
        if open('a').read() == 'long': open('result', 'w').write('seen')";
    let Some(program) = Setup::of(Role::Helper).build("a.py", text) else { return };
    for content in ["long", "lo", "long!", "long", "long"] {
        let files = [("a", content.as_bytes())];
        let job = Job { files: &files, collect: Some("result"), ..Job::new(b"") };
        let run = program.run(Mode::Quick, &job, &never()).unwrap();
        assert_eq!(run.output.excerpt(), "['a', 'submission.py']");
        assert_eq!(run.collected, (content == "long").then(|| b"seen".to_vec()));
    }
}

#[test]
fn input_and_output_may_be_over_64_mib() {
    let program = Setup::new().build_target(&Target::Command(vec!["cat".into()])).unwrap();
    let mut input = vec![b'x'; 80 << 20];
    input[3 << 20] = b'y';
    let run = program.run(Mode::Quick, &Job::new(&input), &never()).unwrap();
    assert!(run.ending == Ending::Exit(0) && *run.output == *input);
    assert!(run.output.excerpt().len() < 40_000);
}

#[test]
fn the_runtimes_own_memory_comes_on_top() {
    let mut setup = Setup::new();
    setup.judge.limits.memory = 4 * MIB;
    let Some(program) = setup.build("a.py", "print(len([0] * 10001))") else { return };
    assert_answers(&program, "", "10001");
}

#[test]
fn the_stack_is_as_large_as_the_memory() {
    let text = "#include <stdio.h>\nint down(int n) { volatile char frame[300000]; frame[0] = 1;\n\
        return n ? down(n - 1) + frame[0] : 0; }\nint main(void) { printf(\"%d\", down(1000)); }";
    let mut setup = Setup::new();
    setup.judge.limits.memory = 1024 * MIB;
    let Some(program) = setup.build("a.c", text).filter(|_| cfg!(target_os = "linux")) else {
        return;
    };
    assert_answers(&program, "", "1000");
}

#[test]
fn a_reference_is_spared_what_a_solution_gets_a_hint_for() {
    let digits = "import sys\nif not hasattr(sys, 'get_int_max_str_digits'): exit('set_int_max_str_digits')\n\
        print(len(str(10 ** 5000)))";
    let recursion = "const down = (n) => n && down(n - 1) + 1;\nconsole.log(down(100000));";
    for (name, text, answer, hint) in
        [("a.py", digits, "5001", "4,300 digits"), ("a.js", recursion, "100000", "--stack-size")]
    {
        let Some(reference) = Setup::of(Role::Reference).build(name, text) else { continue };
        assert_answers(&reference, "", answer);
        let solution = Setup::new().build(name, text).unwrap();
        let failed = run(&solution, Mode::Quick, "");
        assert_eq!(failed.ending, Ending::Exit(1));
        assert!(solution.hints(&failed)[0].contains(hint), "{failed:?}");
    }
}

#[test]
fn only_some_judges_give_python_more_time() {
    let mut setup = Setup::new();
    setup.judge.limits.time = Duration::from_millis(100);
    let Some(program) = setup.build("a.py", "while True: pass") else { return };
    assert_eq!(program.limits.time, Duration::from_millis(2300));

    setup.judge.extra_time = false;
    let program = setup.build("a.py", "while True: pass").unwrap();
    let slow = run(&program, Mode::Fresh, "");
    assert_eq!((slow.ending, program.limits.time.as_millis()), (Ending::Cut(Cut::Time), 100));
    assert!(program.hints(&slow)[0].contains("--time-limit"));
}

#[test]
fn void_main_is_named_as_the_cause_of_an_exit_code() {
    let text = "#include <stdlib.h>\nvoid main() { exit(3); }";
    let Some(program) = Setup::new().build("a.c", text) else { return };
    assert!(program.hints(&run(&program, Mode::Quick, ""))[0].contains("int main"));
}

#[test]
fn a_program_with_its_own_allocator_draws_no_report() {
    let text = "#include <cstdio>\nstatic char pool[999]; static size_t used = 1;\n\
        void *operator new(size_t size) { return pool + (used += size) - size; }\n\
        void operator delete(void *) noexcept {}\n\
        int main() { long *volatile one = new long(1); printf(\"%ld\", *one); delete one; }";
    let mut setup = Setup::new();
    setup.options.no_sanitizers = false;
    let Some(program) = setup.build("a.cpp", text) else { return };
    let run = run(&program, Mode::Sanitized, "");
    assert_eq!((run.ending, &*run.output), (Ending::Exit(0), &b"1"[..]), "{run:?}");
    assert!(run.mode == Mode::Sanitized || std::env::var("CI").is_err(), "{:?}", program.notes());
}
