//! Garbled specs and inputs never panic, and every input that comes of them reads back the same.
//! `SPEC_FUZZ_SEED` picks other garblings, and `SPEC_FUZZ_TIMES` multiplies their number.

use crate::{Dice, properties::assert_reads_back, small_cases, sources, spec};
use gridproof_spec::{Error, Spec};
use std::{env, panic};

const SPEC_PIECES: &str = "0 1 2 -1 10^18 2^63 -2^62 9^99 N M n a u x G S K * / % ^ - + ( ) [ ] { } | , : .. ' \" # <= = != > ≤ ⁹ 한 \\ ? \
    [N] {N} [1][1] *N -N /N len(S) sum(a) sum(N) count(a) index(a) border(G) min(N,2) where repeat distinct sorted in simple acyclic \
    or and if then i j [i] [j] [i+1] [i][j] _i _{i,j} ᵢ １ 0.5 1e-3 true decimals(x) .length [] call new of as tree bst list strings (a,b) 'o'";
const INPUT_PIECES: &str = "0 1 -1 7 1000 9223372036854775807 -9223372036854775808 - . # o [ ] , \" null true 0.5 pop push fill a 한 \u{feff} \0 \u{1b}";

fn dice() -> Dice {
    Dice::new(env::var("SPEC_FUZZ_SEED").map_or(0, |seed| seed.parse().unwrap()))
}

fn times() -> usize {
    env::var("SPEC_FUZZ_TIMES").map_or(1, |times| times.parse().unwrap())
}

fn pieces(words: &str) -> Vec<&str> {
    words.split(' ').chain([" ", " ", "\n", "\n  ", "\r", "\t"]).collect()
}

fn assert_points_into(error: &Error, text: &str) {
    let shown = error.to_string();
    assert!(error.line() <= 1 + text.matches(['\n', '\r']).count(), "{shown}");
    assert!(
        shown.lines().count() == 3 && !shown.contains(|c: char| c.is_control() && c != '\n'),
        "{shown:?}"
    );
}

/// Parses a spec, then generates, shrinks and edits one case. Returns whether it gave a case.
fn exercise(text: &str, index: u64) -> bool {
    let outcome = Spec::parse(text).and_then(|spec| Ok((spec.generate(0, index)?, spec)));
    let Ok((input, spec)) = outcome.inspect_err(|error| assert_points_into(error, text)) else {
        return false;
    };
    assert_reads_back(&spec, &input);
    if input.size().values < 500 {
        let uniform = spec.uniform(0, index, 100).ok();
        for other in input.smaller().take(40).chain(input.edit(0, index)).chain(uniform) {
            assert_reads_back(&spec, &other);
        }
    }
    true
}

#[test]
fn garbled_specs() {
    let mut dice = dice();
    let pieces = pieces(SPEC_PIECES);
    let sources = sources();
    let mut usable = 0;
    let lines: Vec<&str> = sources.iter().flat_map(|(_, text)| text.lines()).collect();
    for round in 0..10_000 * times() as u64 {
        let mut text = sources[dice.below(sources.len())].1.clone();
        for _ in 0..dice.pick(&[1, 1, 2, 3]) {
            text = match dice.below(8) {
                0 => text + dice.pick(&lines) + "\n",
                1 => {
                    let side = |dice: &mut Dice| {
                        String::from_iter((0..dice.pick(&[1, 1, 2, 3])).map(|_| dice.pick(&pieces)))
                    };
                    format!(
                        "{text}{} {} {}\n",
                        side(&mut dice),
                        dice.pick(&["<", "<=", "=", "!="]),
                        side(&mut dice)
                    )
                }
                _ => dice.garble(&text, &pieces),
            };
        }
        let is_usable = panic::catch_unwind(|| exercise(&text, round % 64 * 2))
            .unwrap_or_else(|_| panic!("round {round}:\n{text}"));
        usable += usize::from(is_usable);
    }
    assert!(usable > 250, "{usable}");
}

#[test]
fn garbled_inputs() {
    let mut dice = dice();
    let pieces = pieces(INPUT_PIECES);
    let mut verdicts = [0; 2];
    for (_, source) in sources() {
        let spec = spec(&source);
        for case in small_cases(&spec, 5, 3000 * times()) {
            let text = dice.garble(case.text(), &pieces);
            let outcome = spec.read(&text);
            verdicts[usize::from(outcome.is_ok())] += 1;
            match outcome {
                Ok(input) => assert_reads_back(&spec, &input),
                Err(error) => assert_points_into(&error, &text),
            }
        }
    }
    assert!(verdicts.iter().all(|&count| count > 1000), "{verdicts:?}");
}
