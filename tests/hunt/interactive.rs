//! `hunt` and `check` on a problem with an interactor.

use crate::support::{Fixture, can_build, edited, program};

const INTERACTOR: &str = "problems/guess/interactor.py";
const CORRECT: &str = "problems/guess/correct.py";

/// A fixture with the example's interactor, spec and sample, and no reference.
fn guess() -> Option<Fixture> {
    let fixture = Fixture::with("interactor.py", &program(INTERACTOR))?;
    fixture.write("input.spec", &program("problems/guess/input.spec"));
    fixture.write("sample.in", "10 7\n");
    fixture.write("main.py", &program(CORRECT));
    Some(fixture)
}

#[test]
fn a_wrong_answer_is_shrunk_and_shown_with_its_dialogue() {
    let Some(fixture) = guess() else { return };
    fixture.hunt("main.py --cases 10").expect(0, &["interactor.py"]);
    fixture.write("main.py", &program("problems/guess/rejected_skips_middle.py"));
    let words = ["the number is", "judge    =", "program  ! "];
    let ran = fixture.hunt("main.py --cases 200 --out found");
    ran.expect(1, &words);
    fixture.shell("cat found").expect(0, &["3 2\n"]);
    fixture.shell(ran.stdout.lines().last().unwrap()).expect(1, &words);
}

#[test]
fn the_side_that_failed_first_is_blamed() {
    let Some(fixture) = guess() else { return };
    let right = program(CORRECT);
    let judge = program(INTERACTOR);
    // `input` flushes by itself.
    let unflushed =
        format!("import sys\ninput = sys.stdin.readline\n{right}").replace(", flush=True", "");
    let careless = edited(INTERACTOR, &[("sys.stdin.readline()", "input()")]);
    let says_no = edited(INTERACTOR, &[("sys.exit(\"expected", "print(-1); sys.exit(\"expected")]);
    for (main, interactor, code, words) in [
        (&*unflushed, &*judge, 1, "a missing flush"),
        (&unflushed, &says_no, 1, "a missing flush"),
        ("input()\nprint(1 // 0)", &careless, 1, "ZeroDivisionError"),
        ("input()", &careless, 1, "it ended before the dialogue was over"),
        ("import os\ninput()\nos.write(1, b'what\\n')\nos._exit(3)", &judge, 1, "expected `? K`"),
        (&format!("{right}raise SystemExit(3)"), &judge, 1, "exit code 3"),
        (&right, &judge.replace("== secret", "== sercet"), 2, "interactor.py crashed"),
        (&right, &judge.replace(", flush=True", ""), 2, "interactor.py did not flush"),
        (
            &right,
            &judge.replace("sys.exit(\"expected `? K` or `! X`\")", "sys.exit()"),
            2,
            "accepts a",
        ),
    ] {
        fixture.write("main.py", main);
        fixture.write("interactor.py", interactor);
        fixture.hunt("main.py --cases 0 --no-cache").expect(code, &[words]);
    }
}

#[test]
fn a_checker_judges_what_the_interactor_wrote() {
    let Some(fixture) = guess() else { return };
    let verdict = "sys.exit(0 if number == secret else";
    let count = format!("Path(sys.argv[2]).write_text(str(asked)); {verdict}");
    fixture.write("interactor.py", &edited(INTERACTOR, &[(verdict, &count)]));
    for (most, code, words) in [(4, 0, "Right"), (1, 1, "too many")] {
        let text = format!(
            "import sys\nassert open(sys.argv[2]).read() in list('01234')[:{most} + 1], 'too many'\n"
        );
        fixture.write("checker.py", &text);
        fixture.hunt("main.py --input sample.in").expect(code, &[words]);
    }
}

#[test]
fn check_holds_every_program_to_the_interactor() {
    if !can_build("a.py") {
        return;
    }
    let fixture = Fixture::new();
    let copy = format!("cp -R '{}/examples/problems/guess' .", env!("CARGO_MANIFEST_DIR"));
    fixture.shell(&copy).expect(0, &[]);
    fixture.shell("mv guess/rejected_skips_middle.py guess/correct.py").expect(0, &[]);
    fixture.shell("gridproof check guess --cases 100").expect(1, &["correct.py", "the number is"]);
    fixture.shell("gridproof export guess out").expect(2, &["interactive"]);
}
