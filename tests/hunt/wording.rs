//! What a finding says beyond its verdict, and the files that it is written to.

use std::fs;

use crate::support::{Fixture, Ran, edited, program};

fn marbles_with(edits: &[(&str, &str)]) -> Option<Fixture> {
    Fixture::with("a.py", &edited("marbles_right.py", edits))
}

#[test]
fn marbles_that_are_left_in_the_grid_as_walls_are_named() {
    let Some(fixture) = marbles_with(&[("!= \"#\" and", "in \".O\" and")]) else { return };
    assert_eq!(fixture.hunt("marbles a.py --json").failure()["mistake"], "starts-are-walls");
}

#[test]
fn a_constant_answer_is_called_that() {
    Fixture::new().hunt("marbles -- echo -1").expect(1, &["It answered -1 on all"]);
    Fixture::new().hunt("falling -- echo 1").expect(1, &["It answered 1 on all"]);
}

#[test]
fn answers_that_are_always_too_large_are_called_that() {
    let Some(fixture) = marbles_with(&[("return tilts", "return tilts + 2")]) else { return };
    fixture.hunt("marbles a.py").expect(1, &["each time its answer was too large by 2"]);
}

#[test]
fn a_number_that_wrapped_is_called_that_and_no_picture_buries_it() {
    let Some(fixture) =
        Fixture::with("a.c", &edited("breach.c", &[("now.steps);", "(short)now.steps);")]))
    else {
        return;
    };
    let ran = fixture.hunt("breach a.c --cases 0 --no-sanitizers --time-limit 20s");
    ran.expect(1, &["an overflow", "16-bit"]);
    assert!(ran.stdout.lines().count() < 20, "{}", ran.stdout);
}

#[test]
fn a_harmless_bad_read_says_that_the_normal_build_was_right() {
    let Some(fixture) = Fixture::with("a.cpp", &program("coins_peeking.cpp")) else { return };
    fixture.write("board", "1 2\noo\n");
    let ran = fixture.hunt("coins a.cpp --board board");
    if ran.stderr.contains("no sanitizer pass") && std::env::var_os("CI").is_none() {
        return eprintln!("skipped: {}", ran.stderr);
    }
    let words = ["Undefined behaviour: index -1", "your answer   1", "rightly", "--no-sanitizers"];
    ran.expect(1, &words);
}

#[test]
fn a_board_that_kept_its_size_is_not_called_shrunk() {
    let ran = Fixture::new().hunt("falling -- echo 7");
    assert!(!ran.expect(1, &["(8x8)."]).stdout.contains("shrunk"));
}

#[cfg(target_os = "linux")]
#[test]
fn the_replay_of_a_file_named_in_cp949_runs() {
    use std::{ffi::OsStr, os::unix::ffi::OsStrExt};

    let Some(fixture) = Fixture::with("a.py", "print(7)") else { return };
    let home = fixture.path("home");
    let name = OsStr::from_bytes(b"\xb1\xb8\xbd\xbd.py");
    fs::rename(home.join("a.py"), home.join(name)).unwrap();
    let ran = fixture.command("gridproof").args(["hunt", "falling"]).arg(name).output().unwrap();
    let line = Ran::from(ran).expect(1, &[]).stdout.lines().last().unwrap().to_owned();
    Ran::from(fixture.command("bash").args(["-c", &line]).output().unwrap()).expect(1, &["given"]);
}

#[test]
fn an_unexpected_argument_is_echoed_as_text() {
    let fixture = Fixture::new();
    for word in ["--\x1b]0;title\x07", "\x1b]0;title\x07"] {
        let mut command = fixture.command("gridproof");
        command.args(["hunt", "coins", "a.py", word]).env("CLICOLOR_FORCE", "1");
        let ran = Ran::from(command.output().unwrap());
        assert!(!ran.expect(2, &[r"\x1b]0;title"]).stderr.contains("\x1b]"), "{ran:?}");
    }
}

#[test]
fn the_page_has_the_programs_answer_as_text() {
    let fixture = Fixture::new();
    fixture.hunt("falling --html a.html -- echo 7").expect(1, &["wrote a.html"]);
    let page = || fs::read_to_string(fixture.path("home/a.html")).unwrap();
    assert!(page().contains("Your program answered 7."));
    fixture.hunt("falling --html a.html -- echo <b>").expect(2, &["--force"]);
    fixture.hunt("falling --html a.html --force -- echo <b>").expect(1, &[]);
    assert!(page().contains("printed “&lt;b&gt;”"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_finding_is_saved_though_it_cannot_be_printed() {
    let fixture = Fixture::new();
    let line = "gridproof hunt falling --out a.txt --html a.html -- echo 7 > /dev/full";
    fixture.shell(line).expect(2, &["cannot write"]);
    assert_eq!(fixture.names_in("home"), ["a.html", "a.txt"]);
    assert_eq!(fixture.names_in("cache"), ["hunt-1"]);
}

#[test]
fn the_cache_stays_where_it_was() {
    let fixture = Fixture::new();
    let usual = if cfg!(target_os = "macos") { "Library/Caches" } else { ".cache" };
    for (xdg, place) in
        [("".into(), format!("home/{usual}")), (fixture.path("cache"), "cache".into())]
    {
        let mut command = fixture.command("gridproof");
        command.env_remove("GRIDPROOF_CACHE").env("XDG_CACHE_HOME", xdg);
        command.env("HOME", fixture.path("home")).args("hunt falling -- echo 7".split(' '));
        Ran::from(command.output().unwrap()).expect(1, &[]);
        assert_eq!(fixture.names_in(&format!("{place}/gridproof/hunt-1")), ["falling"]);
    }
}
