//! Particular inputs that must be read, and what is said about them.

use crate::read;

const CARTS: &str = "[[1,4],[0,0],[2,3]]\n";
const MARBLES: &str = "3 5\n#####\n#RBO#\n#####\n";
const COINS: &str = "2 3\no.#\n#.o\n";
const BREACH: &str = "2 3\n1 1\n2 3\n0 1 0\n1 1 0\n";

#[test]
fn each_form_gives_the_clean_board() {
    let falling = "........\n".repeat(7) + ".#......\n";
    let cases: &[(&str, &str, &[&str])] = &[
        (
            "carts",
            CARTS,
            &[
                "maze = [[1, 4], [0, 0], [2, 3]];",
                "maze1 = [[1,4],[0,0],[2,3]] #result 3",
                "int[][] maze = new int[][] {\n  {1, 4},\n  {0, 0},\n  {2, 3,},\n};",
                "int maze[3][2] = {{1,4},{0,0},{2,3}};",
                "print(solution([[1,4],[0,0],[2,3]]))  # 3",
                "maze\tresult\n[[1, 4], [0, 0], [2, 3]]\t3",
                "[\n [\n  1,\n  4\n ],\n [\n  0,\n  0\n ],\n [\n  2,\n  3\n ]\n]",
                "[[1 4]\n [0 0]\n [2 3]]\n3",
                "/* [[1,4],\n *  [0,0],\n *  [2,3]] */",
                "\"[[1,4],[0,0],[2,3]]\"",
                "2)\n14\n00\n23\n10 출력",
            ],
        ),
        (
            "marbles",
            MARBLES,
            &[
                "3 5\n#####\n#rb0#\n#####\n1",
                "3 5\n#####\n#RBO#\n#####\n-1\n-----",
                "# 3 5\n# #####\n#\n# #RBO#\n# #####\n# 답: 1",
                "# 예제\n# # # # #\n# R B O #\n# # # # #",
                "# #####\n# #RBO#\n# #####",
                "## 1\n```text\n3 5\n#####\n#RBO#\n#####\n```",
                "/**\n * 3 5\n * #####\n * #RBO#\n * #####\n */",
                "> 3 5\n> #####\n> #RBO#\n> #####",
                "String s = \"3 5\\n\" +\n  \"#####\\n\" +\n  \"#RBO#\\n\" +\n  \"#####\\n\";",
                "board = [\"#####\",\n  \"#RBO#\",\n  \"#####\"]",
                "s = \"\"\"\n#####\n#RBO#\n#####\n\"\"\"",
            ],
        ),
        (
            "coins",
            COINS,
            &["2,3\no,.,#,\n#,.,o,\n,,,", "Case #1:\n0.#\n#.O\n답 = 2", "2 3\no.#\n#.o\n0"],
        ),
        ("coins", "2 2\n#o\n#o\n", &["2 2\n# o\n# o"]),
        ("coins", "2 2\noo\n.#\n", &["0 0\n. #"]),
        (
            "falling",
            &falling,
            &[&format!("{falling}1"), &format!("# {}", falling.replace('\n', "\n# "))],
        ),
        ("breach", BREACH, &["2 3\n1 1\n2 3\n010\n110\n10", "1.\n2 3\n1 1\n2 3\n010\n110\n답 101"]),
    ];
    for (puzzle, clean, forms) in cases {
        for form in *forms {
            let reading =
                read(puzzle, form).unwrap_or_else(|error| panic!("{error}\nfrom\n{form}"));
            assert_eq!(reading.text(), *clean, "from\n{form}");
        }
    }
}

#[test]
fn each_skipped_line_is_named() {
    let reading =
        read("coins", "예제\x1b[2J 1\r\n\r\n```\r\n2 3\r\no.#\r\n#.o\r\n```\r\n2").unwrap();
    let notes = [
        r"f:1: skipped `예제\x1b[2J 1`",
        "f:3: skipped `````",
        "f:7: skipped `````",
        "f:8: skipped `2`",
    ];
    assert_eq!(reading.notes(), notes);

    let reading = read("carts", "maze1 = [[1,4],[0,0],[2,3]] #result 3").unwrap();
    assert_eq!(reading.notes(), ["f:1: skipped `maze1 =`", "f:1: skipped `#result 3`"]);
    assert!(read("coins", COINS).unwrap().notes().is_empty());
}

/// The shorter the text outside ASCII, the less there is to tell its encoding by.
#[test]
fn each_encoding_gives_the_same_board_and_the_same_notes() {
    for text in [
        "2 3\no.#\n#.o\n답: 5",
        "예제 입력 1\r\no.#\r\n#.o\r\n",
        "똠방각하\no.#\n#.o\n",
        "o.#\n#.o\n→ 9\n",
        "o\u{3000}.\u{3000}#\n#.o",
        "ｏ．＃\n#.o",
        "“o.#”\n“#.o”",
    ] {
        let plain = read("coins", text).unwrap();
        assert_eq!(plain.text(), COINS);
        let marked = format!("\u{feff}{text}");
        for bytes in [
            marked.clone().into_bytes(),
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            encoding_rs::EUC_KR.encode(text).0.into(),
        ] {
            assert_eq!(read("coins", &bytes).unwrap(), plain, "{bytes:?}");
        }
    }
}

#[test]
fn a_walled_start_becomes_floor_with_a_note() {
    for (input, line) in [("2 3\n2 2\n1 1\n1 1 1\n1 1 1", 5), ("\n2 3\n2 2\n1 1\n111\n111", 6)] {
        let reading = read("breach", input).unwrap();
        assert_eq!(reading.text(), "2 3\n2 2\n1 1\n1 1 1\n1 0 1\n");
        let note =
            format!("f:{line}: the start is a wall, which counts as floor and costs nothing");
        assert_eq!(reading.notes(), [note]);
    }
}
