//! What the strict parsers refuse, and where they say it is.

use crate::puzzle;

#[test]
fn an_illegal_board_is_refused_with_its_place_and_cause() {
    let eight = "........\n".repeat(7);
    let cases = [
        ("carts", "[[1,2],[3,3]]", "line 1, column 11: a second red goal (`3`)"),
        ("carts", "[[1,2],[3,0]]", "line 1, column 1: the board has no blue goal (`4`)"),
        (
            "carts",
            "[[1,2],[3,4,0]]",
            "line 1, column 13: this row has 3 cells, but the first has 2",
        ),
        ("carts", "[[1,2,3,4,0]]", "line 1, column 1: a board has 1 to 4 columns, not 5"),
        ("carts", "[[1,2],[3,44]]", "line 1, column 11: expected a single digit"),
        (
            "marbles",
            "3 5\n#####\n#RBO.\n#####\n",
            "line 3, column 5: a gap in the border, which must be all `#`",
        ),
        ("marbles", "3 11\n", "line 1, column 3: a board has 3 to 10 columns, not 11"),
        (
            "marbles",
            "3 5\n#####\n#RBO#\n",
            "line 4, column 1: the input ends where a row should be",
        ),
        ("coins", "1 3\nooo\n", "line 2, column 3: a third coin (`o`)"),
        ("coins", "1 3\no..\n", "line 2, column 1: the board has no second coin (`o`)"),
        ("coins", "1 3\noxo\n", "line 2, column 2: `x` is not a cell (the cells are . # o)"),
        ("coins", "1 2\noo\n1\n", "line 3, column 1: text after the last row"),
        (
            "falling",
            &format!("{eight}#.......\n"),
            "line 8, column 1: a wall on the start, which must be empty",
        ),
        (
            "breach",
            "2 2\n1 1\n1 1\n0 0\n0 0\n",
            "line 3, column 1: the start and the exit are the same cell",
        ),
        (
            "breach",
            "2 2\n0 1\n2 2\n",
            "line 2, column 1: the start is outside the board (coordinates count from 1)",
        ),
        (
            "breach",
            "2 2\n1 1\n2 2\n0 0\n0,0\n",
            "line 5, column 2: expected a space between two cells",
        ),
        (
            "breach",
            "2 2\n1 1\n2 2\n0 0\n0 2\n",
            "line 5, column 3: `2` is not a cell (the cells are 0 1)",
        ),
    ];
    for (name, text, message) in cases {
        assert_eq!(puzzle(name).parse(text).unwrap_err().to_string(), message, "{text}");
    }
}

#[test]
fn a_walled_start_costs_nothing_and_a_walled_exit_costs_the_wand() {
    let breach = puzzle("breach");
    for (text, answer) in [("2 2\n1 1\n2 2\n1 1\n1 0\n", 2), ("2 2\n1 1\n2 2\n0 1\n1 1\n", -1)] {
        let board = breach.parse(text).unwrap();
        assert_eq!(board.is_unspecified(), answer == -1);
        for name in ["rules", "fast", "blog"] {
            assert_eq!(breach.solver(name).unwrap().solve(&board), answer, "{name} on\n{text}");
        }
    }
}
