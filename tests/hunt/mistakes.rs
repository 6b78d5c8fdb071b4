//! Real programs: the right ones raise no alarm, and each known mistake is found and named.
//!
//! A wrong program is a right one from `programs/` or `examples/` with an edit. The everyday run takes one mistake
//! in each language, and the ignored tests take them all:
//!
//!     cargo test --release --test hunt mistakes -- --ignored --nocapture --test-threads 1

use std::time::Instant;

use crate::support::{Fixture, cells, edited, program};

const RIGHT: [&str; 8] = [
    "marbles_right.py",
    "breach.c",
    "marbles.cpp",
    "Falling.java",
    "coins.js",
    "coins.rs",
    "carts.py",
    "Carts.java",
];

/// A program, the planted fault that it is to answer like, and the edits that make it so.
type Mistake = (&'static str, &'static str, &'static [(&'static str, &'static str)]);

#[rustfmt::skip]
const MISTAKES: [Mistake; 26] = [
    ("marbles_wrong.py", "visited-each", &[]),
    ("breach.c", "one-visited-flag", &[("seen[spent]", "seen[0]")]),
    ("marbles.cpp", "blue-ends-search", &[("== 'O') continue;", "== 'O') return -1;")]),
    ("Falling.java", "visited-once", &[("seen[later][r][c]) continue", "seen[d == 4 ? later : 0][r][c]) continue"), ("seen[later][r][c] = true", "seen[d == 4 ? later : 0][r][c] = true")]),
    ("coins.js", "cap-11", &[("presses <= 10", "presses <= 11")]),
    ("coins.rs", "visited-first", &[("(old.0, old.1) == (a, b)", "old.0 == a")]),
    ("carts.py", "swap-allowed", &[("not (shared or swapped)", "not shared")]),
    ("carts.py", "same-cell", &[("not (shared or swapped)", "not swapped")]),
    ("carts.py", "start-unmarked", &[("{where[1]}, {where[2]}", "set(), set()")]),
    ("Carts.java", "red-moves-first", &[("(r == blue && b == red)", "r == blue")]),
    ("Carts.java", "shared-visited", &[("3, redTrail)", "3, redTrail | blueTrail)"), ("4, blueTrail)", "4, redTrail | blueTrail)")]),
    ("marbles_right.py", "cap-9", &[("tilts > 10", "tilts >= 10")]),
    ("marbles_right.py", "both-drop-wins", &[("if blue == where[\"O\"]:", "if blue == where[\"O\"] != red:")]),
    ("marbles_right.py", "red-must-move", &[("if (red, blue) not in seen", "if red != old_red and (red, blue) not in seen")]),
    ("marbles.cpp", "cap-11", &[("tilts < 10", "tilts <= 10")]),
    ("marbles.cpp", "visited-red", &[("seen[red][blue]", "seen[red][0]"), ("[red_start][blue_start]", "[red_start][0]")]),
    ("marbles.cpp", "no-collision", &[("if (red == blue)", "if (false)")]),
    ("coins.js", "both-fall-wins", &[("fallen === 1", "fallen >= 1")]),
    ("coins.js", "wall-stops-both", &[("const fallen", "if (moved.some((coin, i) => String(coin) === String(coins[i]))) continue;\nconst fallen")]),
    ("coins.rs", "cap-9", &[("state.2 < 10", "state.2 < 9")]),
    ("coins.rs", "both-fall-ends-search", &[("(None, None) => {}", "(None, None) => return -1,")]),
    ("Falling.java", "no-waiting", &[("if (r < 0 ||", "if (d == 4 || r < 0 ||")]),
    ("Falling.java", "no-crushing", &[(" || wall(r, c, later)", "")]),
    ("breach.c", "no-wand", &[("spent > 1", "spent > 0")]),
    ("breach.c", "square-board", &[("c > m) continue", "c > n || c > m) continue")]),
    ("breach.c", "counts-cells", &[("start_c, 0, 0}", "start_c, 0, 1}")]),
];

/// The first mistakes of the table are one in each language.
const LANGUAGES: usize = 6;

fn puzzle_of(name: &str) -> String {
    name.split(['.', '_']).next().unwrap().to_lowercase()
}

fn assert_named(mistakes: &[Mistake], flags: &str) {
    for &(name, fault, edits) in mistakes {
        let Some(fixture) = Fixture::with(name, &edited(name, edits)) else { continue };
        let started = Instant::now();
        let failure = fixture.hunt(&format!("{} {name} --json {flags}", puzzle_of(name))).failure();
        println!(
            "| {name} | `{fault}` | {} | {:.1} s |",
            failure["case"],
            started.elapsed().as_secs_f64()
        );
        assert_eq!(
            (&failure["kind"], &failure["mistake"]),
            (&"wrong".into(), &fault.into()),
            "{name} {failure}"
        );
    }
}

fn assert_right(names: &[&str], cases: u64, flags: &str) {
    for name in names {
        let Some(fixture) = Fixture::with(name, &program(name)) else { continue };
        let line = format!("{} {name} --json --cases {cases} {flags}", puzzle_of(name));
        let report = fixture.hunt(&line).expect(0, &[]).report();
        assert_eq!(
            (&report["cases"], &report["unspecified"]),
            (&cases.into(), &().into()),
            "{name}"
        );
        assert_eq!(fixture.names_in("home"), [*name]);
        assert!(fixture.names_in("tmp").is_empty());
        assert!(
            fixture.names_in("cache").iter().all(|folder| folder == "builds-1"),
            "a case was kept"
        );
    }
}

#[test]
fn a_mistake_in_each_language_is_found_and_named() {
    assert_named(&MISTAKES[..LANGUAGES], "--cases 500 --time-limit 20s --no-sanitizers");
}

#[test]
fn a_right_program_in_each_language_raises_no_alarm() {
    assert_right(&RIGHT[..LANGUAGES], 10, "--time-limit 20s --no-sanitizers");
}

#[test]
#[ignore = "takes a minute"]
fn every_mistake_is_found_and_named() {
    assert_named(&MISTAKES, "--cases 500");
}

#[test]
#[ignore = "takes a minute"]
fn every_right_program_outlasts_a_longer_hunt() {
    assert_right(&RIGHT, 500, "--time-limit 20s");
}

#[test]
fn the_rare_bug_of_the_coins_post_is_found_and_shrunk_though_hidden() {
    let Some(fixture) = Fixture::with("a.py", &program("coins_backtracking.py")) else { return };
    let failure = fixture.hunt("coins a.py --json --cases 2000 --hide blog-as-posted").failure();
    assert_eq!((&failure["kind"], &failure["mistake"]), (&"wrong".into(), &().into()));
    assert!(failure["shrunk"] == true && cells(&failure) <= 30, "{failure}");
}

#[test]
fn a_near_miss_is_not_named() {
    // It agrees with `cap-9` on the boards that need ten tilts, and differs on those that need nine.
    let Some(fixture) =
        Fixture::with("a.py", &edited("marbles_right.py", &[("tilts > 10", "tilts > 8")]))
    else {
        return;
    };
    let failure = fixture.hunt("marbles a.py --json --cases 500").failure();
    assert_eq!((&failure["got"], &failure["mistake"]), (&"-1".into(), &().into()));
}
