//! What a finding says beyond its verdict, and the files that it is written to.

use std::fs;

use crate::support::{Desk, Said, edited, program};

fn marbles_with(edits: &[(&str, &str)]) -> Option<Desk> {
    Desk::with("a.py", &edited("marbles_right.py", edits))
}

#[test]
fn marbles_that_are_left_in_the_grid_as_walls_are_named() {
    let Some(desk) = marbles_with(&[("!= \"#\" and", "in \".O\" and")]) else { return };
    assert_eq!(desk.hunt("marbles a.py --json").failure()["mistake"], "starts-are-walls");
}

#[test]
fn a_constant_answer_is_called_that() {
    Desk::new().hunt("marbles -- echo -1").expect(1, &["It answered -1 on all"]);
    Desk::new().hunt("falling -- echo 1").expect(1, &["It answered 1 on all"]);
}

#[test]
fn answers_that_are_always_too_large_are_called_that() {
    let Some(desk) = marbles_with(&[("return tilts", "return tilts + 2")]) else { return };
    desk.hunt("marbles a.py").expect(1, &["each time its answer was too large by 2"]);
}

#[test]
fn a_number_that_wrapped_is_called_that_and_no_picture_buries_it() {
    let Some(desk) =
        Desk::with("a.c", &edited("breach.c", &[("now.steps);", "(short)now.steps);")]))
    else {
        return;
    };
    let said = desk.hunt("breach a.c --cases 0 --no-sanitizers --time-limit 20s");
    said.expect(1, &["an overflow", "16-bit"]);
    assert!(said.stdout.lines().count() < 20, "{}", said.stdout);
}

#[test]
fn a_harmless_bad_read_says_that_the_normal_build_was_right() {
    let Some(desk) = Desk::with("a.cpp", &program("coins_peeking.cpp")) else { return };
    desk.write("board", "1 2\noo\n");
    let said = desk.hunt("coins a.cpp --board board");
    if said.stderr.contains("no sanitizer pass") && std::env::var_os("CI").is_none() {
        return eprintln!("skipped: {}", said.stderr);
    }
    let words = ["Undefined behaviour: index -1", "your answer   1", "rightly", "--no-sanitizers"];
    said.expect(1, &words);
}

#[test]
fn a_board_that_kept_its_size_is_not_called_shrunk() {
    let said = Desk::new().hunt("falling -- echo 7");
    assert!(!said.expect(1, &["(8x8)."]).stdout.contains("shrunk"));
}

#[cfg(target_os = "linux")]
#[test]
fn the_replay_of_a_file_named_in_cp949_runs() {
    use std::{ffi::OsStr, os::unix::ffi::OsStrExt};

    let Some(desk) = Desk::with("a.py", "print(7)") else { return };
    let (home, name) = (desk.folder("home"), OsStr::from_bytes(b"\xb1\xb8\xbd\xbd.py"));
    fs::rename(home.join("a.py"), home.join(name)).unwrap();
    let said = desk.command("gridproof").args(["hunt", "falling"]).arg(name).output().unwrap();
    let line = Said::from(said).expect(1, &[]).stdout.lines().last().unwrap().to_owned();
    Said::from(desk.command("bash").args(["-c", &line]).output().unwrap()).expect(1, &["given"]);
}

#[test]
fn an_unexpected_argument_is_echoed_as_text() {
    let desk = Desk::new();
    for word in ["--\x1b]0;title\x07", "\x1b]0;title\x07"] {
        let mut command = desk.command("gridproof");
        command.args(["hunt", "coins", "a.py", word]).env("CLICOLOR_FORCE", "1");
        let said = Said::from(command.output().unwrap());
        assert!(!said.expect(2, &[r"\x1b]0;title"]).stderr.contains("\x1b]"), "{said:?}");
    }
}

#[test]
fn the_page_has_the_programs_answer_as_text() {
    let desk = Desk::new();
    desk.hunt("falling --html a.html -- echo 7").expect(1, &["wrote a.html"]);
    let page = || fs::read_to_string(desk.folder("home/a.html")).unwrap();
    assert!(page().contains("Your program answered 7."));
    desk.hunt("falling --html a.html -- echo <b>").expect(2, &["--force"]);
    desk.hunt("falling --html a.html --force -- echo <b>").expect(1, &[]);
    assert!(page().contains("printed “&lt;b&gt;”"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_finding_is_saved_though_it_cannot_be_printed() {
    let desk = Desk::new();
    let line = "gridproof hunt falling --out a.txt --html a.html -- echo 7 > /dev/full";
    Said::from(desk.command("sh").args(["-c", line]).output().unwrap())
        .expect(2, &["cannot write"]);
    assert_eq!(desk.names_in("home"), ["a.html", "a.txt"]);
    assert_eq!(desk.names_in("cache"), ["hunt-1"]);
}

#[test]
fn the_cache_stays_where_it_was() {
    let desk = Desk::new();
    let usual = if cfg!(target_os = "macos") { "Library/Caches" } else { ".cache" };
    for (xdg, place) in
        [("".into(), format!("home/{usual}")), (desk.folder("cache"), "cache".into())]
    {
        let mut command = desk.command("gridproof");
        command.env_remove("GRIDPROOF_CACHE").env("XDG_CACHE_HOME", xdg);
        command.env("HOME", desk.folder("home")).args("hunt falling -- echo 7".split(' '));
        Said::from(command.output().unwrap()).expect(1, &[]);
        assert_eq!(desk.names_in(&format!("{place}/gridproof/hunt-1")), ["falling"]);
    }
}
