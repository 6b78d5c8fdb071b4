//! A damaged board is refused, or reads as a person would read it. No input causes a panic.

use crate::{
    PUZZLES,
    boards::{Board, board, spaced},
    disguise::WRAPPINGS,
    format, read, seeded,
};
use gridproof_formats::Style;
use proptest::{
    collection::vec,
    prelude::*,
    sample::{Index, select},
};

/// The board that has these rows and no others, each character a cell.
fn as_a_person_reads(board: &Board, typed: &[String], bare: bool) -> String {
    let cell = |c: char| match (board.puzzle, c) {
        ("coins", '0' | 'O') => 'o',
        ("marbles", '0') => 'O',
        ("marbles", _) => c.to_ascii_uppercase(),
        _ => c,
    };
    let row = |line: &String| {
        line.replace('…', "...").chars().filter(|c| !" ,;".contains(*c)).map(cell).collect()
    };
    let rows: Vec<String> = typed.iter().filter(|line| !line.trim().is_empty()).map(row).collect();
    let header = match rows.first() {
        Some(row) if bare => vec![format!("{} {}", rows.len(), row.len())],
        _ => board.header.clone(),
    };
    Board { puzzle: board.puzzle, header, rows }.strict()
}

fn typo() -> impl Strategy<Value = char> {
    prop_oneof![
        4 => prop::char::range(' ', '~'),
        2 => select(&['.', '#', 'o', '0', '1', '5', ',', ' '][..]),
        1 => select(&['ㅐ', '가', 'о', '·', '…', '■'][..]),
    ]
}

const FRAGMENTS: &[&str] = &[
    "\n",
    "\n",
    "\n",
    "\r",
    " ",
    ",",
    "#",
    "# ",
    ".",
    "o",
    "0",
    "1",
    "2",
    "5",
    "-",
    "[",
    "]",
    "[[",
    "]]",
    "{",
    "}",
    "\"",
    "\"\"\"",
    "'",
    "(",
    "…",
    "\\n",
    "//",
    "/*",
    "*/",
    "* ",
    "```",
    "=",
    ":",
    ")",
    "답",
    "\u{200b}",
    "\u{feff}",
    "\t",
    "\x1b[2J",
    "\u{202e}",
    "2 2\n",
    "1 2\n",
    "oo\n",
    "99999999999999999999",
];

/// Reads the bytes as one board, and as a stream of boards.
/// What comes out must be a legal board, or a message that is safe to print.
fn survives(puzzle: &str, bytes: &[u8]) {
    for result in format(puzzle).read_many(bytes, "f").chain([read(puzzle, bytes)]) {
        let message = match result {
            Ok(reading) => {
                format(puzzle).explain(reading.text(), &Style::new(80, false)).unwrap();
                reading.notes().join("\n")
            }
            Err(error) => error.to_string(),
        };
        assert!(
            !message.contains(|c: char| c.is_control() && c != '\n' || c == '\u{202e}'),
            "{message:?}"
        );
    }
}

proptest! {
    #![proptest_config(seeded(8000))]

    #[test]
    fn a_typo_in_a_row_is_never_misread(
        board in board(),
        bare: bool,
        gap in select(&["", "", " ", ","][..]),
        // The first and the last row are the ones that could pass for a title or an answer.
        (end, row, at) in (0..3, any::<Index>(), any::<Index>()),
        (kind, typo) in (0..5, typo()),
    ) {
        let bare = bare && board.can_be_bare() || board.puzzle == "carts";
        let mut typed: Vec<String> = board.rows.iter().map(|row| spaced(row, gap)).collect();
        let row = [0, typed.len() - 1, row.index(typed.len())][end as usize];
        let length = typed[row].len();
let typo = typo.to_string();
        match (kind, at.index(length)) {
            (0, at) => typed[row].replace_range(at..=at, &typo),
            (1, _) => typed[row].insert_str(at.index(length + 1), &typo),
            (2, at) => typed[row].replace_range(at..=at, ""),
            (3, _) => typed.insert(row, typed[row].clone()),
            _ => drop(typed.remove(row)),
        }
        // These typos make a form that is accepted: a comment mark, a label or an arrow.
        let is_form = |line: &String| {
            typed.len() == 1 && (line.starts_with("* ") || line.starts_with("> "))
                || ["1)", "2)", "3)", "4)", "5)"].contains(&line.as_str())
        };
        prop_assume!(!typed.iter().any(is_form));

        let header = if bare { &[][..] } else { &board.header };
        let text = [header, &typed].concat().join("\n");
        if let Ok(reading) = read(board.puzzle, &text) {
            let mut meant = as_a_person_reads(&board, &typed, bare);
            // A walled start is read as floor.
            if reading.notes().iter().any(|note| note.contains("the start is a wall")) {
                meant = read(board.puzzle, &meant).unwrap().text().to_owned();
            }
            prop_assert_eq!(reading.text(), meant, "from\n{}", text);
        }
    }

    #[test]
    fn a_row_from_code_is_never_skipped_for_a_typo(
        board in board().prop_filter("its size is stated", Board::can_be_bare),
        (before, after) in select(WRAPPINGS),
        (is_last, at, kind, typo) in (any::<bool>(), any::<Index>(), 0..3, typo()),
    ) {
        // In a row of one or two cells, a typo can leave no trace of a row.
        prop_assume!(board.rows[0].len() > 2);
        let wrap = |row| Vec::from_iter(format!("{before}{row}{after}").chars());
        let mut lines: Vec<Vec<char>> = board.rows.iter().map(wrap).collect();
        let line = &mut lines[if is_last { board.rows.len() - 1 } else { 0 }];
        let at = at.index(line.len());
        line.splice(at..at + usize::from(kind > 0), (kind < 2).then_some(typo));
        let text = Vec::from_iter(lines.iter().map(String::from_iter)).join("\n");
        if let Ok(reading) = read(board.puzzle, &text) {
            let height = |text: &str| text.lines().count() + text.matches('[').count();
            prop_assert_eq!(height(reading.text()), height(&board.strict()), "from\n{}", text);
        }
    }

    #[test]
    fn a_typo_in_a_matrix_is_never_misread(
        board in board().prop_filter("not carts", |board| board.puzzle == "carts"),
        (at, kind, typo) in (any::<Index>(), 0..3, typo()),
    ) {
        let mut text = board.strict();
        let at = at.index(text.len() - 1);
        let typo = if kind == 2 { String::new() } else { typo.into() };
        text.replace_range(at..at + usize::from(kind > 0), &typo);
        if let Ok(reading) = read("carts", &text) {
            let digits = |text: &str| text.replace(|c: char| !c.is_ascii_digit(), "");
            let inside = &text[text.find(['[', '{']).unwrap()..text.rfind([']', '}']).unwrap()];
            prop_assert_eq!(digits(reading.text()), digits(inside), "from {}", text);
        }
    }

    #[test]
    fn fragments_never_panic(puzzle in select(&PUZZLES[..]), fragments in vec(select(FRAGMENTS), 0..24)) {
        survives(puzzle, fragments.concat().as_bytes());
    }

    #[test]
    fn a_board_with_fragments_and_stray_bytes_never_panics(
        board in board(),
        fragments in vec((any::<Index>(), select(FRAGMENTS), prop::option::weighted(0.2, any::<u8>())), 1..4),
    ) {
        let mut bytes = board.strict().into_bytes();
        for (at, fragment, byte) in fragments {
            let at = at.index(bytes.len());
            bytes.splice(at..at, fragment.bytes().chain(byte));
        }
        survives(board.puzzle, &bytes);
    }
}
