//! Snapshots of boards: the stored ones drawn move by move, and each generator's with their answers.

use crate::snapshot;
use gridproof_formats::{Format, Style};
use gridproof_oracle_tests::{Layout, Puzzle};
use std::collections::BTreeMap;

const SEED: u64 = 1;
const LISTED: usize = 200;
const COUNTED: u64 = 5000;

#[test]
fn stored_boards() {
    for puzzle in Puzzle::all() {
        for stored in [puzzle.samples(), puzzle.regressions()].concat() {
            let text = stored.case.to_string();
            let drawn = Format::named(puzzle.name())
                .unwrap()
                .explain(&text, &Style::new(100, false))
                .unwrap();
            let (expected, fast) = (stored.answer.unwrap(), puzzle.fast().solve(&stored.case));
            let (folder, name) = stored.name.rsplit_once('/').unwrap();
            snapshot(
                folder,
                name,
                &format!("{text}\nstored answer {expected}, fast {fast}\n\n{drawn}"),
            );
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
    let bytes = boards.iter().flat_map(|board| board.to_string().into_bytes());
    bytes.fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    })
}

fn generators(name: &str) {
    let puzzle = Puzzle::named(name).unwrap();
    let fast = puzzle.fast();
    for (generator_name, about) in puzzle.generators() {
        let generator = puzzle.generator(generator_name, SEED, None).unwrap();
        let (most_cells, counted) =
            if generator_name == "large" { (132, COUNTED / 5) } else { (64, COUNTED) };
        let mut text = format!("{name}, generator {generator_name}, seed {SEED}: {about}\n\n");

        text += &format!(
            "The first {LISTED} boards of at most {most_cells} cells.\n index  fast  board\n"
        );
        let small = (0..)
            .map(|index| (index, generator.case(index)))
            .filter(|(_, board)| board.size().cells() <= most_cells);
        for (index, board) in small.take(LISTED) {
            text += &format!("{index:6}  {:4}  {}\n", fast.solve(&board), on_one_line(&board));
        }

        let boards: Vec<_> = (0..counted).map(|index| generator.case(index)).collect();
        let mut histogram = BTreeMap::new();
        for answer in boards.iter().map(|board| fast.solve(board)) {
            let bin = if answer < 20 { 1 } else { 10_i32.pow(answer.ilog10()) };
            *histogram.entry((answer / bin * bin, bin)).or_insert(0) += 1;
        }
        text += &format!("\nThe answers of the first {counted} boards.\n");
        for ((least, bin), count) in histogram {
            let label =
                if bin == 1 { least.to_string() } else { format!("{least}-{}", least + bin - 1) };
            text += &format!("{label:>9}  {count:5}\n");
        }

        // The default mix draws a board of the largest size at this index.
        let pinned = [boards, vec![generator.case(49_999)]].concat();
        text += &format!(
            "\nFingerprint of those boards, which must never change: {:016x}\n",
            fingerprint(&pinned)
        );
        snapshot("generators", &format!("{name}-{generator_name}"), &text);
    }
}

#[test]
fn carts_generators() {
    generators("carts");
}

#[test]
fn marbles_generators() {
    generators("marbles");
}

#[test]
fn coins_generators() {
    generators("coins");
}

#[test]
fn falling_generators() {
    generators("falling");
}

#[test]
fn breach_generators() {
    generators("breach");
}
