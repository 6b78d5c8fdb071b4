//! Whole hunts and checks of small folders.

use std::{env, fs, os::unix::fs::symlink, time::Duration};

use tempfile::TempDir;

use crate::{Folder, FolderCheck, Hunt, Overrides, Problem, Target, Verdict, run::find_executable};

/// Whether the tool is installed. In CI it must be.
pub(super) fn has_tool(tool: &str) -> bool {
    let is_installed = find_executable(tool.as_ref()).is_some();
    if !is_installed {
        assert!(env::var_os("CI").is_none(), "CI needs {tool}");
        eprintln!("skipped: {tool} is not installed");
    }
    is_installed
}

fn folder(files: &[(&str, &str)]) -> TempDir {
    let dir = tempfile::tempdir().unwrap();
    for (name, text) in files {
        fs::write(dir.path().join(name), text).unwrap();
    }
    dir
}

/// A hunt that sends a source the folder's samples, and nothing else.
fn hunt_on_samples(dir: &TempDir, name: &str, text: &str) -> Hunt {
    let folder = Folder::read(Some(dir.path()), &Overrides::default()).unwrap();
    let target = Target::Text { path: name.into(), text: text.into() };
    Hunt { time: None, cases: Some(0), ..Hunt::new(Problem::Folder(folder.into()), target) }
}

fn verdicts(hunt: &Hunt) -> Vec<Verdict> {
    let report = hunt.run(|| false, |_| {}).unwrap();
    report.puzzles[0].failures.iter().map(|failure| failure.kind).collect()
}

#[test]
fn a_stack_overflow_under_the_sanitizers_alone_is_no_finding() {
    // The sanitizer build is told from the plain one by the runtime that it links.
    let source = "#include <stdio.h>\n\
        __attribute__((weak)) void __asan_init(void);\n\
        int down(int n) { volatile char frame[9999]; frame[0] = 1; return n ? down(n - 1) + frame[0] : 0; }\n\
        int main(void) { if (__asan_init) FAULT; puts(\"1\"); }";
    if !cfg!(target_os = "linux") || !has_tool("gcc") {
        return;
    }
    let dir = folder(&[("1.in", "1\n"), ("1.out", "1\n"), ("metadata.yaml", "memoryLimitMb: 16")]);
    let with = |fault| verdicts(&hunt_on_samples(&dir, "a.c", &source.replace("FAULT", fault)));
    // This shows that the sanitizer build runs, and comes to the fault.
    assert_eq!(with("*(volatile int *)0 = 1"), [Verdict::Sanitizer]);
    assert_eq!(with("printf(\"%d\", down(1000000))"), []);
}

#[test]
fn a_function_keeps_its_language_whatever_folder_its_compiler_lies_in() {
    if !has_tool("python3") {
        return;
    }
    let dir = folder(&[
        ("input.spec", "call f(n)\nwhere\n  1 <= n <= 9\n"),
        ("1.in", "2\n"),
        ("1.out", "4\n"),
    ]);
    let compiler = dir.path().join("c++/python3");
    fs::create_dir(dir.path().join("c++")).unwrap();
    symlink(find_executable("python3".as_ref()).unwrap(), &compiler).unwrap();
    let mut hunt = hunt_on_samples(&dir, "a.py", "def f(n):\n    return n + 1\n");
    hunt.build.compiler = Some(compiler.into());
    assert_eq!(verdicts(&hunt), [Verdict::Wrong]);
}

#[test]
fn a_check_shares_its_time_evenly_between_the_inputs_and_each_program() {
    let check = FolderCheck { time: Some(Duration::from_secs(12)), ..FolderCheck::default() };
    let shares = [0, 1, 3].map(|programs| check.time_for_each_step(programs).unwrap().as_secs());
    assert_eq!(shares, [12, 6, 3]);
}

#[test]
fn a_check_with_no_time_left_still_gives_each_program_the_samples() {
    let wrong = "#!/bin/sh\necho 0";
    let dir = folder(&[
        ("1.in", "1\n"),
        ("1.out", "1\n"),
        ("generator.sh", "#!/bin/sh\necho $1"),
        ("correct.sh", "#!/bin/sh\ncat"),
        ("correct_not.sh", wrong),
        ("rejected.sh", wrong),
    ]);
    let check = FolderCheck { time: Some(Duration::ZERO), cases: None, ..FolderCheck::default() };
    let report = check.run(dir.path(), || false, |_| {});
    let folder = report.folder.as_ref().unwrap();
    assert_eq!((report.cases, &folder.broken), (0, &None));
    assert_eq!(report.failures[0].solver, "correct_not.sh");
    assert!(folder.rejected["rejected.sh"].is_some());
}
