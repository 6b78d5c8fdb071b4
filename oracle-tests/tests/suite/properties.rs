//! Properties of each puzzle. Most need no second solver, so they hold `rules` to account too.

use crate::{
    parts::{boards, config, near_misses},
    puzzle,
};
use gridproof_oracle_tests::{Layout, Size};
use gridproof_reference::search::{self, Game};
use proptest::{prelude::*, sample::Index, test_runner::TestCaseResult};

fn answers(board: &Layout) -> [i32; 2] {
    [board.puzzle().rules().solve(board), board.puzzle().fast().solve(board)]
}

fn all_solvers_agree(board: &Layout) -> TestCaseResult {
    let puzzle = board.puzzle();
    let expected = puzzle.rules().solve(board);
    for solver in [vec![puzzle.fast()], puzzle.mirrors()].concat() {
        prop_assert_eq!(solver.solve(board), expected, "{} against rules", solver.name());
    }
    Ok(())
}

fn moves_replay_to_a_win<G: Game>(game: &G) -> TestCaseResult {
    let moves = search::moves(game);
    prop_assert_eq!(G::answer(moves.as_ref().map(Vec::len)), search::solve(game));
    let Some(moves) = moves else { return Ok(()) };
    let states = search::replay(game, &moves).ok_or(TestCaseError::fail("a move is illegal"))?;
    prop_assert_eq!(states.iter().position(|state| game.won(state)), Some(moves.len()));
    Ok(())
}

/// One of the eight rotations and reflections: the bits flip the rows, flip the columns, transpose.
fn turned(board: &Layout, how: u8) -> Layout {
    let Size { rows, cols } = board.size();
    let flip = |(row, col): (usize, usize)| {
        (
            if how & 1 == 0 { row } else { rows - 1 - row },
            if how & 2 == 0 { col } else { cols - 1 - col },
        )
    };
    let transpose = |(row, col): (usize, usize)| if how & 4 == 0 { (row, col) } else { (col, row) };
    let (new_rows, new_cols) = transpose((rows, cols));
    let pieces: Vec<_> = board.pieces().into_iter().map(|piece| transpose(flip(piece))).collect();
    let is_wall = |row, col| {
        let (row, col) = flip(transpose((row, col)));
        board.is_wall(row, col)
    };
    Layout::new(board.puzzle(), Size::new(new_rows, new_cols), is_wall, &pieces).unwrap()
}

fn with_pieces(board: &Layout, pieces: &[(usize, usize)]) -> Layout {
    Layout::new(board.puzzle(), board.size(), |row, col| board.is_wall(row, col), pieces).unwrap()
}

/// `cost` ranks an answer, so that lower is better and no way through is worst.
fn removing_a_wall_never_hurts(
    board: &Layout,
    which: Index,
    cost: fn(i32) -> i32,
) -> TestCaseResult {
    let cells =
        (0..board.size().rows).flat_map(|row| (0..board.size().cols).map(move |col| (row, col)));
    let walls: Vec<_> = cells.filter(|&(row, col)| board.is_wall(row, col)).collect();
    let removed = walls.get(which.index(walls.len().max(1)));
    let is_wall = |row, col| board.is_wall(row, col) && Some(&(row, col)) != removed;
    let easier = Layout::new(board.puzzle(), board.size(), is_wall, &board.pieces()).unwrap();
    for (after, before) in answers(&easier).into_iter().zip(answers(board)) {
        prop_assert!(
            cost(after) <= cost(before),
            "{before} became {after} without the wall at {removed:?}"
        );
    }
    Ok(())
}

macro_rules! properties {
    ($name:ident { $($own:tt)* }) => {
        mod $name {
            use super::*;

            fn any_board() -> impl Strategy<Value = Layout> {
                boards(puzzle(stringify!($name)))
            }

            proptest! {
                #![proptest_config(config(200))]

                #[test]
                fn solvers_agree(board in any_board()) {
                    all_solvers_agree(&board)?;
                }
            }

            proptest! {
                #![proptest_config(config(1000))]

                #[test]
                fn print_then_parse_is_the_identity(board in any_board()) {
                    prop_assert_eq!(board.puzzle().parse(&board.to_string()), Ok(board));
                }

                #[test]
                fn the_moves_replay_to_a_win(board in any_board()) {
                    moves_replay_to_a_win(&board.to_string().parse::<gridproof_reference::$name::Board>()?)?;
                }

                /// And what it accepts, it has read faithfully: only a walled start may differ.
                #[test]
                fn the_parser_never_panics(text in near_misses(puzzle(stringify!($name)))) {
                    if let Ok(board) = puzzle(stringify!($name)).parse(&text) {
                        let printed = board.to_string();
                        let changes: Vec<_> = printed.chars().zip(text.chars()).filter(|(a, b)| a != b).collect();
                        prop_assert!(changes.is_empty() || (stringify!($name) == "breach" && changes == [('0', '1')]));
                        prop_assert_eq!(printed.trim_end().len(), text.trim_end().len());
                    }
                }

                $($own)*
            }
        }
    };
}

properties!(carts {
    #[test]
    fn turning_keeps_the_answer(board in any_board(), how in 1..8_u8) {
        prop_assert_eq!(answers(&turned(&board, how)), answers(&board));
    }

    #[test]
    fn swapping_the_colours_keeps_the_answer(board in any_board()) {
        let swapped = [1, 0, 3, 2].map(|piece| board.pieces()[piece]);
        prop_assert_eq!(answers(&with_pieces(&board, &swapped)), answers(&board));
    }

    #[test]
    fn fewer_walls_never_hurt(board in any_board(), which: Index) {
        removing_a_wall_never_hurts(&board, which, |turns| if turns == 0 { i32::MAX } else { turns })?;
    }
});

properties!(marbles {
    #[test]
    fn turning_keeps_the_answer(board in any_board(), how in 1..8_u8) {
        prop_assert_eq!(answers(&turned(&board, how)), answers(&board));
    }
});

properties!(coins {
    #[test]
    fn turning_keeps_the_answer(board in any_board(), how in 1..8_u8) {
        prop_assert_eq!(answers(&turned(&board, how)), answers(&board));
    }
});

// The walls fall one way and the corners are fixed, so `falling` allows no rotation or reflection.
properties!(falling {
    #[test]
    fn fewer_walls_never_hurt(board in any_board(), which: Index) {
        removing_a_wall_never_hurts(&board, which, |escapes| -escapes)?;
    }
});

properties!(breach {
    #[test]
    fn turning_keeps_the_answer(board in any_board(), how in 1..8_u8) {
        prop_assert_eq!(answers(&turned(&board, how)), answers(&board));
    }

    #[test]
    fn the_way_back_is_as_long(board in any_board()) {
        let [start, exit] = board.pieces()[..] else { unreachable!() };
        let back = with_pieces(&board, &[exit, start]);
        prop_assert_eq!(answers(&with_pieces(&back, &[start, exit])), answers(&back));
    }

    #[test]
    fn fewer_walls_never_hurt(board in any_board(), which: Index) {
        removing_a_wall_never_hurts(&board, which, |steps| if steps < 0 { i32::MAX } else { steps })?;
    }
});
