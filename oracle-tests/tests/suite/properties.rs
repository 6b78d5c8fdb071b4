//! Properties of each puzzle. Most need no second solver, so they hold `rules` to account too.

use crate::{
    parts::{boards, config, near_misses},
    puzzle,
};
use gridproof_engine::{Solver, compare_by};
use gridproof_oracle_tests::{Layout, Puzzle};
use gridproof_reference::{
    breach, carts, coins, falling, marbles,
    search::{self, Game},
};
use proptest::{prelude::*, sample::Index, strategy::Union, test_runner::TestCaseResult};

/// The answer of `rules`, and then of each back end.
fn answers(board: &Layout) -> Vec<i32> {
    let solvers = [vec![board.puzzle().rules()], board.puzzle().backends()].concat();
    solvers.iter().map(|solver| solver.solve(board)).collect()
}

/// Compares each solver with `rules`, on that many boards of the puzzle.
fn assert_agree(puzzle: Puzzle, solvers: Vec<Solver<Puzzle>>, cases: u64) {
    let names = Vec::from_iter(solvers.iter().map(Solver::name)).join(", ");
    let rules = puzzle.rules();
    compare_by(
        boards(puzzle),
        move |board| rules.solve(board),
        move |board| Vec::from_iter(solvers.iter().map(|solver| solver.solve(board))),
        |_, right, answers| answers.iter().all(|answer| answer == right),
    )
    .names("rules", &names)
    .cases(cases)
    .assert_agree();
}

#[test]
fn every_back_end_agrees_with_rules() {
    for puzzle in Puzzle::all() {
        assert_agree(puzzle, puzzle.backends(), 30_000);
    }
}

#[test]
fn every_mirror_agrees_with_rules() {
    for puzzle in Puzzle::all() {
        assert_agree(puzzle, puzzle.mirrors(), 1000);
    }
}

fn moves_replay_to_a_win<G: Game>(game: &G) -> TestCaseResult {
    let moves = search::moves(game);
    prop_assert_eq!(G::answer(moves.as_ref().map(Vec::len)), search::solve(game));
    let Some(moves) = moves else { return Ok(()) };
    let states = search::replay(game, &moves).ok_or(TestCaseError::fail("a move is illegal"))?;
    prop_assert_eq!(states.iter().position(|state| game.won(state)), Some(moves.len()));
    Ok(())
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

fn any_board() -> impl Strategy<Value = Layout> {
    Union::new(Puzzle::all().map(boards))
}

fn any_near_miss() -> impl Strategy<Value = (Puzzle, String)> {
    Union::new(Puzzle::all().map(|puzzle| (Just(puzzle), near_misses(puzzle))))
}

/// That many cases for each puzzle in the registry.
fn for_each_puzzle(cases: u32) -> ProptestConfig {
    config(cases * Puzzle::all().count() as u32)
}

proptest! {
    #![proptest_config(for_each_puzzle(1000))]

    #[test]
    fn print_then_parse_is_the_identity(board in any_board()) {
        prop_assert_eq!(board.puzzle().parse(&board.to_string()), Ok(board));
    }

    #[test]
    fn the_moves_replay_to_a_win(board in any_board()) {
        let text = board.to_string();
        match board.puzzle().name() {
            "carts" => moves_replay_to_a_win(&text.parse::<carts::Board>()?)?,
            "marbles" => moves_replay_to_a_win(&text.parse::<marbles::Board>()?)?,
            "coins" => moves_replay_to_a_win(&text.parse::<coins::Board>()?)?,
            "falling" => moves_replay_to_a_win(&text.parse::<falling::Board>()?)?,
            "breach" => moves_replay_to_a_win(&text.parse::<breach::Board>()?)?,
            new => panic!("add {new} to this list"),
        }
    }

    /// And what it accepts, it has read faithfully: only a walled start may differ.
    #[test]
    fn the_parser_never_panics((puzzle, text) in any_near_miss()) {
        if let Ok(board) = puzzle.parse(&text) {
            let printed = board.to_string();
            let changes: Vec<_> = printed.chars().zip(text.chars()).filter(|(a, b)| a != b).collect();
            prop_assert!(changes.is_empty() || (puzzle.name() == "breach" && changes == [('0', '1')]));
            prop_assert_eq!(printed.trim_end().len(), text.trim_end().len());
        }
    }

    #[test]
    fn turning_keeps_the_answer(board in any_board(), how in 1..8_u8) {
        if let Some(turned) = board.turned(how) {
            prop_assert_eq!(answers(&turned), answers(&board));
        }
    }

    /// `check` holds `fast` to this. Here `rules` is held to it too.
    #[test]
    fn an_image_is_a_legal_board_with_the_same_answer(board in any_board(), index: u32) {
        let puzzle = board.puzzle();
let expected = answers(&board);
        let generator = puzzle.generator(Puzzle::DEFAULT_GENERATOR, 0, None).unwrap();
        for image in generator.images(&board, index.into()) {
            prop_assert_eq!(&answers(&image), &expected, "on the image {}", image);
            prop_assert_eq!(puzzle.parse(&image.to_string()), Ok(image));
        }
    }
}

proptest! {
    #![proptest_config(config(1000))]

    #[test]
    fn swapping_the_carts_keeps_the_answer(board in boards(puzzle("carts"))) {
        let swapped = [1, 0, 3, 2].map(|piece| board.pieces()[piece]);
        prop_assert_eq!(answers(&with_pieces(&board, &swapped)), answers(&board));
    }

    #[test]
    fn the_way_back_from_a_breach_is_as_long(board in boards(puzzle("breach"))) {
        let [start, exit] = board.pieces()[..] else { unreachable!() };
        let back = with_pieces(&board, &[exit, start]);
        prop_assert_eq!(answers(&with_pieces(&back, &[start, exit])), answers(&back));
    }

    #[test]
    fn fewer_walls_never_hurt_the_carts(board in boards(puzzle("carts")), which: Index) {
        removing_a_wall_never_hurts(&board, which, |turns| if turns == 0 { i32::MAX } else { turns })?;
    }

    #[test]
    fn fewer_falling_walls_never_hurt(board in boards(puzzle("falling")), which: Index) {
        removing_a_wall_never_hurts(&board, which, |escapes| -escapes)?;
    }

    #[test]
    fn fewer_walls_never_hurt_a_breach(board in boards(puzzle("breach")), which: Index) {
        removing_a_wall_never_hurts(&board, which, |steps| if steps < 0 { i32::MAX } else { steps })?;
    }
}
