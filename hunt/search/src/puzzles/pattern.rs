//! What can be seen in a program's wrong answers when they are those of no planted fault.

use std::collections::BTreeSet;

/// A pattern needs at least this many boards, and this many wrong answers among them.
const LEAST_BOARDS: usize = 10;
const LEAST_WRONG: usize = 3;

/// How an answer is wrong. In every puzzle, an answer of 0 or less says that there is no solution.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Miss {
    TooLarge,
    MissesTheSolution,
    TooSmall,
    InventsASolution,
    /// The answer says "no solution", rightly, but with another number than the judge's.
    OtherNumber,
}

impl Miss {
    pub fn of(right: i32, got: i32) -> Option<Self> {
        if got == right {
            return None;
        }
        Some(match (right > 0, got > 0) {
            (true, true) if got > right => Self::TooLarge,
            (true, true) => Self::TooSmall,
            (true, false) => Self::MissesTheSolution,
            (false, true) => Self::InventsASolution,
            (false, false) => Self::OtherNumber,
        })
    }
}

/// A sentence on the pattern in `answers`, if there is one. Each pair is the right answer and the
/// program's.
pub(super) fn describe(answers: &[(i32, i32)]) -> Option<String> {
    use Miss::*;
    let wrong: Vec<_> = answers.iter().copied().filter(|(right, got)| right != got).collect();
    if answers.len() < LEAST_BOARDS || wrong.len() < LEAST_WRONG {
        return None;
    }
    let boards = answers.len();
    let (right, got) = wrong[0];
    if answers.iter().all(|answer| answer.1 == got) {
        return Some(format!("It answered {got} on all {boards} test boards, whatever they held."));
    }

    let error = |(right, got): (i32, i32)| i64::from(got) - i64::from(right);
    let first = error((right, got));
    let is_constant = wrong.iter().all(|&it| error(it) == first);
    let by = if is_constant { format!(" by {}", first.abs()) } else { String::new() };
    let misses: BTreeSet<_> = wrong.iter().filter_map(|&(it, got)| Miss::of(it, got)).collect();
    let always = match Vec::from_iter(misses)[..] {
        [TooLarge] => format!("its answer was too large{by}"),
        [TooSmall] => format!("its answer was too small{by}"),
        [MissesTheSolution] => "it found no way where there is one".into(),
        [InventsASolution] => "it found a way where there is none".into(),
        [TooLarge, MissesTheSolution] => {
            "its answer was too large, or it found no way at all".into()
        }
        [TooSmall, InventsASolution] => {
            "its answer was too small, or there was no way at all".into()
        }
        [OtherNumber] => format!("there was no way, for which the judge wants {right}"),
        _ => return None,
    };
    Some(format!(
        "It was wrong on {} of {boards} test boards, and each time {always}.",
        wrong.len()
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(program: fn(i32) -> i32) -> Option<String> {
        describe(&[-1, -1, -1, 1, 2, 3, 4, 5, 6, 7, 8, 9].map(|right| (right, program(right))))
    }

    #[test]
    fn each_pattern_is_told() {
        type Program = fn(i32) -> i32;
        let cases: [(Program, &str); 6] = [
            (|_| -1, "answered -1 on all 12"),
            (
                |right| if right > 0 { right + 1 } else { right },
                "9 of 12 test boards, and each time its answer was too large by 1.",
            ),
            (|right| if right > 4 { right / 2 } else { right }, "too small."),
            (|right| if right > 5 { -1 } else { right }, "no way where there is one"),
            (|right| if right < 0 { 11 } else { right }, "a way where there is none"),
            (|right| right.max(0), "the judge wants -1"),
        ];
        for (program, words) in cases {
            assert!(of(program).expect(words).contains(words), "{words}");
        }
    }

    #[test]
    fn mixed_or_few_errors_are_no_pattern() {
        assert_eq!(of(|right| if right > 0 { 10 - right } else { right }), None);
        assert_eq!(of(|right| if right > 7 { -1 } else { right }), None);
    }
}
