//! The tools that every proof trusts.

use super::{Bit, Evaluator, Prover, SymbolicWord, all, truth};
use crate::samples::noise;
use gridproof_fast::probe::Word;

/// Over six inputs, a formula's truth table is one `u64`.
#[test]
fn the_prover_agrees_with_truth_tables() {
    let inputs = [0, 1, 2, 3, 4, 5].map(|index| Bit::input("x", index));
    let column = |index: usize| (0..64).map(|row: u64| (row >> index & 1) << row).sum::<u64>();
    let mut verdicts = [0; 2];
    for seed in 0..200 {
        let mut formulas: Vec<_> = (0..6).map(|index| (inputs[index], column(index))).collect();
        let mut prover = Prover::assuming(Bit::TRUE);
        for step in 0..60 {
            let draw = noise(seed << 8 | step) as usize;
            let [(a, in_a), (b, in_b)] = [8, 24].map(|by| formulas[(draw >> by) % formulas.len()]);
            let (bit, table) = match draw % 4 {
                0 => (a & b, in_a & in_b),
                1 => (a | b, in_a | in_b),
                2 => (a ^ b, in_a ^ in_b),
                _ => (a.implies(b), !in_a | in_b),
            };
            formulas.push((bit, table));
            let verdict = prover.prove([bit]);
            verdicts[usize::from(verdict.is_ok())] += 1;
            match verdict {
                Ok(()) => assert_eq!(table, u64::MAX),
                Err(model) => {
                    let row: u32 = (0..6).map(|at| u32::from(model.holds(inputs[at])) << at).sum();
                    assert_eq!(table >> row & 1, 0);
                }
            }
        }
    }
    assert!(verdicts.iter().all(|&count| count > 500), "{verdicts:?}");
}

#[test]
#[should_panic(expected = "the assumption cannot be met")]
fn nothing_is_proved_from_a_contradiction() {
    let [a, b] = [0, 1].map(|index| Bit::input("x", index));
    Prover::assuming(all([a ^ b, a | !b, !a | b]));
}

#[test]
fn a_symbolic_word_computes_and_branches_as_a_u64_does() {
    fn mixed<W: Word>(a: W, b: W, by: u32) -> W {
        (a << by ^ b >> by | !a & b.rotate_right(by)) ^ W::from(0x1234_5678_9abc_def0)
    }
    fn branching<W: Word>(a: W, b: W) -> bool {
        let bit = |word: W, place: u32| word.meets(W::from(1 << place));
        if bit(a, 0) { bit(b, 1) || bit(b, 2) && bit(a, 3) } else { bit(b, 4) != bit(a, 5) }
    }
    let [a, b] = ["a", "b"].map(SymbolicWord::input);
    let answer = truth(|| branching(a, b));
    for trial in 0..1000 {
        let x = noise(2 * trial);
        let y = noise(2 * trial + 1);
        let by = trial as u32 % 64;
        let word = mixed(a, b, by);
        let mut values = Evaluator::default();
        for (input, value) in [(a, x), (b, y)] {
            for bit in (0..64).filter(|bit| value >> bit & 1 == 1) {
                values.set(input.0[bit], 0);
            }
        }
        values.run();
        let value: u64 = (0..64).map(|bit| u64::from(values.get(word.0[bit], 0)) << bit).sum();
        assert_eq!((value, values.get(answer, 0)), (mixed(x, y, by), branching(x, y)));
    }
}
