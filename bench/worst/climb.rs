//! Timing one board on both sides, and climbing on the result.
//!
//! The clock is the thread's processor time, so other programs disturb it little. A small board is
//! solved many times in a row, which lets the processor learn its branches. That favours the
//! textbook, which has most of them.

use gridproof_bench::textbook;
use gridproof_engine::Solver;
use gridproof_oracle_tests::{Layout, Puzzle};
use rustix::time::{ClockId, clock_gettime};
use std::fmt;
use std::hint::black_box;
use std::time::Duration;

/// A board that the textbook solves in less time than this is trivial: `fast` is measured against
/// this time instead.
const TRIVIAL: Duration = Duration::from_micros(10);
/// A timing lasts at least this long, since reading the clock takes time too.
const SHORTEST_TIMING: Duration = Duration::from_micros(30);

#[derive(Clone, Copy)]
pub struct RaceTimes {
    fast: Duration,
    textbook: Duration,
}

impl RaceTimes {
    /// The ratio of the times, which a climb tries to raise.
    pub fn badness(self) -> f64 {
        self.fast.div_duration_f64(self.textbook.max(TRIVIAL))
    }

    /// Whether `fast` is slower than the textbook, on a board that is not trivial.
    pub fn is_lost(self) -> bool {
        self.textbook > TRIVIAL && self.fast > self.textbook
    }
}

/// Prints as three cells of a Markdown table.
impl fmt::Display for RaceTimes {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { fast, textbook } = *self;
        write!(f, "{fast:.1?} | {textbook:.1?} | {:.2}×", textbook.div_duration_f64(fast))
    }
}

pub struct Race {
    fast: Solver<Puzzle>,
    textbook: Solver<Puzzle>,
}

impl Race {
    pub fn new(puzzle: Puzzle, fast: Solver<Puzzle>) -> Self {
        Self { fast, textbook: textbook::solver(puzzle) }
    }

    /// Hill climbing from `top`: keeps each edit on which `fast` does at least as badly against the
    /// textbook, until the `time` is up.
    pub fn climb<T>(
        &self,
        mut top: T,
        time: Duration,
        mut edit: impl FnMut(&T) -> Option<T>,
        board: impl Fn(&T) -> Layout,
    ) -> T {
        /// The worst ratio so far is lowered by this factor at each edit. Otherwise one noisy
        /// timing would end the climb.
        const DECAY: f64 = 0.998;
        let end = now() + time;
        let mut height = self.time(&board(&top), 3).badness();
        while now() < end {
            let Some(next) = edit(&top) else { continue };
            let board = board(&next);
            height *= DECAY;
            if self.time(&board, 1).badness() >= height {
                let confirmed = self.time(&board, 3).badness();
                if confirmed >= height {
                    top = next;
                    height = confirmed;
                }
            }
        }
        top
    }

    pub fn time_precisely(&self, board: &Layout) -> RaceTimes {
        self.time(board, 15)
    }

    /// Each side's best time, of so many `turns`.
    fn time(&self, board: &Layout, turns: u32) -> RaceTimes {
        let mut best = RaceTimes { fast: Duration::MAX, textbook: Duration::MAX };
        for _ in 0..turns {
            let [(fast, found), (textbook, right)] =
                [&self.fast, &self.textbook].map(|solver| timed(solver, board));
            assert_eq!(found, right, "{} and the textbook differ on {board:?}", self.fast.name());
            best = RaceTimes { fast: best.fast.min(fast), textbook: best.textbook.min(textbook) };
        }
        best
    }
}

/// The time for one solve, and the answer.
fn timed(solver: &Solver<Puzzle>, board: &Layout) -> (Duration, i32) {
    let mut repeats = 1;
    loop {
        let start = now();
        let mut answer = 0;
        for _ in 0..repeats {
            answer = solver.solve(black_box(board));
        }
        let time = now() - start;
        if time >= SHORTEST_TIMING {
            return (time / repeats, answer);
        }
        repeats *= 4;
    }
}

fn now() -> Duration {
    clock_gettime(ClockId::ThreadCPUTime).try_into().expect("it is not negative")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_board_that_is_not_trivial_can_be_lost() {
        for (fast, textbook, is_lost) in [(12, 11, true), (11, 12, false), (12, 9, false)] {
            let [fast, textbook] = [fast, textbook].map(Duration::from_micros);
            assert_eq!(RaceTimes { fast, textbook }.is_lost(), is_lost, "{fast:?} {textbook:?}");
        }
    }
}
