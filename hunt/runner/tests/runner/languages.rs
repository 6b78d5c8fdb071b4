//! The languages whose compilers the usual CI run lacks. `.ci/toolchains` installs them, and runs
//! these.

use gridproof_runner::{Ending, Error, Job, Mode, Role, Target};

use crate::support::{Setup, assert_answers, never, run};

/// The source prints 12 divided by its input, plus the number of its arguments and of its earlier
/// runs. For the input 0 it fails on its third line.
#[track_caller]
fn assert_runs(name: &str, text: &str, has_worker: bool) {
    let target = Target::Text { path: name.into(), text: text.into() };
    let program = Setup::new().try_build(&target).unwrap();
    assert_answers(&program, "4\n", "3");
    let is_quick = (0..5).any(|_| run(&program, Mode::Quick, "3\n").mode == Mode::Quick);
    assert_eq!(is_quick, has_worker);
    let crash = run(&program, Mode::Quick, "0\n");
    assert_ne!(crash.ending, Ending::Exit(0));
    let message = program.in_users_terms(&crash.stderr);
    assert!(message.contains(&format!("{name}:3")), "{message}");

    // This one comes from the cache.
    let generator = Setup::of(Role::Generator).try_build(&target).unwrap();
    let job = Job { args: &["17".into()], ..Job::new(b"6\n") };
    let made = generator.run(Mode::Quick, &job, &never()).unwrap();
    assert_eq!(made.output.excerpt(), "3", "{made:?}");

    let broken = Target::Text { path: name.into(), text: format!("{text}\n)") };
    let Err(Error::Build(message)) = Setup::new().try_build(&broken) else {
        panic!("it was built")
    };
    assert!(message.matches(name).count() > 1, "{message}");
}

#[test]
#[ignore = "needs Go"]
fn go() {
    let text = "package main; import (\"fmt\"; \"os\")\nfunc main() { var n int; fmt.Scan(&n)\n\
        fmt.Println(12/n + len(os.Args) - 1) }";
    assert_runs("mine.go", text, false);
}

#[test]
#[ignore = "needs Kotlin"]
fn kotlin() {
    let text = "var runs = 0\nfun main(words: Array<String>) { val n = readln().split(\" \").map { it.toInt() }\n\
        println(12 / n[0] + words.size + runs++); kotlin.system.exitProcess(0) }";
    assert_runs("mine.kt", text, true);
}

#[test]
#[ignore = "needs Mono"]
fn c_sharp() {
    let text = "using System; using System.Linq; using System.Numerics;\n\
        class P { static void Main(string[] words) { var n = BigInteger.Parse(Console.ReadLine());\n\
        Console.WriteLine(12 / n + words.Count()); } }";
    assert_runs("mine.cs", text, false);
}

#[test]
#[ignore = "needs TypeScript"]
fn typescript() {
    let text = "import * as fs from 'fs'; interface Unused { a: number }\n\
        const n: bigint = BigInt(fs.readFileSync(0, 'utf8'));\n\
        console.log(Number(12n / n) + process.argv.length - 2);";
    assert_runs("mine.ts", text, true);
}

#[test]
#[ignore = "needs Java 25"]
fn java_25() {
    let text = "record Pair(int a, int b) {}\nvoid main(String[] words) {\n\
        IO.println(12 / Integer.parseInt(IO.readln()) + words.length); }";
    assert_runs("mine.java", text, true);
}

#[test]
fn a_missing_compiler_is_named() {
    let mut setup = Setup::new();
    setup.options.compiler = Some("no-such-swiftc".into());
    let error = setup.try_build(&Target::Text { path: "a.swift".into(), text: String::new() });
    assert!(error.unwrap_err().to_string().contains("Swift: `no-such-swiftc` was not found"));
}
