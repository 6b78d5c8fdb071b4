//! Small parts in Python, C and Java, built and run.

use std::{
    collections::HashSet, env, os::unix::fs::MetadataExt, path::PathBuf, sync::Arc, time::Duration,
};

use tempfile::TempDir;

use super::*;
use crate::{
    BuildOptions, Limits,
    limits::MIB,
    run::{Cut, Mode, find_executable},
};

fn never() -> Stop {
    Arc::new(|| false)
}

struct Problem {
    folder: TempDir,
    setup: Setup,
}

impl Problem {
    /// `None` if one of the tools is missing. In CI none may be.
    fn needing(tools: &[&str]) -> Option<Self> {
        if let Some(tool) = tools.iter().find(|tool| find_executable(tool.as_ref()).is_none()) {
            assert!(env::var_os("CI").is_none(), "CI needs {tool}");
            eprintln!("skipped: {tool} is not installed");
            return None;
        }
        let limits = Limits { time: Duration::from_secs(1), memory: 256 * MIB };
        let setup = Setup::new(limits, &BuildOptions::default(), &never());
        Some(Self { folder: tempfile::tempdir().unwrap(), setup })
    }

    fn write(&self, name: &str, text: &str) -> PathBuf {
        let path = self.folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, text).unwrap();
        path
    }

    fn generator(&self, name: &str, text: &str) -> Generator {
        Generator::new(&self.write(name, text), &self.setup)
    }

    fn reference(&self, text: &str) -> Reference {
        Reference::new(&[self.write("correct.py", text)], &self.setup)
    }
}

fn output(reference: &Reference, input: &str) -> Output {
    match reference.answer(input, None, &never()).unwrap() {
        Answered::Output(output) => output,
        _ => panic!("no answer"),
    }
}

#[track_caller]
fn assert_broken<T>(result: Result<T, Error>, words: &[&str]) {
    let Err(Error::Broken(message)) = result else { panic!("it is not broken") };
    assert!(words.iter().all(|word| message.contains(word)), "{message}");
}

#[test]
fn a_generator_gets_its_seed_and_stays_warm() {
    let Some(problem) = Problem::needing(&["python3", "javac"]) else { return };
    let java = "class G { static int calls; public static void main(String[] a) { \
        System.out.println(String.join(\"\", a) + \" \" + ++calls); \
        System.err.print(System.getProperty(\"sun.java.command\")); } }";
    let python = "import os, sys\nprint(''.join(sys.argv[1:]), 1)\n\
        print('GridproofWorker' * bool(sys._getframe().f_back), file=sys.stderr)";
    for (name, text) in [("G.java", java), ("g.py", python)] {
        let generator = problem.generator(name, text);
        for seed in [7, 999_999_999, 0, 1] {
            assert_eq!(generator.generate(Some(seed), &never()).unwrap(), format!("{seed} 1\n"));
        }
        assert_eq!(generator.generate(None, &never()).unwrap(), " 1\n");
        let sixth = generator.0.with_runner(|it| generator.0.run(it, &Job::new(b""), &never()));
        assert!(sixth.unwrap().stderr.contains("GridproofWorker"), "{name}");
    }
}

#[test]
fn the_order_of_a_python_set_repeats_in_a_generator() {
    let Some(problem) = Problem::needing(&["python3"]) else { return };
    let make =
        || problem.generator("g.py", "print(*set('abcdefghijklm'))").generate(None, &never());
    assert_eq!(make().unwrap(), make().unwrap());
}

#[test]
fn a_part_that_does_otherwise_when_warm_runs_fresh() {
    let Some(problem) = Problem::needing(&["python3"]) else { return };
    let is_fresh = "import sys\nfresh = sys._getframe().f_back is None\n";
    for deed in ["print(fresh)", "assert fresh\nprint(True)"] {
        let reference = problem.reference(&format!("{is_fresh}{deed}"));
        for _ in 0..4 {
            assert_eq!(output(&reference, "").excerpt(), "True\n");
        }
    }
    let reference = problem.reference(&format!("{is_fresh}print(input() == 'easy' or fresh)"));
    (0..4).for_each(|_| drop(output(&reference, "easy\n")));
    let (answered, _) = reference.fresh_answer("hard\n", &never()).unwrap();
    assert!(matches!(answered, Answered::Output(it) if it.excerpt() == "True\n"));
}

#[test]
fn a_generator_at_fault_is_named_with_its_seed() {
    let Some(problem) = Problem::needing(&["python3"]) else { return };
    for (text, words) in [
        ("\n[].pop()", "g.py\", line 2"),
        ("import os\nos.write(1, b'\\xff')", "not UTF-8"),
        ("while True: print('1' * 99999)", "more than 64 MiB"),
    ] {
        let generated = problem.generator("g.py", text).generate(Some(5), &never());
        assert_broken(generated, &["the generator", "g.py", "(seed 5)", words]);
    }
}

#[test]
fn an_answer_is_kept_whole_until_its_last_clone_goes() {
    let Some(problem) = Problem::needing(&["python3"]) else { return };
    let reference = problem.reference("import sys\nsys.stdout.write(sys.stdin.read())");
    let long = "1234567 ".repeat(100_000);
    let first = output(&reference, &long);
    let others = ["1 2", "\n1\r\n 2 \n", "12", "1 2 3", ""].map(|text| output(&reference, text));
    drop(reference);
    assert_eq!(fs::read_to_string(first.path()).unwrap(), long);
    assert!(first.excerpt().len() < 40_000);

    assert_eq!(others[0].hash(), others[1].hash());
    assert_eq!(others.iter().map(Output::hash).collect::<HashSet<_>>().len(), 4);
    let on_file = problem.write("sample.out", &long.replace(' ', "\r\n"));
    assert_eq!(Output::from_file(&on_file).unwrap().hash(), first.hash());
    assert!(on_file.exists());

    let path = first.path().to_owned();
    drop(first);
    assert!(!path.exists());
}

#[test]
fn an_input_of_64_mib_is_taken_and_a_longer_one_refused() {
    let Some(problem) = Problem::needing(&["python3"]) else { return };
    let reference = problem.reference("import sys\nprint(len(sys.stdin.buffer.read()))");
    let input = "1".repeat(64 << 20);
    assert_eq!(output(&reference, &input).excerpt(), "67108864\n");
    let refused = reference.answer(&(input + "1"), None, &never());
    assert!(matches!(refused, Err(Error::Request(why)) if why.contains("64 MiB")));
}

#[test]
fn a_reference_that_cannot_finish_is_told_from_one_that_crashes() {
    let Some(problem) = Problem::needing(&["python3"]) else { return };
    let reference = problem.reference("exec(input())");
    let answer = |input, slice| reference.answer(input, slice, &never());
    let slice = Some(Duration::from_millis(50));
    assert!(matches!(answer("while True: pass", slice), Ok(Answered::Overran)));
    assert!(matches!(answer("bytearray(1 << 60)", None), Ok(Answered::OverLimit)));
    assert_broken(answer("1 / 0", None), &["the reference", "exit code 1", "ZeroDivisionError"]);
    let stop: Stop = Arc::new(|| true);
    assert!(matches!(reference.answer("while True: pass", None, &stop), Err(Error::Interrupted)));
}

#[test]
fn the_reference_is_the_first_that_builds() {
    let Some(problem) = Problem::needing(&["python3"]) else { return };
    let paths = [("correct.cs", ""), ("correct_a.py", "not ( code"), ("correct_b.py", "print(2)")]
        .map(|(name, text)| problem.write(name, text));
    assert_eq!(Reference::new(&paths, &problem.setup).build().unwrap(), paths[2]);
    for (count, words) in [(2, "not ( code"), (1, "correct.cs: gridproof builds")] {
        let built = build_all(Some(&Reference::new(&paths[..count], &problem.setup)), &[]);
        let Err(Error::Build(message)) = built else { panic!("{built:?}") };
        assert!(
            message.starts_with("the reference cannot") && message.contains(words),
            "{message}"
        );
    }
}

#[test]
fn a_validator_is_built_only_when_asked_and_may_refuse_in_any_way() {
    let Some(problem) = Problem::needing(&["python3"]) else { return };
    let path = problem.write("validator.py", "not ( code");
    let validator = Validator::new(&path, &problem.setup);
    problem.write("validator.py", "import os, sys\nexec(input())");
    let objection = |input| validator.objection(input, &never()).unwrap();
    assert_eq!(objection("pass"), None);
    assert_eq!(objection("sys.exit('N is 0')").unwrap(), "N is 0");
    assert!(objection("os.abort()").unwrap().ends_with("SIGABRT, it aborted, with no message"));
    assert!(objection("sys.exit('é' * 9000)").unwrap().len() < 2100);
}

#[test]
fn a_checker_gets_its_four_files_and_its_exit_code_decides() {
    let Some(problem) = Problem::needing(&["python3"]) else { return };
    let text = "import sys\ncode, got, answer = (open(it).read() for it in sys.argv[1:4])\n\
        with open(sys.argv[4], 'w') as result: result.write(f'{got}, not {answer}')\nsys.exit(int(code))";
    let checker = Checker::new(&problem.write("checker.py", text), &problem.setup);
    let (got, answer) = (problem.write("got", "5"), problem.write("answer", "6"));
    let objection = |code| checker.objection(code, &got, &answer, &never());
    assert_eq!(objection("0").unwrap(), None);
    for code in ["1", "2"] {
        assert_eq!(objection(code).unwrap().unwrap(), "5, not 6");
    }
    assert_broken(objection("3"), &["the checker", "exit code 3", "5, not 6"]);
}

#[test]
fn a_checker_never_sees_blanks_at_the_end_of_a_line() {
    let Some(problem) = Problem::needing(&["python3"]) else { return };
    let text = "import sys\nsys.exit(str([open(it, 'rb').read() for it in sys.argv[2:4]]))";
    let checker = Checker::new(&problem.write("checker.py", text), &problem.setup);
    let (got, answer) =
        (problem.write("got", " 1  4 \n\n2\t\n\n"), problem.write("a", "1\r\n4\r\n"));
    let seen = checker.objection("", &got, &answer, &never()).unwrap().unwrap();
    assert_eq!(seen, r"[b' 1  4\n\n2', b'1\n4']");
}

#[test]
fn testlib_is_found_above_the_folder_or_where_the_user_says() {
    let Some(mut problem) = Problem::needing(&["g++"]) else { return };
    let generate = |problem: &Problem| {
        let text = "#include \"testlib.h\"\n#include <cstdio>\nint main() { std::puts(PLACE); }";
        problem.generator("set/a/generator.cpp", text).generate(None, &never())
    };
    let missing = generate(&problem).unwrap_err().to_string();
    assert!(missing.contains("--include"), "{missing}");
    problem.write("third_party/testlib/testlib.h", "#define PLACE \"above\"");
    assert_eq!(generate(&problem).unwrap(), "above\n");
    problem.write("mine/testlib.h", "#define PLACE \"given\"");
    problem.setup.include.push(problem.folder.path().join("mine"));
    assert_eq!(generate(&problem).unwrap(), "given\n");
}

#[test]
fn cpp_is_the_newest_standard_unless_the_folder_pins_one() {
    let Some(mut problem) = Problem::needing(&["g++"]) else { return };
    problem.setup.languages.insert("old.cpp".into(), "cpp14".into());
    let standard = |name| {
        let text = "#include <cstdio>\nint main() { std::printf(\"%ld\", __cplusplus); }";
        problem.generator(name, text).generate(None, &never()).unwrap().parse::<u32>().unwrap()
    };
    assert!(standard("new.cpp") > 201703);
    assert_eq!(standard("old.cpp"), 201402);
}

#[test]
fn a_python_part_imports_a_module_beside_it_and_leaves_nothing_there() {
    let Some(problem) = Problem::needing(&["python3"]) else { return };
    problem.write("common.py", "N = 7");
    for text in ["from common import N\nprint(N)", "import sys, common as c\nprint(c.N)"] {
        assert_eq!(problem.generator("g.py", text).generate(None, &never()).unwrap(), "7\n");
    }
    assert_eq!(fs::read_dir(&problem.folder).unwrap().count(), 2);
}

#[test]
fn a_build_is_kept_until_its_source_or_a_header_changes() {
    let Some(mut problem) = Problem::needing(&["g++"]) else { return };
    let cache = problem.folder.path().join("cache");
    let options = BuildOptions { cache: Some(cache.clone()), ..BuildOptions::default() };
    problem.setup = Setup::new(problem.setup.judge("").limits, &options, &never());
    let generate = |number: u32| {
        let text = format!("#include \"testlib.h\"\nint main() {{ printf(WORD \"{number}\"); }}");
        problem.generator("g.cpp", &text).generate(None, &never()).unwrap()
    };
    // A product that is built anew is a new file.
    let products = || -> HashSet<u64> {
        let entries = fs::read_dir(cache.join("builds-1")).unwrap().flatten();
        entries.flat_map(|it| it.path().join("product").metadata()).map(|it| it.ino()).collect()
    };
    problem.write("testlib.h", "#pragma once\n#include <stdio.h>\n#define WORD \"old\"");
    // With GCC, the fourth build makes a precompiled header and the fifth uses it.
    for number in 1..=5 {
        assert_eq!(generate(number), format!("old{number}"));
    }
    let before = products();
    assert!(before.len() >= 5);
    assert_eq!((generate(1), products()), ("old1".into(), before));

    problem.write("testlib.h", "#pragma once\n#include <stdio.h>\n#define WORD \"new\"");
    assert_eq!([generate(1), generate(6)], ["new1", "new6"]);
}

/// Warm runs on `inputs`, one after another, must end and print as fresh ones do.
fn assert_warm_is_fresh(problem: &Problem, text: &str, inputs: &[&str]) {
    let part = Part::new("part", &problem.write("a.py", text), Role::Helper, &problem.setup);
    let runs = |mode| {
        let run = |input: &&str| {
            let job = Job::new(input.as_bytes());
            let run = part.with_runner(|runner| part.run_as(mode, runner, &job, &never())).unwrap();
            (run.ending, run.stdout)
        };
        inputs.iter().map(run).collect::<Vec<_>>()
    };
    assert_eq!(runs(Mode::Quick), runs(Mode::Fresh), "{text}");
}

#[test]
fn no_run_of_a_python_part_sees_what_the_last_one_did() {
    let Some(problem) = Problem::needing(&["python3"]) else { return };
    let stateless = "import random, sys\nprint(dir().count('way'), sys.argv[1:])\nway = input()\n\
        print(random.random() == random.Random(1).random(), repr(way))\n\
        random.seed(1)\nsys.argv.append(way)\n\
        def down(n): return n and down(n - 1)\n\
        if way == 'raise': sys.setrecursionlimit(9000)\n\
        if way == 'exit': exit(3)\n\
        print(down(2000))";
    let inputs = ["raise\nmore\n", "é\r\n", "exit", "", "raise"];
    assert_warm_is_fresh(&problem, stateless, &inputs);

    for change in [
        "import math\nmath.pi += 1\nprint(math.pi)",
        "import math\nalias = math\nalias.e += 1\nprint(math.e)",
        "import math\nvars(math)['e'] += 1\nprint(math.e)",
        "import math\nmath.__dict__['e'] += 1\nprint(math.e)",
        "import sys\nsys.path.append('x')\nprint(sys.path.count('x'))",
        "import sys as s\ns.path.append('x')\nprint(s.path.count('x'))",
        "from sys import *\npath.append('x')\nprint(path.count('x'))",
        "from decimal import *\nprint(getcontext().prec)\nsetcontext(Context(5))",
        "print(open(0).read())",
    ] {
        assert_warm_is_fresh(&problem, change, &["1", "2"]);
    }
}

#[test]
fn a_stateless_part_needs_no_fork_and_survives_a_kill() {
    let Some(problem) = Problem::needing(&["python3"]) else { return };
    let path = problem.write("a.py", "n = int(input())\nwhile n < 0: pass\nprint(1 // n)");
    let part = Part::new("part", &path, Role::Helper, &problem.setup);
    let run = |input: &str, time| {
        let job = Job { time, ..Job::new(input.as_bytes()) };
        part.with_runner(|runner| part.run_as(Mode::Quick, runner, &job, &never())).unwrap()
    };
    assert_eq!(run("-1", Some(Duration::from_millis(50))).ending, Ending::Cut(Cut::Time));
    assert!(run("0", None).stderr.contains("ZeroDivisionError"));
    assert_eq!(run("1", None).stdout, "1\n");
    assert!(format!("{:?}", part.program().unwrap()).contains("\"repeat\""));
}
