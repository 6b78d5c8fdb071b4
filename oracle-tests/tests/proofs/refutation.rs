//! What a failed proof hands over: a board that `rules` has confirmed, shrunk, with its replay command.

use gridproof_engine::{Shrinker, Solver};
use gridproof_oracle_tests::{Layout, Puzzle, Size};
use std::{fmt, ops::ControlFlow::Continue};

pub type Proof = Result<(), Box<Refutation>>;

pub struct Refutation {
    /// What is wrong, as a sentence with no full stop.
    fault: String,
    /// The board on which the claim broke.
    witness: Layout,
    pub counterexample: Option<Counterexample>,
}

/// A board on which a solver's answer is not that of `rules`.
pub struct Counterexample {
    pub board: Layout,
    found_at: Size,
    solver: String,
    right: i32,
    wrong: i32,
}

impl Refutation {
    /// A wrong step need not spoil the answer on the very board where the proof saw it. So the
    /// solvers are tried on the `witness`, and then on boards `like` it.
    pub fn new(
        fault: &str,
        solvers: &[Solver<Puzzle>],
        witness: Layout,
        like: impl IntoIterator<Item = Layout>,
    ) -> Box<Self> {
        let mut boards = [witness.clone()].into_iter().chain(like);
        let counterexample = boards.find_map(|board| Counterexample::confirm(solvers, board));
        Box::new(Self { fault: fault.into(), witness, counterexample })
    }
}

impl Counterexample {
    fn confirm(solvers: &[Solver<Puzzle>], board: Layout) -> Option<Self> {
        let puzzle = board.puzzle();
        let rules = board.puzzle().rules();
        let right = rules.solve(&board);
        let solver = solvers.iter().find(|solver| solver.solve(&board) != right)?;
        let fails = |board: &Layout| Continue(solver.solve(board) != rules.solve(board));
        let found_at = board.size();
        let board = Shrinker::default().run(&puzzle, board, fails);
        let right = rules.solve(&board);
        let wrong = solver.solve(&board);
        Some(Self { board, found_at, solver: solver.name().into(), right, wrong })
    }
}

/// A test that returns an error prints it with `Debug`.
impl fmt::Debug for Refutation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let puzzle = self.witness.puzzle().name();
        writeln!(f, "{puzzle}: {}.", self.fault)?;
        let Some(Counterexample { board, found_at, solver, right, wrong }) = &self.counterexample
        else {
            writeln!(f, "No wrong answer was found. The claim breaks on this board:\n")?;
            return write_board(f, &self.witness);
        };
        writeln!(f, "`rules` confirms it. Shrunk from {found_at}, the board is:\n")?;
        write_board(f, board)?;
        let width = solver.len().max("rules".len());
        writeln!(f, "\n    {:width$}  {right}\n    {solver:width$}  {wrong}   <- wrong", "rules")?;
        // A board has no quotation mark in it.
        let lines = board.to_string().trim_end().replace('\n', "' '");
        let check = format!("gridproof check {puzzle} --board - --solver {solver}");
        writeln!(f, "\nReplay it:\n    printf '%s\\n' '{lines}' | {check}")
    }
}

fn write_board(f: &mut fmt::Formatter, board: &Layout) -> fmt::Result {
    board.to_string().lines().try_for_each(|line| writeln!(f, "    {line}"))
}
