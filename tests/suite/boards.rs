//! Snapshots of boards: the stored ones drawn move by move, and each generator's with their answers.
//!
//! An answer is recorded only if `rules` and every back end of `fast` give it. Otherwise the test
//! fails before it writes anything, so there is no wrong answer for a reviewer to accept.

use crate::snapshot;
use gridproof_engine::Solver;
use gridproof_formats::{Format, Style};
use gridproof_oracle_tests::{Layout, Puzzle};
use std::{collections::BTreeMap, hash::Hasher, thread};

const SEED: u64 = 1;
/// How many boards of a generator a snapshot prints.
const LISTED: usize = 200;
/// How many boards of a generator have their answers recorded.
const COUNTED: u64 = 5000;
/// The same for an aimed generator, whose boards are large or take long to make.
const COUNTED_IF_AIMED: u64 = 100;

/// The answer of `rules`, or a message that names the first solver to give another.
fn agreed(solvers: &[Solver<Puzzle>], name: &str, board: &Layout) -> Result<i32, String> {
    let right = board.puzzle().rules().solve(board);
    for solver in solvers {
        let answer = solver.solve(board);
        let solver = solver.name();
        if answer != right {
            let drawn = if board.size().cells() <= 2000 { board.to_string() } else { "".into() };
            return Err(format!("{name}: {solver} gives {answer}, and rules {right}\n{drawn}"));
        }
    }
    Ok(right)
}

#[test]
fn canary_a_disputed_answer_is_refused_with_its_board() {
    let coins = Puzzle::named("coins").unwrap();
    let wrong = Solver::new("wrong", |_: &Layout| 10);
    let board = coins.parse("1 2\noo\n").unwrap();
    assert_eq!(
        agreed(&[coins.fast(), wrong], "case 7", &board).unwrap_err(),
        "case 7: wrong gives 10, and rules 1\n1 2\noo\n"
    );
}

#[test]
fn stored_boards() {
    for puzzle in Puzzle::all() {
        let format = Format::named(puzzle.name()).unwrap();
        for stored in [puzzle.samples(), puzzle.regressions()].concat() {
            let text = stored.case.to_string();
            let expected = stored.answer.unwrap();
            let answer = agreed(&puzzle.backends(), &stored.name, &stored.case)
                .unwrap_or_else(|dispute| panic!("{dispute}"));
            assert_eq!(answer, expected, "{}: the stored answer is disputed\n{text}", stored.name);
            let drawn = format.explain(&text, &Style::new(100, false)).unwrap();
            let (folder, name) = stored.name.rsplit_once('/').unwrap();
            let shown = format!("{text}\nstored answer {expected}, fast {answer}\n\n{drawn}");
            snapshot(folder, name, &shown);
        }
    }
}

fn on_one_line(board: &Layout) -> String {
    let rows: Vec<_> = board.rows().map(String::from_utf8_lossy).collect();
    match board.pieces()[..] {
        [start, exit] if board.puzzle().name() == "breach" => {
            format!(
                "{},{} to {},{} {}",
                start.0 + 1,
                start.1 + 1,
                exit.0 + 1,
                exit.1 + 1,
                rows.join("/")
            )
        }
        _ => rows.join("/"),
    }
}

/// FNV-1a of the boards as `gen` prints them.
fn fingerprint(boards: &[Layout]) -> u64 {
    let mut hasher = fnv::FnvHasher::default();
    for board in boards {
        hasher.write(board.to_string().as_bytes());
    }
    hasher.finish()
}

fn histogram(answers: &[i32]) -> String {
    let mut bins = BTreeMap::new();
    for &answer in answers {
        let width = if answer < 20 { 1 } else { 10_i32.pow(answer.ilog10()) };
        *bins.entry((answer / width * width, width)).or_insert(0) += 1;
    }
    let row = |((least, width), count): ((i32, i32), u32)| {
        let label =
            if width == 1 { least.to_string() } else { format!("{least}-{}", least + width - 1) };
        format!("{label:>9}  {count:5}\n")
    };
    bins.into_iter().map(row).collect()
}

fn by_index(answers: &[i32]) -> String {
    let pairs: Vec<_> = (0..).zip(answers).map(|(index, it)| format!("{index}={it}")).collect();
    pairs.chunks(10).map(|line| line.join(" ") + "\n").collect()
}

fn generator(puzzle: Puzzle, name: &str, about: &str) {
    let generator = puzzle.generator(name, SEED, None).unwrap();
    let backends = puzzle.backends();
    let answer = |index: u64, board: &Layout| {
        let case = format!("gen {puzzle:?} --generator {name} --seed {SEED} --index {index}");
        agreed(&backends, &case, board).unwrap_or_else(|dispute| panic!("{dispute}"))
    };
    let is_aimed = puzzle.aimed(SEED, None).iter().any(|(aimed, _)| aimed.name() == name);
    let (most_cells, counted) = match name {
        _ if is_aimed => (0, COUNTED_IF_AIMED),
        "large" => (132, COUNTED / 5),
        _ => (64, COUNTED),
    };
    let mut text = format!("{puzzle:?}, generator {name}, seed {SEED}: {about}\n\n");

    if !is_aimed {
        text += &format!(
            "The first {LISTED} boards of at most {most_cells} cells.\n index  fast  board\n"
        );
        let small = (0..)
            .map(|index| (index, generator.case(index)))
            .filter(|(_, board)| board.size().cells() <= most_cells);
        for (index, board) in small.take(LISTED) {
            text += &format!("{index:6}  {:4}  {}\n", answer(index, &board), on_one_line(&board));
        }
        text += "\n";
    }

    let mut boards: Vec<_> = (0..counted).map(|index| generator.case(index)).collect();
    let answers: Vec<_> = (0..).zip(&boards).map(|(index, board)| answer(index, board)).collect();
    text += &format!("The answers of the first {counted} boards.\n{}", histogram(&answers));

    // The default mix draws a board of the largest size at this index.
    boards.push(generator.case(49_999));
    let pinned = fingerprint(&boards);
    text += &format!("\nFingerprint of those boards, which must never change: {pinned:016x}\n");
    text += &format!("\nEach of them as index=answer.\n{}", by_index(&answers));
    snapshot("generators", &format!("{puzzle:?}-{name}"), &text);
}

#[test]
fn generators() {
    thread::scope(|scope| {
        for puzzle in Puzzle::all() {
            for (name, about) in puzzle.generators() {
                scope.spawn(move || generator(puzzle, name, about));
            }
        }
    });
}
