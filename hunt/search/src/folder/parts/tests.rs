//! Small parts in Python, C and Java, built and run.

use std::{collections::HashSet, fs, os::unix::fs::MetadataExt, path::PathBuf, sync::Arc};

use tempfile::TempDir;

use super::*;
use crate::{
    BuildOptions, Folder, Overrides,
    folder::tests::has_tool,
    run::{Job, Mode, Role, Stop},
};

fn never() -> Stop {
    Arc::new(|| false)
}

fn setup(options: &BuildOptions) -> Setup {
    Setup::new(&Folder::read(None, &Overrides::default()).unwrap(), options, &never())
}

/// A temporary folder of parts.
struct Fixture {
    folder: TempDir,
    setup: Setup,
}

impl Fixture {
    /// `None` if one of the tools is missing. In CI none may be.
    fn needing(tools: &[&str]) -> Option<Self> {
        if !tools.iter().all(|tool| has_tool(tool)) {
            return None;
        }
        let setup = setup(&BuildOptions::default());
        Some(Self { folder: tempfile::tempdir().unwrap(), setup })
    }

    fn write(&self, name: &str, text: &str) -> PathBuf {
        let path = self.folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, text).unwrap();
        path
    }

    fn generator(&self, name: &str, text: &str) -> Generator {
        Generator::new(&self.write(name, text), &[], &self.setup)
    }
}

#[track_caller]
fn assert_broken<T>(result: Result<T, Error>, words: &[&str]) {
    let Err(Error::Broken(message)) = result else { panic!("it is not broken") };
    assert!(words.iter().all(|word| message.contains(word)), "{message}");
}

#[test]
fn a_generator_gets_its_seed() {
    let Some(fixture) = Fixture::needing(&["python3", "javac"]) else { return };
    let java = "class G { static int calls; public static void main(String[] a) { \
        System.out.println(String.join(\"\", a) + \" \" + ++calls); } }";
    let python = "import sys\nprint(''.join(sys.argv[1:]), 1)";
    for (name, text) in [("G.java", java), ("g.py", python)] {
        let generator = fixture.generator(name, text);
        for seed in [7, 999_999_999, 0, 1] {
            assert_eq!(generator.generate(Some(seed), &never()).unwrap(), format!("{seed} 1\n"));
        }
        assert_eq!(generator.generate(None, &never()).unwrap(), " 1\n");
    }
}

#[test]
fn the_order_of_a_python_set_repeats_in_a_generator() {
    let Some(fixture) = Fixture::needing(&["python3"]) else { return };
    let make =
        || fixture.generator("g.py", "print(*set('abcdefghijklm'))").generate(None, &never());
    assert_eq!(make().unwrap(), make().unwrap());
}

#[test]
fn a_generator_at_fault_is_named_with_its_seed() {
    let Some(fixture) = Fixture::needing(&["python3"]) else { return };
    for (text, words) in [
        ("\n[].pop()", "g.py\", line 2"),
        ("import os\nos.write(1, b'\\xff')", "not UTF-8"),
        ("while True: print('1' * 99999)", "printed more than"),
    ] {
        let generated = fixture.generator("g.py", text).generate(Some(5), &never());
        assert_broken(generated, &["the generator", "g.py", "(seed 5)", words]);
    }
}

#[test]
fn a_validator_is_built_only_when_asked_and_may_refuse_in_any_way() {
    let Some(fixture) = Fixture::needing(&["python3"]) else { return };
    let path = fixture.write("validator.py", "not ( code");
    let validator = Validator::new(&path, &fixture.setup);
    fixture.write("validator.py", "import os, sys\nexec(input())");
    let rejection = |input| validator.rejection(input, &never()).unwrap();
    assert_eq!(rejection("pass"), None);
    assert_eq!(rejection("sys.exit('N is 0')").unwrap(), "N is 0");
    assert!(rejection("os.abort()").unwrap().ends_with("SIGABRT, it aborted, with no message"));
    assert!(rejection("sys.exit('é' * 9000)").unwrap().len() < 2100);
}

#[test]
fn a_checker_gets_its_four_files_and_its_exit_code_decides() {
    let Some(fixture) = Fixture::needing(&["python3"]) else { return };
    let text = "import sys\ncode, got, answer = (open(it).read() for it in sys.argv[1:4])\n\
        with open(sys.argv[4], 'w') as result: result.write(f'{got}, not {answer}')\nsys.exit(0 if got == answer else int(code) if got == '5' else 1)";
    let checker = Checker::new(&fixture.write("checker.py", text), &fixture.setup);
    let rejection = |code| checker.rejection(code, b"5", Some(b"6"), &never());
    assert_eq!(rejection("0").unwrap(), None);
    for code in ["1", "2"] {
        assert_eq!(rejection(code).unwrap().unwrap(), "5, not 6");
    }
    assert_broken(rejection("3"), &["the checker", "exit code 3", "5, not 6"]);
}

#[test]
fn a_checker_never_sees_blanks_at_the_end_of_a_line() {
    let Some(fixture) = Fixture::needing(&["python3"]) else { return };
    let text = "import sys\nseen = [open(it, 'rb').read() for it in sys.argv[2:4]]\n\
        sys.exit(0 if seen[0] == seen[1] else str(seen))";
    let checker = Checker::new(&fixture.write("checker.py", text), &fixture.setup);
    let seen = checker.rejection("", b" 1  4 \n\n2\t\n\n", Some(b"1\r\n4\r\n"), &never());
    let seen = seen.unwrap().unwrap();
    assert_eq!(seen, r"[b' 1  4\n\n2', b'1\n4']");
}

#[test]
fn testlib_is_found_above_the_folder_or_where_the_user_says() {
    let Some(mut fixture) = Fixture::needing(&["g++"]) else { return };
    let generate = |fixture: &Fixture| {
        let text = "#include \"testlib.h\"\n#include <cstdio>\nint main() { std::puts(PLACE); }";
        fixture.generator("set/a/generator.cpp", text).generate(None, &never())
    };
    let missing = generate(&fixture).unwrap_err().to_string();
    assert!(missing.contains("--include"), "{missing}");
    fixture.write("third_party/testlib/testlib.h", "#define PLACE \"above\"");
    assert_eq!(generate(&fixture).unwrap(), "above\n");
    fixture.write("mine/testlib.h", "#define PLACE \"given\"");
    fixture.setup.include.push(fixture.folder.path().join("mine"));
    assert_eq!(generate(&fixture).unwrap(), "given\n");
}

#[test]
fn cpp_is_the_newest_standard_unless_the_folder_pins_one() {
    let Some(mut fixture) = Fixture::needing(&["g++"]) else { return };
    fixture.setup.languages.insert("old.cpp".into(), "cpp14".into());
    let standard = |name| {
        let text = "#include <cstdio>\nint main() { std::printf(\"%ld\", __cplusplus); }";
        fixture
            .generator(name, text)
            .generate(None, &never())
            .unwrap()
            .trim()
            .parse::<u32>()
            .unwrap()
    };
    assert!(standard("new.cpp") > 201703);
    assert_eq!(standard("old.cpp"), 201402);
}

#[test]
fn a_python_part_imports_a_module_beside_it_and_leaves_nothing_there() {
    let Some(fixture) = Fixture::needing(&["python3"]) else { return };
    fixture.write("common.py", "N = 7");
    for text in ["from common import N\nprint(N)", "import sys, common as c\nprint(c.N)"] {
        assert_eq!(fixture.generator("g.py", text).generate(None, &never()).unwrap(), "7\n");
    }
    assert_eq!(fs::read_dir(&fixture.folder).unwrap().count(), 2);
}

#[test]
fn a_build_is_kept_until_its_source_or_a_header_changes() {
    let Some(mut fixture) = Fixture::needing(&["g++"]) else { return };
    let cache = fixture.folder.path().join("cache");
    let options = BuildOptions { cache: Some(cache.clone()), ..BuildOptions::default() };
    fixture.setup = setup(&options);
    let generate = |number: u32| {
        let text = format!("#include \"testlib.h\"\nint main() {{ puts(WORD \"{number}\"); }}");
        fixture.generator("g.cpp", &text).generate(None, &never()).unwrap().trim().to_owned()
    };
    // A product that is built anew is a new file.
    let products = || -> HashSet<u64> {
        let entries = fs::read_dir(cache.join("builds-1")).unwrap().flatten();
        entries.flat_map(|it| it.path().join("product").metadata()).map(|it| it.ino()).collect()
    };
    fixture.write("testlib.h", "#pragma once\n#include <stdio.h>\n#define WORD \"old\"");
    // With GCC, the fourth build makes a precompiled header and the fifth uses it.
    for number in 1..=5 {
        assert_eq!(generate(number), format!("old{number}"));
    }
    let before = products();
    assert!(before.len() >= 5);
    assert_eq!((generate(1), products()), ("old1".into(), before));

    fixture.write("testlib.h", "#pragma once\n#include <stdio.h>\n#define WORD \"new\"");
    assert_eq!([generate(1), generate(6)], ["new1", "new6"]);
}

/// Quick runs on `inputs`, one after another, must end and print as fresh ones do.
fn assert_quick_equals_fresh(fixture: &Fixture, text: &str, inputs: &[&str]) {
    let part = Part::new("part", &fixture.write("a.py", text), Role::Helper, &fixture.setup);
    let runs = |mode| {
        let run = |input: &&str| {
            let job = Job::new(input.as_bytes());
            let run = part.run(mode, &job, &never()).unwrap();
            (run.ending, run.output)
        };
        inputs.iter().map(run).collect::<Vec<_>>()
    };
    assert_eq!(runs(Mode::Quick), runs(Mode::Fresh), "{text}");
}

#[test]
fn no_run_of_a_python_part_sees_what_the_last_one_did() {
    let Some(fixture) = Fixture::needing(&["python3"]) else { return };
    let stateless = "import random, sys\nprint(dir().count('way'), sys.argv[1:])\nway = input()\n\
        print(random.random() == random.Random(1).random(), repr(way))\n\
        random.seed(1)\nsys.argv.append(way)\n\
        def down(n): return n and down(n - 1)\n\
        if way == 'raise': sys.setrecursionlimit(9000)\n\
        if way == 'exit': exit(3)\n\
        print(down(2000))";
    let inputs = ["raise\nmore\n", "é\r\n", "exit", "", "raise"];
    assert_quick_equals_fresh(&fixture, stateless, &inputs);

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
        assert_quick_equals_fresh(&fixture, change, &["1", "2"]);
    }
}
