//! Each library used as a program would use it. `api` holds the signatures, and this the results.

use gridproof_fast as fast;
use gridproof_formats::{Format, Overwrite, Style, TestSet};
use gridproof_hunt::{Error, Hunt, Origin, Target, Verdict};
use gridproof_oracle_tests::{Layout, Puzzle, Size};
use gridproof_reference::{self as reference, Direction, Pos, search};
use std::{fs, num::NonZero, time::Duration};

const COINS: &str = "3 5\n#o#o#\n#.#.#\n#...#\n";

fn coins() -> Puzzle {
    Puzzle::named("16197").unwrap()
}

#[test]
fn reference_solves_and_replays() {
    let board: reference::coins::Board = COINS.parse().unwrap();
    assert_eq!(board.coins(), [Pos::new(0, 1), Pos::new(0, 3)]);
    assert_eq!((search::solve(&board), reference::coins::blog::solve(&board)), (5, 5));
    assert_eq!(reference::coins::blog::solve_as_posted(&board), -1);
    let moves = search::moves(&board).unwrap();
    assert_eq!((moves.len(), moves[0]), (5, Direction::Down));
    assert!(search::replay(&board, &moves).unwrap().last().unwrap().contains(&None));

    let error = "1 3\noxo\n".parse::<reference::coins::Board>().unwrap_err();
    assert_eq!((error.line(), error.column()), (2, 2));
}

#[test]
fn fast_solves_each_puzzle() {
    let board = fast::carts::Board::from_rows(&["14", "00", "23"]).unwrap();
    assert_eq!(fast::carts::solve_all(&[board]), [Some(3)]);
    let board = fast::marbles::Board::from_rows(&["#####", "#BRO#", "#####"]).unwrap();
    assert_eq!(fast::marbles::solve(&board), None);
    let board = fast::coins::Board::from_rows(&["#o#o#", "#.#.#", "#...#"]).unwrap();
    assert_eq!(fast::coins::solve(&board), Some(5));
    let board = fast::falling::Board::from_rows(&["........"; 8]).unwrap();
    assert!(fast::falling::solve(&board));
    let board = fast::breach::Board::from_rows(&["010"; 2], (0, 0), (0, 2)).unwrap();
    assert_eq!(fast::breach::solve(&board), Some(2));

    let error = fast::coins::Board::from_rows(&["oo", "."]).unwrap_err();
    assert_eq!(error, fast::BoardError::Ragged { row: 1, found: 1, expected: 2 });
}

#[test]
fn the_registry_has_the_five_puzzles_and_their_solvers() {
    for name in ["carts", "marbles", "coins", "falling", "breach"] {
        let puzzle = Puzzle::all().find(|puzzle| puzzle.name() == name).unwrap();
        let sample = &puzzle.samples()[0];
        for solver in ["rules", "fast", "blog"] {
            assert_eq!(Some(puzzle.solver(solver).unwrap().solve(&sample.case)), sample.answer);
        }
        // Hidden from the documentation, but public.
        assert_eq!(Some(puzzle.faultless().solve(&sample.case)), sample.answer);
    }
    let board =
        Layout::new(coins(), Size { rows: 1, cols: 3 }, |_, col| col == 1, &[(0, 0), (0, 2)]);
    assert_eq!(board.unwrap().to_string(), "1 3\no#o\n");
    assert_eq!(coins().domain(Size::new(1, 2)).unwrap().boards(), Some(1));
    let drawn = coins().generator(Puzzle::DEFAULT_GENERATOR, 1, Some(Size::new(2, 3))).unwrap();
    assert_eq!(drawn.case(0).size(), Size::new(2, 3));
}

#[test]
fn formats_reads_draws_and_writes() {
    let format = Format::named("coins").unwrap();
    let reading = format.read("#o#o#\r\n#.#.#\r\n#...#\r\nANS = 5".as_bytes(), "pasted").unwrap();
    assert_eq!((reading.text(), reading.notes().len()), (COINS, 1));
    assert_eq!(format.read_many(COINS.repeat(2).as_bytes(), "two").flatten().count(), 2);
    assert_eq!(format.read("1 3\nooo\n".as_bytes(), "bad").unwrap_err().place(), Some((2, 3)));
    assert!(format.explain(COINS, &Style::new(80, false)).unwrap().contains('5'));
    assert!(format.page(COINS, "Two coins").unwrap().contains("Two coins"));

    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("board.in");
    gridproof_formats::write_file(&file, COINS, Overwrite::Refuse).unwrap();
    assert!(gridproof_formats::write_file(&file, "", Overwrite::Refuse).is_err());
    assert_eq!(fs::read_to_string(file).unwrap(), COINS);
    let mut set = TestSet::begin(&folder.path().join("set")).unwrap();
    set.add("five", COINS, "5").unwrap();
    set.finish().unwrap();
    assert!(fs::read_dir(folder.path().join("set")).unwrap().next().is_some());
}

#[test]
fn a_hunt_finds_shrinks_and_keeps_a_board() {
    let cache = tempfile::tempdir().unwrap();
    let mut hunt = Hunt::new(coins(), Target::Command(vec!["echo".into(), "1".into()]));
    hunt.board = Some(coins().parse(COINS).unwrap());
    hunt.jobs = NonZero::<usize>::MIN;
    hunt.time = None;
    hunt.cache = Some(cache.path().into());
    hunt.build.time_limit = Some(Duration::from_secs(60));
    assert_eq!(hunt.boards().unwrap().next(), hunt.board);
    let outcome = hunt.run(|| false, |_| {}).unwrap();

    let finding = &outcome.findings[0];
    assert_eq!((finding.verdict, &finding.origin), (Verdict::Wrong, &Origin::Given));
    assert_eq!((&*finding.got, finding.found_size), ("1", Size::new(3, 5)));
    assert_eq!(finding.expected, coins().rules().solve(&finding.board));
    assert!(finding.expected != 1 && finding.board.size().cells() < 15);
    let saved = fs::read_to_string(finding.saved.as_ref().unwrap()).unwrap();
    assert_eq!(saved, finding.board.to_string());
    assert_eq!((outcome.tally.cases(), outcome.limits.time.as_secs()), (1, 60));
    assert!(outcome.to_json(&hunt).contains(r#""command": "hunt""#));

    hunt.generator = "no-such".into();
    assert!(matches!(hunt.run(|| false, |_| {}), Err(Error::Request(_))));
}
