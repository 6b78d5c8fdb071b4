//! The tests of input specs, through the public interface alone.

mod calls;
mod enumerated;
mod fuzz;
mod generating;
mod manual;
mod narrowing;
mod promises;
mod properties;
mod puzzles;
mod reading;
mod refusals;
mod scales;
mod shrinking;
mod styles;

use gridproof_spec::{Input, Spec};
use rand_chacha::{
    ChaCha8Rng,
    rand_core::{Rng, SeedableRng},
};
use std::{fs, path::Path};

fn spec(text: &str) -> Spec {
    Spec::parse(text).unwrap_or_else(|error| panic!("{error}\nin\n{text}"))
}

fn source(name: &str) -> String {
    fs::read_to_string(
        Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/specs/{name}.spec")),
    )
    .unwrap()
}

/// The name and the text of each file in `tests/specs`.
fn sources() -> Vec<(String, String)> {
    let files = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/specs")).unwrap();
    let mut names: Vec<String> = files
        .map(|file| file.unwrap().path().file_stem().unwrap().to_str().unwrap().to_owned())
        .collect();
    names.sort();
    names.into_iter().map(|name| (name.clone(), source(&name))).collect()
}

/// The first `count` cases of a seed whose sizes are not far above their lower bounds.
fn small_cases(spec: &Spec, seed: u64, count: usize) -> impl Iterator<Item = Input> {
    let is_small = move |&index: &u64| {
        let mut scales = spec.names().iter().zip(spec.scale(seed, index));
        scales.all(|(name, scale)| !name.is_size || i128::from(scale) <= 2 * name.least + 128)
    };
    (0..).filter(is_small).take(count).map(move |index| {
        spec.generate(seed, index).unwrap_or_else(|error| panic!("case {index}: {error}"))
    })
}

/// The `nth` case of seed 1 that has all names at their limits.
fn at_limits(spec: &Spec, nth: u64) -> Input {
    let mut indices = (0..).filter(|&index| index % 2 == 1 && spec.is_at_limits(index));
    spec.generate(1, indices.nth(nth as usize).unwrap()).unwrap()
}

fn numbers(input: &Input) -> Vec<i64> {
    input.text().split_whitespace().map(|word| word.parse().unwrap()).collect()
}

fn assert_snapshot(name: &str, text: &str) {
    insta::with_settings!({
        snapshot_path => "../../../../snapshots/specs",
        prepend_module_to_snapshot => false,
        omit_expression => true,
    }, { insta::assert_snapshot!(name, text) });
}

/// Random choices for the tests, independent of the generator under test.
struct Dice(ChaCha8Rng);

impl Dice {
    fn new(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed))
    }

    fn below(&mut self, count: usize) -> usize {
        (self.0.next_u64() % count as u64) as usize
    }

    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    /// `text` with one random change: a few characters are dropped or replaced by one of `pieces`,
    /// or a piece is inserted.
    fn garble(&mut self, text: &str, pieces: &[&str]) -> String {
        let characters: Vec<char> = text.chars().collect();
        let start = self.below(characters.len() + 1);
        let end = characters.len().min(start + self.pick(&[0, 1, 1, 1, 2, 6]));
        let piece = if self.below(5) == 0 { "" } else { self.pick(pieces) };
        String::from_iter(&characters[..start]) + piece + &String::from_iter(&characters[end..])
    }
}
