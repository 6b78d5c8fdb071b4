//! `fast-drawn`: the code of `fast`, with thresholds that are drawn anew for each board.
//!
//! Some searches of `fast` run only past thresholds that take a large board, on which `rules` is
//! slow. With random thresholds, small and cheap boards go through every search.
//!
//! The board itself seeds the draw. So whatever holds the board also holds its thresholds: a replay,
//! a saved counterexample, or the test of a bisection.

use crate::{Layout, Puzzle, choices::Choices};
use gridproof_engine::Solver;
use gridproof_fast::{Backend, Pick};
use std::collections::BTreeMap;
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// A puzzle's entry point of `fast` that takes other thresholds.
#[derive(Clone, Copy)]
pub(crate) struct FastDrawn {
    /// Draws the thresholds and solves nothing, so it is safe for a board on which the solver
    /// panics or hangs.
    pub draw: fn(Pick),
    /// Draws the thresholds, solves the board with them, and gives the judge's answer.
    pub solve: fn(Pick, Backend, &Layout) -> i32,
}

/// The [`FastDrawn`] of a module of `gridproof_fast`. The arguments are those of `backends::fast`.
macro_rules! drawn {
    ($module:ident, $rows:literal, $judged:expr $(, $piece:literal)*) => {{
        use gridproof_fast::$module::{Thresholds, solve_with};

        Some($crate::drawn::FastDrawn {
            draw: |pick| {
                Thresholds::draw(pick);
            },
            solve: |pick, backend, layout| {
                let thresholds = Thresholds::draw(pick);
                let answer = layout.with_rows::<$rows, _>(|rows| {
                    solve_with(thresholds, backend, rows $(, layout.place(layout.piece($piece)))*)
                });
                $judged(answer.expect($crate::shape::LEGAL))
            },
        })
    }};
}
pub(crate) use drawn;

impl Puzzle {
    /// The name of the solver that [`Self::fast_drawn`] gives.
    pub const FAST_DRAWN: &str = "fast-drawn";

    /// `fast` with thresholds and a back end drawn for each board, or `None` if it has no thresholds.
    pub fn fast_drawn(self) -> Option<Solver<Self>> {
        let drawn = self.0.drawn?;
        let portable = Backend::all().last().unwrap_or_default();
        let solver = Solver::new(Self::FAST_DRAWN, move |board: &Layout| {
            let mut pick = picker(board);
            let backend = if is_portable(&mut pick) { portable } else { Backend::default() };
            (drawn.solve)(&mut pick, backend, board)
        });
        Some(solver.on_images().described("bitboards, with thresholds drawn for each board"))
    }
}

impl Layout {
    /// The thresholds that `fast-drawn` draws for this board, by name.
    pub fn thresholds(&self) -> BTreeMap<String, usize> {
        let mut thresholds = BTreeMap::new();
        let mut pick = picker(self);
        let mut record = |name: &'static str, values: &[usize]| {
            let value = pick(name, values);
            thresholds.insert(name.to_owned(), value);
            value
        };
        if let Some(drawn) = self.puzzle().0.drawn {
            is_portable(&mut record);
            (drawn.draw)(&mut record);
        }
        thresholds
    }
}

fn is_portable(pick: Pick) -> bool {
    pick("portable", &[0, 1]) == 1
}

/// Picks values by a checksum of the board, which is the same on every platform.
fn picker(board: &Layout) -> impl FnMut(&'static str, &[usize]) -> usize + use<> {
    let mut checksum = xxh3_64_with_seed(board.cells(), board.size().cols as u64);
    for cell in board.piece_cells() {
        checksum = xxh3_64_with_seed(&(cell as u64).to_le_bytes(), checksum);
    }
    let mut choices = Choices::new(checksum);
    move |_, values| values[choices.below(values.len())]
}
