//! A proptest strategy that builds boards from parts.
//!
//! The parts are independent, with no `prop_flat_map`: a size, a list of walls and the pieces, all
//! as plain numbers that are folded onto the board. So each shrinks by itself, to a small board.

use gridproof_oracle_tests::{Layout, Puzzle, Size};
use proptest::{collection::vec, prelude::*, test_runner::RngSeed};

/// Seeded and quick. `PROPTEST_RNG_SEED` and `PROPTEST_CASES` override both.
pub fn config(cases: u32) -> ProptestConfig {
    let mut config = ProptestConfig { max_shrink_iters: 20_000, ..ProptestConfig::default() };
    if config.rng_seed == RngSeed::Random {
        config.rng_seed = RngSeed::Fixed(1);
    }
    if std::env::var_os("PROPTEST_CASES").is_none() {
        config.cases = cases;
    }
    config
}

pub fn boards(puzzle: Puzzle) -> impl Strategy<Value = Layout> {
    let example = puzzle.generator("plain", 0, None).unwrap().case(0);
    let count = example.pieces().len();
    let least = (1..)
        .find(|&side| puzzle.check_size(Size::new(side, puzzle.largest().cols)).is_ok())
        .unwrap();
    let most = puzzle.largest().rows.min(70);
    let border = usize::from(puzzle.name() == "marbles");
    let side = || prop_oneof![4 => least..=most.min(least + 6), 1 => least..=most];
    let spot = || (0..most, 0..most);
    (side(), side(), vec(spot(), 0..40), vec(spot(), count)).prop_map(
        move |(rows, mut cols, walls, spots)| {
            while puzzle.check_size(Size::new(rows, cols)).is_err() {
                cols += 1;
            }
            let height = rows - 2 * border;
            let width = cols - 2 * border;
            let folded = |(row, col): (usize, usize)| row % height * width + col % width;
            let place = |cell: usize| (border + cell / width, border + cell % width);
            let mut pieces = Vec::new();
            for spot in spots {
                let cells = (folded(spot)..).map(|cell| place(cell % (height * width)));
                pieces.extend(cells.into_iter().find(|cell| !pieces.contains(cell)));
            }
            let walls: Vec<_> = walls.into_iter().map(|spot| place(folded(spot))).collect();
            Layout::new(
                puzzle,
                Size::new(rows, cols),
                |row, col| walls.contains(&(row, col)),
                &pieces,
            )
            .unwrap()
        },
    )
}

/// Text near the judge's format: a board with a few edits, or anything at all.
pub fn near_misses(puzzle: Puzzle) -> impl Strategy<Value = String> {
    let letters: Vec<char> = "\n\r ,[].#oORB0123456789-+é가".chars().collect();
    let edit =
        (any::<prop::sample::Index>(), 0..3_usize, prop::option::of(prop::sample::select(letters)));
    let edited = (boards(puzzle), vec(edit, 1..4)).prop_map(|(board, edits)| {
        let mut text: Vec<char> = board.to_string().chars().collect();
        for (at, cut, letter) in edits {
            let at = at.index(text.len() + 1);
            text.splice(at..text.len().min(at + cut), letter);
        }
        text.into_iter().collect()
    });
    prop_oneof![9 => edited, 1 => vec(any::<char>(), 0..40).prop_map(String::from_iter)]
}
