//! The flags, the cache and the exit codes.

use std::fs;

use gridproof_engine::report::Report;

use crate::support::{Fixture, Ran, edited, program};

#[test]
fn a_finding_stays_until_it_is_fixed() {
    let name = "[구슬]#2's.py";
    let Some(fixture) = Fixture::with(name, &program("marbles_wrong.py")) else { return };
    let ran = fixture.hunt(&format!("marbles {name} --out board.txt"));
    ran.expect(
        1,
        &["Wrong answer", "right answer", "your answer", "tilt", "for each marble alone"],
    );
    assert_eq!(fixture.names_in("home"), [name, "board.txt"]);
    assert!(fixture.names_in("tmp").is_empty());

    let again = fixture.hunt(&format!("13460 {name} --json")).failure();
    assert_eq!(
        (&again["case"], &again["origin"]),
        (&1.into(), &"a board that broke it before".into())
    );
    assert_eq!(again["input"], fs::read_to_string(fixture.path("home/board.txt")).unwrap());
    fixture.hunt(&format!("marbles {name} --out board.txt")).expect(2, &["--force"]);

    let replay = || {
        let line = ran.stdout.lines().find(|line| line.contains("--board")).unwrap();
        fixture.shell(line)
    };
    replay().expect(1, &["On the given board"]);
    fixture.write(name, &program("marbles_right.py"));
    replay().expect(0, &["Right on this board"]);
    let words = ["1 board that broke it before", "sizes", "answers", "slowest", "no proof"];
    fixture.hunt(&format!("marbles {name} --cases 30")).expect(0, &words);
}

#[test]
fn a_command_runs_in_the_users_folder_and_replays_without_a_cache() {
    let fixture = Fixture::new();
    fixture.write("my answer", "True\n");
    let hunt = ["hunt", "falling", "--no-cache", "--", "cat", "my answer"];
    let ran = Ran::from(fixture.command("gridproof").args(hunt).output().unwrap());
    ran.expect(1, &["Wrong format: it printed a truth value"]);
    assert!(fixture.names_in("cache").is_empty());

    let line = ran.stdout.lines().last().unwrap();
    fixture.shell(line).expect(1, &["True"]);
}

#[test]
fn keep_going_gives_different_failures_and_the_same_report_on_any_number_of_jobs() {
    let edits = [("return tilts", "return tilts // (tilts != 1) + (tilts == 2)")];
    let Some(fixture) = Fixture::with("a.py", &edited("marbles_right.py", &edits)) else { return };
    let line = "marbles a.py --json --keep-going --no-cache --cases 60 --seed 3 --generator climb";
    let ran = fixture.hunt(&format!("{line} --jobs 1"));
    let report = ran.expect(1, &[]).report();
    assert!(serde_json::from_str::<Report>(&ran.stdout).unwrap().has_failures());
    assert_eq!((&report["cases"], &report["generator"]), (&60.into(), &"climb".into()));
    let failures = report["failures"].as_array().unwrap();
    for kind in ["wrong", "crash"] {
        assert!(report["verdicts"][kind].as_u64() > Some(0), "{report}");
        assert!(failures.iter().any(|failure| failure["kind"] == kind), "{report}");
    }
    let other = fixture.hunt(&format!("{line} --jobs 3")).report();
    for field in ["answers", "wrong", "verdicts", "sizes", "stored", "unscreened"] {
        assert_eq!(report[field], other[field]);
    }
}

#[test]
fn time_ends_the_search_and_size_holds_every_board() {
    let Some(fixture) = Fixture::with("a.py", &program("marbles_right.py")) else { return };
    fixture.hunt("marbles a.py --time 200ms").expect(0, &["Nothing found"]);
    let report = fixture.hunt("marbles a.py --json --cases 20 --size 4x6").expect(0, &[]).report();
    assert_eq!(report["sizes"].as_object().unwrap().keys().collect::<Vec<_>>(), ["4x6"]);
}

#[test]
fn compiler_flags_are_passed() {
    let text = "#include <stdio.h>\nint main(void) { puts(ANSWER); }\n";
    let Some(fixture) = Fixture::with("a.c", text) else { return };
    fixture.write("board", "예제 입력\r\no o\r\n");
    fixture.hunt("coins a.c --board board --no-sanitizers").expect(3, &["a.c:2:", "ANSWER"]);
    fixture
        .hunt("coins a.c --board board --no-sanitizers --flag -DANSWER=\"1\"")
        .expect(0, &["Right"]);
}

#[test]
fn what_cannot_be_started_is_3_and_what_makes_no_sense_is_2() {
    let fixture = Fixture::new();
    ["a.py", "a.hs"].iter().for_each(|name| fixture.write(name, ""));
    for (line, code, words) in [
        ("coins a.py --compiler no-such-python", 3, "`no-such-python` was not found"),
        ("coins -- ./a.py", 3, "not executable"),
        ("coins -- sh -c no-such-tool", 3, "no-such-tool"),
        ("coins a.hs", 2, "after `--`"),
        ("coins b.py", 2, "b.py: cannot read it"),
        ("coins", 2, "required"),
        ("coins a.py -- true", 2, "cannot be used with"),
        ("coins a.py --size 21x1", 2, "1 to 20"),
        ("coins a.py --hide cap-12", 2, "cap-11"),
        ("coins a.py --memory-limit 1T", 2, "256M"),
        ("coins a.py --board a.hs", 2, "a.hs"),
    ] {
        fixture.hunt(line).expect(code, &[words]);
    }
}
