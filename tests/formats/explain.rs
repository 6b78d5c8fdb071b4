use crate::Folder;

/// A snapshot's name, the arguments, and the board with `/` between its lines.
#[rustfmt::skip]
const DRAWN: &[(&str, &str, &str)] = &[
    ("carts-blocked", "carts", "[[1],[2],[4],[3]]"),
    ("carts-following", "carts", "[[1,2,3,4]]"),
    ("marbles-over-the-cap", "marbles", "#######/#.....#/#...#.#/#.#OBR#/#######"),
    ("coins-narrow-window", "coins --width 40", "#o#o#/#.#.#/#...#"),
    ("falling-wall-on-the-goal", "falling", "....####/#.##..../.##.#.../#......./......../......../......../........"),
    ("breach-walled-exit", "breach", "2 2/1 1/2 2/0 0/0 1"),
    ("breach-impossible", "breach", "3 4/1 1/3 4/0 0 1 1/0 1 1 1/1 1 1 0"),
    ("breach-straight-runs", "breach", "4 9/1 1/4 1/000000000/111111110/111111110/010000000"),
    ("pasted", "coins", "예제 입력 1/ * 0 . O #/답: 1"),
    ("mistyped", "marbles", "3 6/######/#RBOr#/######"),
];

fn snapshot(name: &str, args: &str, board: &str, shown: &str) {
    let ran = Folder::new().with("board.txt", board).run(&format!("explain {args} board.txt"));
    let command = format!("$ gridproof explain {args} board.txt");
    let text = format!("{shown}\n\n{command}\n{}{}exit {}", ran.stderr, ran.stdout, ran.code);
    insta::with_settings!({
        snapshot_path => "../../snapshots/explain",
        prepend_module_to_snapshot => false,
        omit_expression => true,
    }, { insta::assert_snapshot!(name, text) });
}

#[test]
fn the_corners_of_each_puzzle_are_drawn() {
    for (name, args, board) in DRAWN {
        let board = board.replace('/', "\n");
        snapshot(name, args, &board, &board);
    }
}

#[test]
fn the_largest_breach_gets_an_overview() {
    let cell = |row, col| if row == 600 || col == 500 && row > 100 { "1" } else { "0" };
    let line = |row| (1..=1000).map(|col| cell(row, col)).collect::<Vec<_>>().join(" ") + "\n";
    let board =
        "1000 1000\n300 200\n900 800\n".to_owned() + &String::from_iter((1..=1000).map(line));
    let shown =
        "1000x1000 from 300,200 to 900,800, with walls on row 600 and on column 500 below row 100";
    snapshot("breach-largest", "breach", &board, shown);
}

#[test]
fn a_page_replaces_a_file_only_when_forced() {
    let folder = Folder::new().with("a<b>.txt", "oo").with("page.html", "mine");
    let refused = folder.run("explain coins a<b>.txt --html page.html");
    assert_eq!((refused.code, folder.read("page.html").as_str()), (2, "mine"));
    assert!(refused.stderr.contains("--force"), "{}", refused.stderr);

    assert_eq!(folder.run("explain coins ./a<b>.txt --html page.html --force").code, 0);
    assert!(folder.read("page.html").contains("<h1>a&lt;b&gt;.txt</h1>"));
    assert_eq!(folder.run("explain coins a<b>.txt --html -").stdout, folder.read("page.html"));
    assert_eq!(folder.names(""), ["a<b>.txt", "page.html"]);
}

#[test]
fn a_bad_board_gets_no_page() {
    let folder = Folder::new().with("board.txt", "ooo");
    assert_eq!(folder.run("explain coins board.txt --html page.html").code, 2);
    assert_eq!(folder.names(""), ["board.txt"]);
}
