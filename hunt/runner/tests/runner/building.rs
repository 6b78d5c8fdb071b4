//! Sources as people save them, files that need no build, and the cache.

use std::{fs, os::unix::fs::symlink};

use gridproof_runner::{Error, Role, Target, find_executable, is_program};

use crate::support::{Setup, assert_answers, text_of};

#[test]
fn programs_run_as_people_save_them() {
    let cp949: fn(&str) -> Vec<u8> = |text| encoding_rs::EUC_KR.encode(text).0.into();
    let utf16: fn(&str) -> Vec<u8> = |text| {
        "\u{feff}".encode_utf16().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect()
    };
    for (name, saved_as, heading, encode) in [
        ("Unusual.java", "[백준] 두 동전 #1.java", "", cp949),
        ("big_stack.c", "-o [백준] $HOME.C", "", utf16),
        ("halves.js", "#16197 두 동전.js", "", utf16),
        ("deep.py", "[골드] 'a' \"b\".py", "# -*- coding: cp949 -*-\n", cp949),
        ("raw.py", "os.py", "", cp949),
    ] {
        let text = heading.to_owned() + &text_of(&format!("traits/{name}"));
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(saved_as);
        fs::write(&path, encode(&text.replace('\n', "\r\n"))).unwrap();
        let Some(program) = Setup::new().build_target(&Target::Source(path)) else { continue };
        assert_answers(&program, "100000\n", "100000");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1, "{name} left something behind");
    }
}

#[test]
fn an_error_at_an_explicit_this_names_the_compilers_that_have_it() {
    for (parameter, has_advice) in [("this auto&& self", true), ("auto&& self", false)] {
        let text = format!("int f = []({parameter}) {{ return 1 + ; }};");
        let error = Setup::new().try_build(&Target::Text { path: "a.cpp".into(), text });
        let message = error.unwrap_err().to_string();
        if !message.contains("was not found") {
            assert_eq!(message.contains("needs GCC 14"), has_advice, "{message}");
        }
    }
}

#[test]
fn a_failed_build_gives_the_compilers_message_under_the_users_name() {
    for name in ["내 답.c", "내 답.py", "내 답.js"] {
        let target = Target::Text { path: name.into(), text: "\nnot ( code\n".into() };
        let Err(Error::Build(message)) = Setup::new().try_build(&target) else {
            panic!("{name} was built")
        };
        if message.contains("was not found") && std::env::var("CI").is_err() {
            continue;
        }
        assert!(message.contains("not ( code") && message.matches(name).count() > 1, "{message}");
        assert!(!message.contains("submission"), "{message}");
    }
}

#[test]
fn every_change_to_a_header_is_seen() {
    let root = tempfile::tempdir().unwrap();
    let [own, library] = ["my own", "library"].map(|name| root.path().join(name));
    let source = own.join("a.c");
    let text =
        "/* mine */ #include \"a.h\"\n#include <stdio.h>\nint main(void) { printf(\"%d\", N); }";
    let mut setup = Setup::new();
    setup.options.include.push(library.clone());
    setup.options.cache = Some(root.path().join("cache"));
    fs::create_dir_all(&own).unwrap();
    fs::create_dir_all(&library).unwrap();
    fs::write(&source, text).unwrap();
    fs::write(library.join("a.h"), "#define DEEP <b.h>\n#include DEEP").unwrap();
    for (header, number) in
        [(library.join("b.h"), "1"), (library.join("b.h"), "2"), (own.join("a.h"), "3")]
    {
        fs::write(header, format!("#define N {number}")).unwrap();
        let Some(program) = setup.build_target(&Target::Source(source.clone())) else { return };
        assert_answers(&program, "", number);
    }
}

#[test]
fn an_unchanged_source_is_not_compiled_again_even_for_the_sanitizers() {
    let Some(gcc) = find_executable("gcc".as_ref()) else { return };
    let folder = tempfile::tempdir().unwrap();
    let [compiler, log] = ["cc", "log"].map(|name| folder.path().join(name));
    let script = format!("#!/bin/sh\necho \"$*\" >>{log:?}\nexec {gcc:?} \"$@\"");
    // A shell writes it, since a child of another test could hold a file of ours open.
    let write = "printf %s \"$1\" >\"$2\" && chmod +x \"$2\"";
    std::process::Command::new("sh")
        .args(["-c", write, "sh", &script])
        .arg(&compiler)
        .status()
        .unwrap();
    let mut setup = Setup::new();
    setup.options.compiler = Some(compiler.into());
    setup.options.no_sanitizers = false;
    setup.options.cache = Some(folder.path().join("cache"));
    for _ in 0..2 {
        fs::write(&log, "").unwrap();
        let program = setup.build("/no/such/folder/a.c", "int main(void) { return 0; }").unwrap();
        crate::support::run(&program, gridproof_runner::Mode::Sanitized, "");
    }
    assert_eq!(fs::read_to_string(log).unwrap(), "--version\n");
}

#[test]
fn a_report_from_a_cached_build_names_the_users_files() {
    let root = tempfile::tempdir().unwrap();
    // The header's folder is named like one of our temporary ones, and must stay in the report.
    let header = root.path().join("gridproof-master/a.h");
    fs::create_dir(header.parent().unwrap()).unwrap();
    fs::write(&header, "__attribute__((noinline)) int at(const char *text) { return text[5]; }")
        .unwrap();
    let text = format!(
        "#include {header:?}\nconst char *volatile text = \"abc\";\nint main(void) {{ return at(text) + 1; }}"
    );
    let mut setup = Setup::new();
    setup.options.no_sanitizers = false;
    setup.options.cache = Some(root.path().join("cache"));
    for _ in 0..2 {
        let Some(program) = setup.build("/no/such/mine.c", &text) else { return };
        let run = crate::support::run(&program, gridproof_runner::Mode::Sanitized, "");
        if run.mode != gridproof_runner::Mode::Sanitized && std::env::var("CI").is_err() {
            return eprintln!("skipped: {:?}", program.notes());
        }
        let report = program.in_users_terms(&run.stderr);
        assert!(
            report.contains(" /no/such/mine.c:3") && !report.contains("submission"),
            "{report}"
        );
        assert!(report.contains(&format!("{}:1", header.display())), "{report}");
    }
}

#[test]
fn a_built_program_and_a_script_with_a_first_line_run_as_they_are() {
    let folder = tempfile::tempdir().unwrap();
    let [built, script, notes] = ["cat", "brute", "notes"].map(|name| folder.path().join(name));
    symlink(find_executable("cat".as_ref()).unwrap(), &built).unwrap();
    fs::write(&script, "#!/usr/bin/env sh\nread -r line; echo \"$line\"").unwrap();
    fs::write(&notes, "no program").unwrap();
    for path in [built, script] {
        assert!(is_program(&path));
        assert_answers(
            &Setup::of(Role::Reference).build_target(&Target::Source(path)).unwrap(),
            "7\n",
            "7",
        );
    }
    assert!(!is_program(&notes));
    let error = Setup::of(Role::Reference).try_build(&Target::Source(notes)).unwrap_err();
    assert!(error.to_string().contains("cannot tell the language"), "{error}");
}

#[test]
fn the_first_line_names_pythons_interpreter_if_that_is_installed() {
    let Some(program) =
        Setup::new().build("a.py", "#!/no/python3\nimport sys\nprint(sys.executable)")
    else {
        return;
    };
    let usual = crate::support::run(&program, gridproof_runner::Mode::Fresh, "").output.excerpt();
    let folder = tempfile::tempdir().unwrap();
    let other = folder.path().join("python3");
    symlink(usual, &other).unwrap();
    let text = format!("#!{}\nimport sys\nprint(sys.executable)", other.display());
    let program = Setup::of(Role::Reference).build("a.py", &text).unwrap();
    assert_answers(&program, "", &other.display().to_string());
}
