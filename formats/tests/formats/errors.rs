//! Particular inputs that must be refused, each at the right place and for the right cause.

use crate::{format, read};

/// The puzzle, the input with `/` between its lines, and how the message must start.
#[rustfmt::skip]
const REFUSED: &[(&str, &str, &str)] = &[
    ("marbles", "", "1:1: the input is empty"),
    ("marbles", "hello", "1:1: `h` is not a cell (the cells are . # O R B), and no line"),
    ("marbles", "4 5/#####/#RBO#/#####", "1:1: the size line says 4 rows, but the board has 3"),
    ("marbles", "4 5/#####/#RBO#/#####/5", "5:1: the size line says 4 rows, but the board has 3"),
    ("marbles", "3 5/#####/#RBO#/#####/#####", "5:1: the board ends after 3 rows, but this is one more"),
    ("marbles", "3 6/#####/#RBO#/#####", "2:6: this row has 5 cells, but the size line says 6"),
    ("marbles", "3 5/#####/#RBO#/#####/3 5/#####", "5:1: a second board"),
    ("marbles", "#####/#RBO#/#####//#####/#RBO#/#####", "5:1: a second board"),
    ("marbles", "3 6/######/#RBOr#/######", "3:5: a second red marble"),
    ("marbles", "# # # # #/# R B O ./# # # # #", "2:9: a gap in the border"),
    ("marbles", "3 5/#####/#R.O#/#####", "2:1: the board has no blue marble"),
    ("marbles", "3 11/#", "1:3: a board has 3 to 10 columns, not 11"),
    ("marbles", "-3 5/#####", "1:1: the number of rows is negative"),
    ("marbles", "3 5 7/#####/#RBO#/#####", "1:5: expected the size"),
    ("marbles", "3 5/#####/#RBO#/#####/##x##", "5:3: `x` is not a cell"),
    ("marbles", "#####/#RBO#/#####/5", "4:1: a bare number"),
    ("marbles", "1/3 5/#####/#RBO#/#####", "1:1: a bare number"),
    ("marbles", "3 5/# #####/# #RBO#/# #####", "2:7: this row has 6 cells, but the size line says 5; `# `"),
    ("marbles", "* 3 5/* #####/#RBO#/* #####", "3:1: the board is behind `*`, but this line is not"),
    ("coins", "# o.o/# ...", "1:1: the `# ` in front of every row could be a wall or a comment"),
    ("coins", "2 1/o/o/0", "4:1: a bare number"),
    ("coins", "o.o./..xx", "2:3: `x` is not a cell"),
    ("coins", "XXXX/o.o.", "1:1: `X` is not a cell"),
    ("coins", "o.o./..#. ans: 3", "2:6: `a` is not a cell"),
    ("coins", "입력: ..#./o.o.", "1:1: `입` (U+C785) is not a cell"),
    ("coins", "o.o./* ..#.", "2:1: `*` is not a cell"),
    ("coins", "o.o./and then/..#.", "3:1: a row after text"),
    ("coins", "o.,o", "1:3: is a cell missing here?"),
    ("coins", "o.o/..", "2:3: this row has 2 cells, but the first has 3"),
    ("coins", "o...................o", "1:21: a board has 1 to 20 columns, not 21"),
    ("coins", "0 0", "1:1: `0 0` could be a size outside the range or a row"),
    ("falling", "8 8/........", "1:1: this puzzle has no size line"),
    ("falling", "......../........", "2:1: a board has 8 rows, but this one ends after 2"),
    ("breach", "2 2", "1:4: the input ends before the start"),
    ("breach", "2 2/1 1/2 3/0 0/0 0", "3:3: the exit is outside the board: columns count 1 to 2"),
    ("breach", "2 2/0 1/2 2/0 0/0 0", "2:1: the start is outside the board"),
    ("breach", "2 2/1 1/1 1/0 0/0 0", "3:1: the start and the exit are the same cell"),
    ("breach", "2 2/1 1/2 2/0 0/0 2", "5:3: `2` is not a cell"),
    ("breach", "2 2/1 1/2 2/0 0/0 0/10", "6:1: a bare number"),
    ("breach", "99999999999999999999 2", "1:1: a board has 2 to 1000 rows, and this is far more"),
    ("carts", "[[1,4],[2,3]]/[[1,4],[2,3]]", "2:1: a second board"),
    ("carts", "[[1,4],[2,3]],[0,0]]", "1:14: a row outside the matrix"),
    ("carts", "[[1,4],[2,3]", "1:1: this bracket is never closed"),
    ("carts", "[[1,4},[2,3]]", "1:6: expected `]`"),
    ("carts", "[[1,4],[]]", "1:8: this row has no cells"),
    ("carts", "[[1,2,3,40]]", "1:10: is a cell missing here?"),
    ("carts", "[[1,4],[2,6]]", "1:11: `6` is not a cell"),
    ("carts", "[[1],[2],[3],[4],[0]]", "1:19: a board has 1 to 4 rows, not 5"),
    ("carts", "[[1,4],0,0],[2,3]]", "1:8: expected a row in brackets"),
    ("carts", "[[x,y],[1,4],[2,3]]", "1:3: `x` is not a cell"),
    ("carts", "[1, 4]/[2, 3]/[0, x]", "3:5: `x` is not a cell"),
    ("carts", "[[1,,3],[2,,4]]", "1:5: cell 2 of this row is empty"),
    ("carts", "1;;3/2;;4", "1:3: cell 2 of this row is empty"),
    ("carts", ",1,3/,2,4", "1:1: cell 1 of this row is empty"),
    ("carts", "1,3,,/2,4,,", "1:5: cell 3 of this row is empty"),
    ("carts", "1\t3\t/\t2\t4", "2:2: a cell or a row before this one is empty"),
    ("carts", "1\t4/\t/2\t3", "3:1: a cell or a row before this one is empty"),
    ("carts", "\"1\\t\\t3\\n2\\t\\t4\"", "1:6: cell 2 of this row is empty"),
    ("carts", "1 4; 2 3", "1:4: is a cell missing here?"),
    ("coins", "o,,o/.,,.", "1:3: cell 2 of this row is empty"),
    ("coins", "2 3/o\t\to/.\t.\t.", "2:3: cell 2 of this row is empty"),
    ("coins", "[['o', '', 'o'], ['.', '', '.']]", "1:10: cell 2 of this row is empty"),
    ("coins", "['o.o', '...', 'xyz']", "1:17: `x` is not a cell"),
    ("coins", "[['o', 'o'], ['.', '.']", "1:1: this bracket is never closed"),
    ("coins", "['o.', '.o']/['o.', '.o']", "2:1: a second board"),
    ("coins", "o.o./…", "2:2: this row has 3 cells, but the first has 4"),
    ("coins", "o.o./\u{fffd}", "2:1: a byte that is not text in the file's encoding"),
    ("marbles", "#####/#RBO#/#...# (the way out)/#####", "3:7: `(` is not a cell"),
    ("carts", "14/23/3", "3:2: this row has 1 cell, but the first has 2"),
    ("carts", "14/23/50 끝남", "3:4: `끝` (U+B05D) is not a cell"),
];

#[test]
fn each_fault_has_its_place_and_cause() {
    let differs = |&(puzzle, input, wanted): &(&str, &str, &str)| {
        let got = read(puzzle, input.replace('/', "\n")).map_err(|error| error.to_string());
        let is_right = got.as_ref().is_err_and(|got| got.starts_with(&format!("f:{wanted}")));
        (!is_right).then(|| format!("{input}\n  wanted {wanted}\n  got {got:?}"))
    };
    let wrong: Vec<String> = REFUSED.iter().filter_map(differs).collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn falling_takes_eight_rows_once() {
    let board = "........\n".repeat(8);
    let cause = |input: String| read("falling", input).unwrap_err().to_string();
    assert!(cause(board.repeat(2)).starts_with("f:9:1: a second board"));
    assert!(cause(board.clone() + "........").starts_with("f:9:1: a board has 8 rows"));
    assert!(cause(format!("...x....\n{board}")).starts_with("f:1:4: `x` is not a cell"));
}

#[test]
fn the_caret_is_right_under_wide_characters_tabs_and_escapes() {
    let input = "1 4\n\t\u{200b}ｏ．\x1bo".as_bytes();
    let error = format("coins").read(input, "a\x1b[31m\n.txt").unwrap_err();
    let lines = [
        r"a\x1b[31m\n.txt:2:5: `\x1b` is not a cell (the cells are . # o)",
        " 2 |     \u{200b}ｏ．\\x1bo",
        "   |         ^",
    ];
    assert_eq!(error.to_string(), lines.join("\n"));
    assert_eq!(error.place(), Some((2, 5)));
}

#[test]
fn a_long_line_is_shown_around_the_cause() {
    let zeros = "0 ".repeat(500);
    let input = format!("2 1000\n1 1\n2 2\n{zeros}{zeros}\n{zeros}7 {}", &zeros[2..]);
    let message = read("breach", input).unwrap_err().to_string();
    let [first, line, caret] = message.lines().collect::<Vec<_>>()[..] else { panic!("{message}") };
    assert!(first.starts_with("f:5:1001: `7`"), "{first}");
    assert!(line.starts_with(" 5 | ...0 0") && line.ends_with("...") && line.len() < 80, "{line}");
    assert_eq!(line.find('7'), caret.find('^'));
}

#[test]
fn what_is_not_text_is_called_so() {
    for (bytes, cause) in [(&b"o\0o\0"[..], "NUL bytes"), (b"\xff\xfeo\0o", "not text in the file")]
    {
        assert!(read("coins", bytes).unwrap_err().to_string().contains(cause));
    }
}
