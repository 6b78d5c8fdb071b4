//! `falling`: the kernel equals the statement on all 2^63 boards.

mod statement;

use crate::{
    logic::{Bit, Prover, SymbolicWord, truth},
    refutation::{Proof, Refutation},
};
use gridproof_engine::{Campaign, Solver};
use gridproof_fast::probe::{self, FALLING_LANES, Word};
use gridproof_oracle_tests::{Layout, Puzzle, Size};
use std::array::from_fn;

fn puzzle() -> Puzzle {
    Puzzle::named("falling").unwrap()
}

fn board(is_wall: impl Fn(usize) -> bool) -> Layout {
    Layout::new(puzzle(), Size::new(8, 8), |row, column| is_wall(8 * row + column), &[]).unwrap()
}

/// `solvers` run `kernel` on real words.
fn prove(kernel: fn(SymbolicWord) -> bool, solvers: &[Solver<Puzzle>]) -> Proof {
    let walls = SymbolicWord::of(&statement::walls());
    let claim = truth(|| kernel(walls)).iff(statement::can_win());
    Prover::assuming(statement::is_legal()).prove([claim]).map_err(|model| {
        let witness = board(|bit| model.holds(walls.0[bit]));
        Refutation::new("the kernel differs from the statement", solvers, witness, [])
    })
}

#[test]
fn the_kernel_equals_the_statement_on_every_board() -> Proof {
    prove(probe::falling, &puzzle().backends())
}

/// `solve_all` runs the kernel on many boards at once, each of which may be anything.
#[test]
fn each_lane_equals_the_kernel_whatever_the_others_hold() {
    let boards: [_; FALLING_LANES] =
        from_fn(|lane| SymbolicWord(from_fn(|bit| Bit::input("lanes", 64 * lane + bit))));
    for (lane, walker) in probe::falling_lanes(boards).into_iter().enumerate() {
        let claim = walker.plane().has_any().iff(truth(|| probe::falling(boards[lane])));
        assert!(Prover::assuming(Bit::TRUE).prove([claim]).is_ok(), "lane {lane}");
    }
}

/// The canary: a kernel that is wrong on one board in 2^63 passes a campaign, and fails the proof.
#[test]
fn a_needle_is_found() {
    const NEEDLE: u64 = 0x2c41_9a05_6310_d28b;
    fn planted<W: Word>(walls: W) -> bool {
        probe::falling(walls) != (walls == W::from(NEEDLE))
    }
    let solver = Solver::new("planted", |board: &Layout| {
        let walls = (0..64).map(|bit| u64::from(board.is_wall(bit / 8, bit % 8)) << bit);
        planted::<u64>(walls.sum()).into()
    });

    let boards = puzzle().generator(Puzzle::DEFAULT_GENERATOR, 1, None).unwrap();
    let campaign = Campaign::new(puzzle(), puzzle().rules()).solvers([solver.clone()]);
    let report = campaign.generate(boards, 10_000).threads(1).run().unwrap();
    assert_eq!((report.cases, report.failures.len()), (10_000, 0));

    let refutation = prove(planted, &[solver]).unwrap_err();
    let printed = format!("{refutation:?}");
    assert_eq!(refutation.counterexample.unwrap().board, board(|bit| NEEDLE >> bit & 1 == 1));
    let replay = "printf '%s\\n' '##.#...#' '.#..#.##' '....#...' '##...##.' '#.#.....' '.#.##..#' \
                  '#.....#.' '..##.#..' | gridproof check falling --board - --solver planted\n";
    assert!(printed.ends_with(replay), "{printed}");
}
