//! `gridproof init`.

use crate::{Shell, root, snapshot};
use std::fs;

fn shell_with_statement() -> Shell {
    let shell = Shell::new();
    fs::copy(root().join("examples/statements/lanterns.md"), shell.path("statement.md")).unwrap();
    shell
}

#[test]
fn a_statement_becomes_a_folder() {
    let transcript = shell_with_statement().transcript(&[
        "gridproof init lanterns - < statement.md",
        "cd lanterns; tail -n +1 *",
        "gridproof validate lanterns/input.spec lanterns/sample-1.in",
        "gridproof init lanterns statement.md",
    ]);
    snapshot("cli", "init", &transcript);
}

#[test]
fn nothing_is_overwritten() {
    let shell = shell_with_statement();
    shell.expect(
        0,
        "mkdir p; echo mine > p/metadata.yaml; printf '2\\n0 1\\noo\\n' > p/sample-1.in",
    );
    let ran = shell.run("gridproof init p statement.md");
    assert!(ran.stderr.contains("metadata.yaml is kept"), "{}", ran.stderr);
    assert_eq!(shell.read("p/metadata.yaml"), "mine\n");
    assert_eq!(shell.read("p/sample-1.in"), "2\n0 1\noo\n");
    assert_eq!(shell.read("p/sample-2.out"), "5\n");

    // A sample that is there already is not written twice.
    shell.expect(0, "rm p/input.spec; gridproof init p statement.md");
    assert!(!shell.path("p/sample-3.in").exists());
}

#[test]
fn without_a_statement_the_samples_give_the_shape() {
    let transcript = Shell::new().transcript(&[
        r"mkdir -p p/test; printf '3\r\n7 0 25\r\n' > p/test/1.in; gridproof init p",
        "gridproof init empty",
    ]);
    snapshot("cli", "init-without-a-statement", &transcript);
}

#[test]
fn bad_input_is_refused_and_nothing_is_written() {
    let shell = Shell::new();
    let transcript = shell.transcript(&[
        "gridproof init p missing.md",
        "echo | gridproof init p -",
        "yes | gridproof init p -",
        "yes | head -c 300000 | gridproof init p -",
        "touch file; gridproof init file",
    ]);
    snapshot("cli", "init-refusals", &transcript);
    assert!(!shell.path("p").exists());
}

#[test]
fn a_statement_reaches_the_terminal_as_text() {
    let shell = Shell::new();
    let printed = shell.expect(0, r"printf 'Constraints\nN is \033[2Jred\n' | gridproof init p -");
    assert!(printed.contains("2Jred") && !printed.contains('\x1b'), "{printed:?}");
}

#[test]
fn several_answers_and_a_dialogue_are_told() {
    for (sentence, told) in
        [("Print any of them.", "checker"), ("This is an interactive problem.", "interactor")]
    {
        let ran = Shell::new().run(&format!("echo '{sentence}' | gridproof init p -"));
        assert!(ran.stderr.contains(told), "{}", ran.stderr);
    }
}
