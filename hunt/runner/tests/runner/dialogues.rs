//! A program against an interactor that hides a number.

use std::time::Duration;

use gridproof_runner::{Cut, Dialogue, Ending, Job, Mode, Role, Side, dialogue};

use crate::support::{Setup, never};

const INTERACTOR: &str = r#"
import sys
hidden = int(open(sys.argv[1]).read())
print(9, flush=True)
for line in sys.stdin:
    guess = int(line)
    if guess < 0: sys.exit(1)
    print("<=>"[(guess >= hidden) + (guess > hidden)], flush=True)
    if guess == hidden:
        open("result", "w").write("found")
        sys.exit(0)
sys.exit(1)
"#;

fn talk(text: &str) -> Option<Dialogue> {
    let mut setup = Setup::new();
    setup.options.time_limit = Some(Duration::from_millis(500));
    let program = setup.build("a.py", text)?;
    let interactor = Setup::of(Role::Helper).build("interactor.py", INTERACTOR)?;
    let args = ["input".into()];
    let files = [("input", &b"2"[..])];
    let job = Job { args: &args, files: &files, collect: Some("result"), ..Job::new(b"") };
    Some(dialogue(&program, Mode::Quick, &interactor, &job, &never()).unwrap())
}

fn endings(dialogue: &Dialogue) -> [Ending; 2] {
    [dialogue.program.ending, dialogue.interactor.ending]
}

#[test]
fn the_transcript_has_the_turns_in_order() {
    let text = "import os\nassert not os.path.exists('input')\ninput()\nfor n in (1, 2): print(n); input()";
    let Some(dialogue) = talk(text) else { return };
    assert_eq!(endings(&dialogue), [Ending::Exit(0); 2]);
    let texts: Vec<&str> = dialogue.transcript.iter().map(|turn| &*turn.text).collect();
    assert_eq!(texts, ["9\n", "1\n", "<\n", "2\n", "=\n"]);
    assert_eq!(dialogue.transcript[1].side, Side::Program);
    assert_eq!(dialogue.interactor.collected.unwrap(), b"found");
}

#[test]
fn the_side_that_fails_first_is_known() {
    let Some(crash) = talk("input(); exit(5)") else { return };
    assert_eq!((endings(&crash), crash.ended_first), ([5, 1].map(Ending::Exit), Side::Program));

    let wrong = talk("print(-1, flush=True)\nwhile True: pass").unwrap();
    assert_eq!(endings(&wrong), [Ending::Cut(Cut::Stopped), Ending::Exit(1)]);
    assert_eq!(wrong.ended_first, Side::Interactor);

    let slow = talk("while True: pass").unwrap();
    assert_eq!((slow.program.ending, slow.ended_first), (Ending::Cut(Cut::Time), Side::Program));
    assert!(!crash.both_waited && !wrong.both_waited && !slow.both_waited);
}

#[test]
fn a_missing_flush_is_told_from_a_pause() {
    let Some(unflushed) = talk("import sys\nprint(2)\nsys.stdin.read()") else { return };
    assert!(unflushed.both_waited);
    assert_eq!(endings(&unflushed), [Ending::Cut(Cut::Idle); 2]);

    let pause = talk("import time\ntime.sleep(0.3)\nprint(2)").unwrap();
    assert_eq!((endings(&pause), pause.both_waited), ([Ending::Exit(0); 2], false));
}

#[test]
fn a_long_transcript_is_cut_short() {
    let Some(dialogue) = talk("print((' ' * 999 + '1\\n') * 200 + '2')") else { return };
    assert_eq!((endings(&dialogue), dialogue.is_cut_short), ([Ending::Exit(0); 2], true));
    assert!(dialogue.transcript.iter().map(|turn| turn.text.len()).sum::<usize>() < 100_000);
}
