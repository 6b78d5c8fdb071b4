//! Problems on strings and commands.

use super::{Problem, Words};

pub const PROBLEMS: &[Problem] = &[
    Problem {
        name: "brackets",
        mistake: "each kind of bracket is counted apart",
        spec: "S\nwhere\n S in [()\\[\\]]{1,100000}",
        solve: brackets,
        steps: None,
        smallest: || "([)]\n".into(),
    },
    Problem {
        name: "find",
        mistake: "a partial match restarts with no fallback",
        spec: "S\nP\nwhere\n S in [a-z]{1,10^6}\n P in [a-z]{1,100}",
        solve: find,
        steps: None,
        smallest: || "aaab\naab\n".into(),
    },
    Problem {
        name: "stack",
        mistake: "a repeated minimum is pushed only once",
        spec: "M\nrepeat M: one of\n \"push\" x\n \"pop\"\n \"min\"\nwhere\n 1 <= M <= 10^5\n -1e9 <= x <= 1e9",
        solve: stack,
        steps: None,
        smallest: || "4\npush 0\npush 0\npop\nmin\n".into(),
    },
];

/// Whether the brackets are balanced.
fn brackets(input: &mut Words, mistake: bool) -> Vec<i64> {
    let mut open = [Vec::new(), Vec::new()];
    for &bracket in input.word() {
        let stack = &mut open[usize::from(mistake && b"[]".contains(&bracket))];
        match bracket {
            b'(' => stack.push(b')'),
            b'[' => stack.push(b']'),
            _ if stack.pop() == Some(bracket) => {}
            _ => return vec![0],
        }
    }
    vec![i64::from(open.iter().all(Vec::is_empty))]
}

/// Whether P occurs in S.
fn find(input: &mut Words, mistake: bool) -> Vec<i64> {
    let text = input.word();
    let pattern = input.word();
    if !mistake {
        return vec![i64::from(text.windows(pattern.len()).any(|window| window == pattern))];
    }
    let mut matched = 0;
    for &letter in text {
        matched = if letter == pattern[matched] {
            matched + 1
        } else {
            usize::from(letter == pattern[0])
        };
        if matched == pattern.len() {
            return vec![1];
        }
    }
    vec![0]
}

/// The least value on the stack at each `min`, or -1. A `pop` of an empty stack does nothing.
fn stack(input: &mut Words, mistake: bool) -> Vec<i64> {
    let mut values = Vec::new();
    let mut minima = Vec::new();
    let mut answers = Vec::new();
    for _ in 0..input.size() {
        match input.word() {
            b"push" => {
                let value = input.int();
                values.push(value);
                if minima.last().is_none_or(|&least| value < least || (value == least && !mistake))
                {
                    minima.push(value);
                }
            }
            b"pop" => {
                if values.pop() == minima.last().copied() {
                    minima.pop();
                }
            }
            _ => answers.push(minima.last().copied().unwrap_or(-1)),
        }
    }
    answers
}
