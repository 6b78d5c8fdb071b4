//! A board in a string or a list of any usual language reads as the same board.

use crate::{
    boards::{Board, board, spaced},
    read, seeded,
};
use proptest::{prelude::*, sample::select};

/// What goes before the first line, between two lines, and after the last.
type Joint = (&'static str, &'static str, &'static str);

/// Each holds all the lines of a board in the judge's format.
const STRINGS: &[Joint] = &[
    ("\"", "\\n", "\\n\""),
    ("'", "\\r\\n", "'"),
    ("board = \"\"\"", "\n", "\"\"\""),
    ("data = '''\\\n", "\n", "\n'''.splitlines()"),
    ("sys.stdin = io.StringIO(r\"\"\"\n    ", "\n    ", "\"\"\".strip())"),
    ("const input = `", "\n", "`.split(\"\\n\");"),
    ("String text = \"\"\"\n\t\t", "\n\t\t", "\n\t\t\"\"\";"),
    ("auto text = R\"(", "\n", ")\";"),
    ("let text = r#\"", "\n", "\"#;"),
    ("let text = b\"\\\n", "\\n\\\n", "\";"),
    ("var text = @\"", "\n", "\";"),
    ("const char *text =\n  \"", "\\n\"\n  \"", "\\n\";"),
    ("text = \"", "\\n\" + \"", "\""),
    ("out.append(\"", "\\n\");\nout.append(\"", "\\n\");"),
    ("assertEquals(expected, solve(\"", "\\n", "\"));"),
    ("{\"input\": \"", "\\n", "\"}"),
    ("echo '", "\n", "' | python3 main.py"),
    ("// text = \"", "\\n", "\""),
];

/// Each holds the rows alone, as strings.
const LISTS: &[Joint] = &[
    ("['", "', '", "']"),
    ("grid = [\n    \"", "\",  # next\n    \"", "\",\n]"),
    ("String[] rows = {\"", "\", \"", "\"};"),
    ("rows = (\"", "\", \"", "\")"),
    ("val rows = listOf(\"", "\", \"", "\")"),
    ("grid = [list(\"", "\"), list(\"", "\")]"),
    ("char[][] map = {\n\"", "\".toCharArray(),\n\"", "\".toCharArray()\n};"),
];

/// Each holds the rows alone, as lists of cells.
const NESTED: &[Joint] = &[
    ("[[", "], [", "]]"),
    ("[", "]\n[", "]"),
    ("[\n  [ ", " ],\n  [ ", " ]\n]"),
    ("map = ((", "), (", "))"),
    ("let map = vec![vec![", "], vec![", "]];"),
    ("val map = arrayOf(arrayOf(", "), arrayOf(", "))"),
    ("var map = new int[][] {\n  new int[] {", "}, // next\n  new int[] {", "}\n};"),
    ("print(solution([[", "], [", "]]))"),
];

fn joined((before, between, after): Joint, lines: &[String]) -> String {
    format!("{before}{}{after}", lines.join(between))
}

/// The rows under the lines that a board cannot do without.
fn with_header(board: &Board, sized: bool, rows: String) -> String {
    let header = if sized || !board.can_be_bare() { &board.header[..] } else { &[] };
    [header, &[rows]].concat().join("\n")
}

fn assert_reads(board: &Board, text: &str) -> Result<(), TestCaseError> {
    match read(board.puzzle, text) {
        Ok(reading) => prop_assert_eq!(reading.text(), board.strict(), "from\n{}", text),
        Err(error) => prop_assert!(false, "{error}\nfrom\n{text}"),
    }
    Ok(())
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn a_board_in_a_string(board in board(), joint in select(STRINGS)) {
        let lines: Vec<String> = board.strict().lines().map(String::from).collect();
        assert_reads(&board, &joined(joint, &lines))?;
    }

    #[test]
    fn a_list_of_rows(board in board(), joint in select(LISTS), sized: bool) {
        // A list of single cells on one line is read as a row.
        prop_assume!(board.rows[0].len() > 1);
        assert_reads(&board, &with_header(&board, sized, joined(joint, &board.rows)))?;
    }

    #[test]
    fn a_list_of_lists(
        board in board(),
        joint in select(NESTED),
        quote in select(&["", "'", "\""][..]),
        sized: bool,
    ) {
        prop_assume!(board.rows.len() > 1 || !joint.2.starts_with(')'));
        let between = format!("{quote}, {quote}");
        let row = |row: &String| format!("{quote}{}{quote}", spaced(row, &between));
        let rows: Vec<String> = board.rows.iter().map(row).collect();
        assert_reads(&board, &with_header(&board, sized, joined(joint, &rows)))?;
    }

    /// Whatever is read after one typo has all the board's rows, and no other.
    #[test]
    fn a_typo_in_a_list_loses_no_row(
        board in board().prop_filter("too narrow", |b| b.can_be_bare() && b.rows[0].len() > 2),
        (joint, gap) in prop_oneof![(select(LISTS), Just("")), (select(NESTED), Just(", "))],
        (at, kind, typo) in (any::<prop::sample::Index>(), 0..3, prop::char::range(' ', '~')),
    ) {
        let rows: Vec<String> = board.rows.iter().map(|row| spaced(row, gap)).collect();
        let mut text = joined(joint, &rows);
        let at = at.index(text.len());
        // These comment a row out.
        prop_assume!(typo != '#' && !text[at..].starts_with('\n'));
        let typo = if kind == 2 { String::new() } else { typo.into() };
        text.replace_range(at..at + usize::from(kind > 0), &typo);
        if let Ok(reading) = read(board.puzzle, &text) {
            let height = |text: &str| text.lines().count() + text.matches('[').count();
            prop_assert_eq!(height(reading.text()), height(&board.strict()), "from\n{}", text);
        }
    }
}

#[test]
fn quotes_and_brackets_in_a_title_or_an_answer_are_no_rows() {
    for remark in [
        "'o' is a coin, and '#' a wall",
        "Bob's case, and it's small",
        "answer = \"0\"",
        "start at (0, 0)",
        "moves: [\"up\", \"left\"]",
        "path: [[1, 2], [2, 3]]",
        "[1]",
        "`.` is floor",
    ] {
        for text in [format!("{remark}\n#o...o\n......"), format!("#o...o\n......\n{remark}")] {
            let reading = read("coins", &text).unwrap_or_else(|error| panic!("{error}"));
            assert_eq!(reading.text(), "2 6\n#o...o\n......\n", "from\n{text}");
            assert!(!reading.notes().is_empty());
        }
    }
}

#[test]
fn a_long_string_is_not_judged_by_its_start() {
    let rows = format!("\n{}", "0 ".repeat(100)).repeat(100);
    let reading = read("breach", format!("text = \"\"\"100 100\n1 1\n2 2{rows}\"\"\"")).unwrap();
    assert!(reading.text().starts_with("100 100\n1 1\n2 2\n0 0"));
}
