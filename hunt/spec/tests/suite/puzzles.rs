//! The specs of four puzzles accept just what the puzzles' strict parsers do.

use crate::{Dice, small_cases, source, spec};
use gridproof_reference::{breach, coins, falling, marbles};
use std::str::FromStr;

/// A text as the strict parsers want it: without the blanks that a spec forgives.
fn tidy(text: &str) -> String {
    let lines = text.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "));
    lines.filter(|line| !line.is_empty()).map(|line| line + "\n").collect()
}

/// Asserts that the spec `name` and the parser of `Board` accept the same texts. `board` makes a
/// legal or nearly legal board without using the spec.
fn agree<Board: FromStr>(name: &str, board: impl Fn(&mut Dice) -> String) {
    let spec = spec(&source(name));
    let mut dice = Dice::new(1);
    let is_strict = |text: &str| text.parse::<Board>().is_ok();
    let mut verdicts = [0; 2];
    for case in small_cases(&spec, 1, 3000).chain([crate::at_limits(&spec, 1)]) {
        assert!(is_strict(case.text()), "{case}");
        let pieces = [".", "#", "o", "O", "R", "B", "0", "1", "2", "-", " ", "\n"];
        for text in [tidy(&dice.garble(case.text(), &pieces)), board(&mut dice)] {
            assert_eq!(spec.read(&text).is_ok(), is_strict(&text), "{text}");
            verdicts[usize::from(is_strict(&text))] += 1;
        }
    }
    assert!(verdicts.iter().all(|&count| count > 500), "{verdicts:?}");
}

/// Rows of random `cells`, with `pieces` dropped on them anywhere.
fn rows(
    dice: &mut Dice,
    (height, width): (usize, usize),
    cells: &[&str],
    pieces: &[&str],
    between: &str,
) -> Vec<String> {
    let mut all: Vec<&str> = (0..height * width).map(|_| dice.pick(cells)).collect();
    for piece in pieces {
        all[dice.below(height * width)] = piece;
    }
    all.chunks(width).map(|row| row.join(between) + "\n").collect()
}

#[test]
fn marbles() {
    agree::<marbles::Board>("marbles", |dice| {
        let height = 1 + dice.below(9);
        let width = 1 + dice.below(9);
        let inner = rows(dice, (height, width), &[".", "#"], &["R", "B", "O"], "");
        let wall = "#".repeat(width + 2);
        let inner = String::from_iter(inner.iter().map(|row| format!("#{}#\n", row.trim())));
        format!("{} {}\n{wall}\n{inner}{wall}\n", height + 2, width + 2)
    });
}

#[test]
fn coins() {
    agree::<coins::Board>("coins", |dice| {
        let height = 1 + dice.below(21);
        let width = 1 + dice.below(21);
        format!(
            "{height} {width}\n{}",
            rows(dice, (height, width), &[".", "#"], &["o", "o"], "").concat()
        )
    });
}

#[test]
fn falling() {
    agree::<falling::Board>("falling", |dice| rows(dice, (8, 8), &[".", "#"], &[], "").concat());
}

#[test]
fn breach() {
    agree::<breach::Board>("breach", |dice| {
        let mut side =
            || if dice.below(20) == 0 { 1000 + dice.below(2) } else { 1 + dice.below(5) };
        let height = side();
        let width = side();
        let width = if height > 5 { width.min(5) } else { width };
        let mut end = || format!("{} {}\n", 1 + dice.below(height + 1), 1 + dice.below(width + 1));
        format!("{height} {width}\n{}{}", end(), end())
            + &rows(dice, (height, width), &["0", "1"], &[], " ").concat()
    });
}
