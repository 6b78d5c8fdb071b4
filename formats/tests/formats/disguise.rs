//! A board in any mixture of the forms that people use reads as the same board.

use crate::{
    boards::{Board, board, spaced},
    read, seeded,
};
use proptest::{prelude::*, sample::select};

const TITLES: &[&str] = &[
    "",
    "예제 입력 1",
    "INPUT:",
    "1)",
    "반례) ans : 10",
    "https://www.acmicpc.net/problem/16197",
    "https://school.programmers.co.kr/learn/courses/30/lessons/250134",
    "[예제 2]",
    "BOJ 13460",
];
const ANSWERS: &[&str] =
    &["", "답: 5", "ANS = 4", "=> 9", "10 출력", "answer=-1 (11번)", "답: 0", "-> 1", "output"];
/// What goes before and after each line of the board.
pub const WRAPPINGS: &[(&str, &str)] = &[
    ("", ""),
    ("", ""),
    ("    ", "  "),
    ("\t", "\t"),
    ("\u{a0}", "\u{200b}"),
    (" * ", ""),
    ("// ", ""),
    ("# ", ""),
    ("\"", "\\n\" +"),
    ("  '", "',"),
];

/// One way in which a person could have written a board down.
#[derive(Clone, Debug)]
struct Disguise {
    /// Without the size line, or the brackets.
    bare: bool,
    braces: bool,
    gap: &'static str,
    letters: u8,
    full_width: bool,
    wrapping: (&'static str, &'static str),
    remarks: [&'static str; 2],
    fenced: bool,
    line_end: &'static str,
    final_newline: bool,
    encoding: u8,
}

prop_compose! {
    fn disguise()(
        [bare, braces, fenced, final_newline] in any::<[bool; 4]>(),
        gap in select(&["", "", " ", ",", ", ", ";", "\t", "\u{a0}", "\u{200b}", "\u{3000}"][..]),
        letters in 0..4_u8,
        full_width in prop::bool::weighted(0.2),
        wrapping in select(WRAPPINGS),
        remarks in [select(TITLES), select(ANSWERS)],
        line_end in select(&["\n", "\r\n", "\r", "\n\n", "\r\n \r\n"][..]),
        encoding in 0..5_u8,
    ) -> Disguise {
        Disguise {
            bare, braces, gap, letters, full_width, wrapping, remarks, fenced, line_end,
            final_newline, encoding,
        }
    }
}

impl Disguise {
    fn lines(&self, board: &Board) -> Vec<String> {
        let row = |row: &String| {
            let row = match self.letters {
                0 => row.clone(),
                1 => row.to_lowercase(),
                2 => row.to_uppercase(),
                _ => row.replace(['o', 'O'], "0"),
            };
            spaced(&row, self.gap)
        };
        let rows = board.rows.iter().map(row);
        if self.bare && board.can_be_bare() {
            return rows.collect();
        }
        if board.puzzle != "carts" {
            return board.header.iter().cloned().chain(rows).collect();
        }
        let [open, close] = if self.braces { ["{", "}"] } else { ["[", "]"] };
        let rows = rows.map(|row| format!("{open}{row}{close},"));
        [open.to_owned()].into_iter().chain(rows).chain([format!("{close};")]).collect()
    }

    /// The bytes, and how many lines must be reported as skipped.
    fn applied_to(&self, board: &Board) -> (Vec<u8>, usize) {
        let widen = |c: char| match c {
            '!'..='~' if self.full_width => char::from_u32(c as u32 + 0xfee0).unwrap(),
            _ => c,
        };
        let (before, after) = self.wrapping;
        let wrap = |line: &String| {
            format!("{before}{}{after}", String::from_iter(line.chars().map(widen)))
        };
        let fence = if self.fenced { "```" } else { "" };
        let [above, below] = [[self.remarks[0], fence], [fence, self.remarks[1]]].map(|lines| {
            Vec::from_iter(lines.into_iter().filter(|l| !l.is_empty()).map(String::from))
        });
        let skipped = above.len() + below.len();
        let lines = [above, self.lines(board).iter().map(wrap).collect(), below].concat();
        let text = lines.join(self.line_end) + if self.final_newline { self.line_end } else { "" };
        let marked = format!("\u{feff}{text}");
        let bytes = match (self.encoding, encoding_rs::EUC_KR.encode(&text)) {
            (1, _) => marked.into(),
            (2, _) => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            (3, _) => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            (4, (bytes, _, false)) => bytes.into(),
            _ => text.clone().into(),
        };
        (bytes, skipped)
    }

    /// The board that must be read. Before spaced `marbles` rows with no size line, `# ` is one
    /// more column of the border, which changes no answer.
    fn meant(&self, mut board: Board) -> String {
        let is_hashed = board.puzzle == "marbles" && self.bare && self.wrapping.0 == "# ";
        if is_hashed && self.gap.contains(char::is_whitespace) && board.rows[0].len() < 10 {
            board.rows.iter_mut().for_each(|row| row.insert(0, '#'));
            board.header = vec![format!("{} {}", board.rows.len(), board.rows[0].len())];
        }
        board.strict()
    }

    /// The words of the error, if a person could not be sure of this board either.
    fn ambiguity(&self, board: &Board) -> Option<&'static str> {
        let is_bare_coins = board.puzzle == "coins" && self.bare;
        let has_blank = self.gap.starts_with(char::is_whitespace);
        let starts_walled = board.rows.iter().all(|row| row.starts_with('#'));
        let (before, _) = self.wrapping;
        let looks_hashed = has_blank && starts_walled && before.trim().is_empty();
        if is_bare_coins && (before == "# " || looks_hashed) {
            return Some("a wall or a comment mark");
        }
        let is_zero_size = board.rows == ["oo"] && self.letters == 3;
        (is_bare_coins && is_zero_size).then_some("`0 0` could be a size")
    }
}

proptest! {
    #![proptest_config(seeded(6000))]

    #[test]
    fn a_disguised_board_is_the_same_board(board in board(), disguise in disguise()) {
        let (bytes, skipped) = disguise.applied_to(&board);
        let shown = String::from_utf8_lossy(&bytes);
        match (read(board.puzzle, &bytes), disguise.ambiguity(&board)) {
            (Ok(reading), _) => {
                prop_assert_eq!(reading.text(), disguise.meant(board), "from\n{}", shown);
                prop_assert_eq!(reading.notes().len(), skipped, "from\n{}", shown);
            }
            (Err(error), Some(words)) if error.to_string().contains(words) => {}
            (Err(error), _) => prop_assert!(false, "{error}\nfrom\n{shown}"),
        }
    }
}
