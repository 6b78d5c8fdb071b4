//! What a checker or an interactor means by the way that it ends.

use super::{Part, part::has_died, setup::PARTIAL_BASE};
use crate::run::{Ending, Run, language_of};

/// testlib's `quitp` exits with this, and its message starts with the points.
const POINTS: i32 = 7;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Ruling {
    Right,
    Wrong,
    /// A score, which is right only if the answer earns no more.
    Points(f64),
    /// The part's exit code says that it cannot judge.
    Failed,
    /// The part crashed, or went over a limit.
    Died,
}

pub(super) fn ruling(part: &Part, run: &Run) -> Ruling {
    if has_died(run) {
        return Ruling::Died;
    }
    match run.ending {
        Ending::Exit(0) => Ruling::Right,
        // `has_died` has taken every signal but the abort of a failed assertion, which is a
        // verdict.
        Ending::Exit(1 | 2) | Ending::Signal(_) => Ruling::Wrong,
        Ending::Exit(POINTS) => {
            let message = part.message(run);
            let first = message.trim_start_matches("points ").split_whitespace().next();
            first.and_then(|word| word.parse().ok()).map_or(Ruling::Failed, Ruling::Points)
        }
        Ending::Exit(code @ PARTIAL_BASE..=250) if language_of(part.path()) == Some("C++") => {
            Ruling::Points(f64::from(code - PARTIAL_BASE))
        }
        Ending::Exit(_) | Ending::Cut(_) => Ruling::Failed,
    }
}
