//! Whole statements, each with the spec, the metadata and the samples that it gives.

use gridproof_spec::Spec;
use gridproof_statement::{
    Extracted, FolderContents, MAX_SAMPLES, MAX_STATEMENT, MAX_TEXT, TooLarge, read,
};
use std::{fs, path::Path};

/// A function for the statements that need its name.
const CODE: &str = "class Solution:\n    def longestWalk(self, n: int, roads: List[List[int]], tolls: List[int]) -> int:\n    def tallest(self, root: Optional[TreeNode], word: str) -> int:\n";

fn statements() -> Vec<(String, String)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/statements");
    let mut statements = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_stem().unwrap().to_str().unwrap().to_owned();
        statements.push((name, fs::read_to_string(path).unwrap()));
    }
    statements.sort();
    statements
}

fn problem(statement: &str) -> Extracted {
    read(statement, &FolderContents { inputs: Vec::new(), code: CODE.to_owned() }).unwrap()
}

/// The spec parses, names its TODO lines, and accepts the samples unless it is only an example.
fn assert_sound(problem: &Extracted, statement: &str) {
    let spec = Spec::parse(&problem.spec).unwrap_or_else(|error| panic!("{error}\n{statement}"));
    assert_eq!(spec.todos().len(), problem.todos.len(), "{statement}");
    if !problem.spec.contains("only an example") {
        for sample in &problem.samples {
            assert!(spec.read(&sample.input).is_ok(), "{}\n{statement}", problem.spec);
        }
    }
}

#[test]
fn each_statement_gives_its_spec() {
    for (name, statement) in statements() {
        let problem = problem(&statement);
        assert_sound(&problem, &statement);
        let mut shown = format!("{}--- metadata.yaml\n{}", problem.spec, problem.judging.to_yaml());
        for sample in &problem.samples {
            let output = sample.output.as_deref().unwrap_or("(none)\n");
            shown += &format!("--- input\n{}--- output\n{output}", sample.input);
        }
        let mut settings = insta::Settings::clone_current();
        settings.set_snapshot_path("../../../snapshots/statements");
        settings.set_prepend_module_to_snapshot(false);
        settings.set_omit_expression(true);
        settings.bind(|| insta::assert_snapshot!(name, shown));
    }
}

#[test]
fn line_ends_and_a_byte_order_mark_make_no_difference() {
    for (name, statement) in statements() {
        let plain = problem(&statement);
        let saved = problem(&format!("\u{feff}{}", statement.replace('\n', "\r\n")));
        assert_eq!((plain.spec, plain.samples), (saved.spec, saved.samples), "{name}");
    }
}

#[test]
fn samples_alone_give_their_shape() {
    for (inputs, lines) in [
        (&["3\n5 6 7\n", "1\n4\n"][..], "N\na[N]\n"),
        (&["4 2\n1 2\n2 4\n", "3 0\n"], "N M\nrepeat M: x y\n"),
        (&["4\n1 2\n2 4\n3 1\n", "2\n1 2\n"], "N\nrepeat N-1: x y\n"),
        (&["2 4\n1 2 3 4\n5 6 7 8\n", "1 2\n9 9\n"], "N M\ngrid G N x M of 1..10\n"),
        (&["2 3\n#.#\n...\n"], "N M\ngrid x N x M of [#.]\n"),
        (&["2\n3\n7 8 9\n4\n6 6 6 6\n"], "N\nrepeat N:\n  M\n  a[M]\n"),
        (&["3\n2 7 7\n0\n3 5 6 7\n"], "N\nrepeat N: k a[k]\n"),
        (&["4\npush 7\npop\npush 9\npop\n"], "N\nrepeat N: one of\n  \"pop\"\n  \"push\" x\n"),
        (&["5\nhello\n", "3\nabc\n"], "N\nS\n"),
    ] {
        let known = FolderContents {
            inputs: inputs.iter().map(|it| it.to_string()).collect(),
            code: String::new(),
        };
        let problem = read("", &known).unwrap();
        let found: Vec<&str> = problem
            .spec
            .lines()
            .filter(|it| !it.starts_with('#'))
            .take_while(|it| *it != "where")
            .collect();
        assert_eq!(found.join("\n") + "\n", lines);
        assert!(problem.todos[0].contains("guessed from the samples"));
        let spec = Spec::parse(&problem.spec).unwrap();
        assert!(inputs.iter().all(|input| spec.read(input).is_ok()));
    }
}

#[test]
fn flattened_powers_are_restored_with_one_comment_and_no_todo() {
    let statement = "Constraints\n1 <= N <= 105\n-109 <= A_i <= 109\n\
                     Input\nN\nA_1 ... A_N\nSample Input 1\n2\n3 4\n";
    let problem = problem(statement);
    assert_sound(&problem, statement);
    let spec = "# Pasted text loses its superscripts, so this reads 105 as 10^5, 109 as 10^9.\n\
                N\nA[N]\nwhere\n  1 <= N <= 10^5\n  -10^9 <= A <= 10^9\n";
    assert_eq!(problem.spec, spec);
}

#[test]
fn a_statement_past_the_limit_is_refused() {
    for statement in [
        "x".repeat(MAX_TEXT + 1),
        format!("<p>x</p>{}", " ".repeat(MAX_STATEMENT)),
        "Input: a = 1\nOutput: 1\n".repeat(MAX_SAMPLES + 1),
    ] {
        assert_eq!(read(&statement, &FolderContents::default()).err(), Some(TooLarge));
    }
}

#[test]
fn sentences_that_a_spec_has_no_room_for_are_counted() {
    let statement = format!("Constraints\n{}", format!("{}\n", "word ".repeat(70)).repeat(200));
    let problem = problem(&statement);
    assert_sound(&problem, "200 long sentences");
    assert!(problem.todos.last().unwrap().starts_with("101 more sentences"));
}

/// Cuts, copies and overwrites pieces of the statements.
fn fuzz(rounds: u64) {
    const SCRAPS: [&str; 24] = [
        "\n",
        " ",
        "$",
        "`",
        "_",
        "^",
        "{",
        "}",
        "(",
        ")",
        "[",
        "]",
        "|",
        "...",
        "\\vdots",
        "0",
        "-1",
        "99999999999999999999",
        "N",
        "i",
        "≤",
        "가",
        "\"",
        "<pre>",
    ];
    let statements: Vec<Vec<char>> =
        statements().iter().map(|(_, it)| it.chars().collect()).collect();
    for round in 0..rounds {
        let mut state = round;
        let mut below = |bound: usize| {
            state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
            (state >> 33) as usize % bound
        };
        let mut text = statements[round as usize % statements.len()].clone();
        for _ in 0..1 + below(8) {
            let at = below(text.len());
            let from = below(text.len());
            let new: Vec<char> = match below(3) {
                0 => text[from..text.len().min(from + below(30))].to_vec(),
                _ => SCRAPS[below(SCRAPS.len())].chars().collect(),
            };
            text.splice(at..text.len().min(at + below(4)), new);
        }
        let text = String::from_iter(text);
        assert_sound(&problem(&text), &text);
    }
}

#[test]
fn a_damaged_statement_still_gives_a_sound_spec() {
    fuzz(100);
}

#[test]
#[ignore = "takes minutes"]
fn many_damaged_statements_still_give_sound_specs() {
    fuzz(5000);
}

#[test]
fn a_promise_of_the_story_is_a_todo_unless_the_constraints_repeat_it() {
    let story = "You are given two strings s and t of the same length";
    for (constraint, is_listed) in [("s.length <= 9", true), ("s.length == t.length", false)] {
        let example = "Example\nInput: s = \"a\", t = \"b\"\nOutput: 1";
        let todos = problem(&format!("{story}.\n{example}\nConstraints\n{constraint}\n")).todos;
        assert_eq!(todos.iter().any(|it| it == story), is_listed, "{todos:?}");
    }
}

#[test]
fn a_typed_statement_gives_the_same_with_or_without_marks_and_fences() {
    let fenced = "## Constraints\n- 1 ≤ N ≤ 50\n- -9 ≤ A_i ≤ 9\n\n\
                  ## Input\nThe first line contains an integer N.\n\
                  The second line contains N integers A_1, A_2, ..., A_N.\n\n\
                  ## Sample Input 1\n```\n3\n-1 5 2\n```\n\n## Sample Output 1\n```\n6\n```\n";
    let unfenced = fenced.replace("```\n", "");
    for statement in [fenced, &unfenced, &unfenced.replace("## ", "")] {
        let problem = problem(statement);
        let limits = ["\n  1 <= N <= 50\n", "\n  -9 <= A <= 9\n"];
        assert!(limits.iter().all(|limit| problem.spec.contains(limit)), "{}", problem.spec);
        let [sample] = &problem.samples[..] else { panic!("not one sample in {statement}") };
        assert_eq!((&*sample.input, sample.output.as_deref()), ("3\n-1 5 2\n", Some("6\n")));
    }
}
