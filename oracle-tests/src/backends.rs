//! `fast` as solvers: one for each back end that this processor can run.

use crate::{Layout, Puzzle};
use gridproof_engine::Solver;
use gridproof_fast::Backend;

/// A puzzle's two entry points of `fast`, each from rows of letters to the judge's answers.
pub(crate) struct Fast {
    pub solve: fn(Backend, &Layout) -> i32,
    pub solve_all: fn(Backend, &[Layout]) -> Vec<i32>,
}

/// The [`Fast`] of a module of `gridproof_fast`. `$rows` is the most rows of a usual board, `$judged`
/// turns an answer into the judge's, and each `$piece` is one that `from_rows` takes beside the rows.
///
/// The default back end goes through the functions that take none, since users call those.
macro_rules! fast {
    ($module:ident, $rows:literal, $judged:expr $(, $piece:literal)*) => {{
        use gridproof_fast::{Backend, $module::{Board, solve, solve_all, solve_all_on, solve_on}};

        fn packed(backend: Backend, layout: &$crate::Layout) -> Board {
            let board = layout.with_rows::<$rows, _>(|rows| {
                if backend == Backend::default() {
                    Board::from_rows(rows $(, layout.place(layout.piece($piece)))*)
                } else {
                    Board::from_rows_on(backend, rows $(, layout.place(layout.piece($piece)))*)
                }
            });
            board.expect($crate::shape::LEGAL)
        }

        $crate::backends::Fast {
            solve: |backend, layout| {
                let board = packed(backend, layout);
                let is_default = backend == Backend::default();
                $judged(if is_default { solve(&board) } else { solve_on(backend, &board) })
            },
            solve_all: |backend, layouts| {
                let boards: Vec<_> = layouts.iter().map(|layout| packed(backend, layout)).collect();
                let is_default = backend == Backend::default();
                let answers = if is_default { solve_all(&boards) } else { solve_all_on(backend, &boards) };
                answers.into_iter().map($judged).collect()
            },
        }
    }};
}
pub(crate) use fast;

impl Puzzle {
    /// The bitboard solver in its default back end, by way of `from_rows`, `solve` and `solve_all`.
    pub fn fast(self) -> Solver<Self> {
        self.in_backend("fast", Backend::default()).described("bitboards")
    }

    /// Every back end that this processor can run, once each: `fast`, and then `fast-NAME` for each
    /// of the others.
    pub fn backends(self) -> Vec<Solver<Self>> {
        [self.fast()].into_iter().chain(self.named_backends().skip(1)).collect()
    }

    /// The back end that the solver with that name runs, if it is `fast` or a `fast-NAME`.
    pub fn backend(self, solver: &str) -> Option<Backend> {
        if solver == "fast" {
            return Some(Backend::default());
        }
        Backend::all().find(|backend| solver.strip_prefix("fast-") == Some(backend.name()))
    }

    /// `fast-NAME` for each back end, the default first.
    pub(crate) fn named_backends(self) -> impl Iterator<Item = Solver<Self>> {
        Backend::all().map(move |backend| {
            let name = backend.name();
            self.in_backend(&format!("fast-{name}"), backend)
                .described(&format!("bitboards, in the {name} back end"))
        })
    }

    fn in_backend(self, name: &str, backend: Backend) -> Solver<Self> {
        let Fast { solve, solve_all } = self.0.fast;
        Solver::new(name, move |board| solve(backend, board))
            .batched(move |boards| solve_all(backend, boards))
            .on_images()
    }
}
