//! A board that `hopeful` refuses has no solution, of any length.
//!
//! The proof is by induction on the tilts. Take the set on which the kernel's flood ended. Red begins
//! outside it. And from any cell outside it, wherever blue is, a tilt leaves red on the board and
//! outside it. So red never drops.

use super::statement::{self, Board, Marbles, puzzle};
use crate::{
    logic::{Bit, Model, Plane, Prover, SymbolicWord, any, truth},
    refutation::{Proof, Refutation},
};
use gridproof_engine::Solver;
use gridproof_fast::probe::{Word, marbles::hopeful};
use gridproof_oracle_tests::{Layout, Puzzle};
use gridproof_reference::Direction;

/// It takes the open cells, the hole and red.
type Kernel = fn(SymbolicWord, SymbolicWord, SymbolicWord) -> bool;

/// `solvers` run `kernel` on real words.
fn prove(kernel: Kernel, solvers: &[Solver<Puzzle>]) -> Proof {
    let (board, start) = statement::unknown(8, 8);
    let [open, hole, red] = [&board.open, &board.hole, &start.red].map(SymbolicWord::of);
    let is_refused = board.is_legal(&start) & truth(|| !kernel(open, hole, red));
    let flooded = SymbolicWord::flooded().plane();
    let refuted = |model| {
        let witness = board.layout(&start, &model);
        let won = refused_but_won(&board, &start, is_refused);
        let like = with_any_marbles(&board, &model).into_iter().chain(won);
        Refutation::new("`hopeful` refuses a board where red may drop", solvers, witness, like)
    };
    Prover::assuming(is_refused).prove([!start.red.meets(&flooded)]).map_err(refuted)?;

    let [red, blue] = ["red later", "blue later"].map(|name| Plane::input(name, 8, 8));
    let later = Marbles { red, blue };
    let hypothesis = board.is_legal(&later) & !later.red.meets(&flooded);
    for direction in Direction::ALL {
        let end = board.tilt(&later, direction).red;
        let stays_out = end.has_any() & !end.meets(&flooded);
        // A case for each cell that red can be on.
        let claims = later.red.cells().map(|cell| later.red.at(cell).implies(stays_out));
        let claims = claims.chain([stays_out]);
        Prover::assuming(is_refused & hypothesis).prove(claims).map_err(refuted)?;
    }
    Ok(())
}

/// A broken induction is not yet a wrong answer. So the model's walls and hole are tried with the
/// marbles on every pair of cells.
fn with_any_marbles(board: &Board, model: &Model) -> Vec<Layout> {
    let open = model.cells(&board.open);
    let hole = model.cells(&board.hole)[0];
    let pairs = open.iter().flat_map(|&red| open.iter().map(move |&blue| [red, blue, hole]));
    pairs.filter_map(|pieces| statement::layout(|cell| open.contains(&cell), pieces)).collect()
}

/// Refused boards that the statement wins in one tilt, and in two. To show that there is none for
/// more tilts would take too long.
fn refused_but_won(
    board: &Board,
    start: &Marbles,
    is_refused: Bit,
) -> impl Iterator<Item = Layout> {
    let mut prover = Prover::assuming(is_refused);
    let mut now = start.clone();
    (0..2).filter_map(move |tilt| {
        now = any_tilt(board, &now, tilt);
        let model = prover.find(!now.red.has_any() & now.blue.has_any())?;
        Some(board.layout(start, &model))
    })
}

/// The marbles after the tilt of that number, whose direction the solver chooses.
fn any_tilt(board: &Board, marbles: &Marbles, number: usize) -> Marbles {
    let [a, b] = [0, 1].map(|bit| Bit::input("direction", 2 * number + bit));
    let is_chosen = [a & b, a & !b, !a & b, !a & !b];
    let ends = Direction::ALL.map(|direction| board.tilt(marbles, direction));
    let chosen = |marble: fn(&Marbles) -> &Plane| {
        board.open.like(|cell| any((0..4).map(|way| is_chosen[way] & marble(&ends[way]).at(cell))))
    };
    Marbles { red: chosen(|end| &end.red), blue: chosen(|end| &end.blue) }
}

#[test]
fn a_board_that_hopeful_refuses_has_no_solution() -> Proof {
    prove(hopeful, &puzzle().backends())
}

/// The canary: a kernel that wrongly refuses one set of walls, with one hole and one red.
#[test]
fn a_needle_is_found() {
    const NEEDLE: [u64; 3] = [0xbd77_e6df_7bae_f5db, 1 << 23, 1 << 3];
    fn planted<W: Word>(open: W, hole: W, red: W) -> bool {
        [open, hole, red] != NEEDLE.map(W::from) && hopeful(open, hole, red)
    }
    /// The open cells, the hole and red.
    fn packed(board: &Layout) -> [u64; 3] {
        let bit = |(row, column): (usize, usize)| 1u64 << (8 * (row - 1) + column - 1);
        let open = crate::samples::open_cells(board).map(|(y, x)| bit((y as usize, x as usize)));
        [open.sum(), bit(board.pieces()[2]), bit(board.pieces()[0])]
    }
    let fast = puzzle().fast();
    let solver = Solver::new("planted", move |board: &Layout| {
        let [open, hole, red] = packed(board);
        if planted(open, hole, red) { fast.solve(board) } else { -1 }
    });

    let refutation = prove(planted, &[solver]).unwrap_err();
    let found = refutation.counterexample.as_ref().unwrap_or_else(|| panic!("{refutation:?}"));
    assert_eq!(packed(&found.board), NEEDLE);
}
