//! The planted faults: each is wrong as listed, is caught by generated boards alone, and shrinks well.

use crate::puzzle;
use gridproof_engine::{Campaign, Problem, Shrinker, Solver, report::Failure};
use gridproof_oracle_tests::Puzzle;

fn rows(table: &str) -> impl Iterator<Item = Vec<&str>> {
    table.lines().skip(1).map(|line| line.split('\t').collect())
}

fn catch(puzzle: Puzzle, fault: Solver<Puzzle>, shrinker: Option<Shrinker>) -> Failure {
    let name = fault.name().to_owned();
    let campaign = Campaign::new(puzzle, puzzle.rules()).solvers([fault]).shrinker(shrinker);
    let report =
        campaign.generate(puzzle.generator("default", 1, None).unwrap(), 10_000).run().unwrap();
    report.failures.into_iter().next().unwrap_or_else(|| panic!("{puzzle:?} {name} is not caught"))
}

#[test]
fn each_fault_gives_its_listed_answer_on_its_board() {
    let mut listed = Vec::new();
    for row in rows(include_str!("../../data/faults.tsv")) {
        let [name, fault, right, wrong, board] = row[..] else { panic!("{row:?}") };
        let board = puzzle(name).parse(&board.replace('/', "\n")).unwrap();
        let answer = |solver: &str| puzzle(name).solver(solver).unwrap().solve(&board).to_string();
        assert_eq!([answer("rules"), answer(fault)], [right, wrong], "{name} {fault}");
        listed.push(format!("{name} {fault}"));
    }
    for puzzle in Puzzle::all() {
        for fault in puzzle.faults().iter().filter(|fault| !fault.is_batched()) {
            assert!(
                listed.contains(&format!("{puzzle:?} {}", fault.name())),
                "{} has no board",
                fault.name()
            );
        }
    }
}

#[test]
fn generated_boards_alone_catch_each_fault() {
    for puzzle in Puzzle::all() {
        for fault in puzzle.faults() {
            let failure = catch(puzzle, fault.clone(), None);
            assert_eq!(failure.batch.is_some(), fault.is_batched(), "{}", fault.name());
        }
    }
}

#[test]
fn nine_faults_in_ten_shrink_to_within_a_quarter_of_their_smallest_board() {
    let mut misses = Vec::new();
    let table: Vec<_> = rows(include_str!("../../data/smallest.tsv")).collect();
    for row in &table {
        let puzzle = puzzle(row[0]);
        let fault = row[1];
        let smallest = row[2].parse::<usize>().unwrap();
        let failure = catch(puzzle, puzzle.solver(fault).unwrap(), Some(Shrinker::default()));
        let board = puzzle.parse(&failure.input).unwrap();
        let fails =
            |board: &_| puzzle.solver(fault).unwrap().solve(board) != puzzle.rules().solve(board);
        assert!(
            fails(&board) && !puzzle.simpler(&board).any(|simpler| fails(&simpler)),
            "{fault} is not locally minimal"
        );
        assert!(
            board.size().cells() >= smallest,
            "{fault} is wrong on a board smaller than its smallest:\n{board}"
        );
        misses.extend((4 * board.size().cells() > 5 * smallest).then_some(fault));
    }
    assert!(10 * misses.len() <= table.len(), "{misses:?}");
}

#[test]
fn the_cover_catches_each_fault_and_reaches_each_event() {
    for puzzle in Puzzle::all() {
        let cover = puzzle.cover(&puzzle.faults(), 1000);
        assert!(cover.len() <= 8 && cover.iter().all(|board| !board.is_unspecified()), "{cover:?}");
        for fault in puzzle.faults().iter().filter(|fault| !fault.is_batched()) {
            assert!(
                cover.iter().any(|board| fault.solve(board) != puzzle.rules().solve(board)),
                "{}",
                fault.name()
            );
        }
        let count = cover.len() as u64;
        let generator = gridproof_engine::Generator::numbered("cover", move |index| {
            cover[index as usize].clone()
        });
        let events =
            Campaign::new(puzzle, puzzle.rules()).generate(generator, count).run().unwrap().events;
        for (event, count) in events {
            assert_eq!(
                count > 0,
                !(puzzle.name() == "breach" && event.contains("exit")),
                "{event}"
            );
        }
    }
}

#[test]
fn a_pair_of_faults_makes_both_mistakes() {
    let marbles = puzzle("marbles");
    let pair = marbles.solver("cap-9+both-drop-wins").unwrap();
    let boards = ["5 6/######/#....#/#R.#.#/##BO.#/######", "3 5/#####/#BRO#/#####"];
    let boards = boards.map(|board| marbles.parse(&board.replace('/', "\n")).unwrap());
    assert_eq!(boards.each_ref().map(|board| marbles.rules().solve(board)), [10, -1]);
    assert_eq!(boards.each_ref().map(|board| pair.solve(board)), [-1, 1]);
    for name in ["cap-9+cap-9", "cap-9+", "cap-9+blog-as-posted", "cap-9+cap-11+visited-each"] {
        assert!(puzzle("coins").solver(name).is_none(), "{name}");
    }
}
