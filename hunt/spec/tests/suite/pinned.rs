//! A spec, a seed and an index name one case for good. A difference in these snapshots breaks that
//! promise, and is not to be accepted.

use crate::{assert_snapshot, sources, spec};
use fnv::FnvHasher;
use gridproof_spec::Input;
use std::hash::Hasher;

const SHOWN_BYTES: usize = 90;

/// FNV-1a of the cases as `gen` prints them.
fn digest(cases: impl Iterator<Item = Input>) -> u64 {
    let mut hasher = FnvHasher::default();
    cases.for_each(|case| hasher.write(case.text().as_bytes()));
    hasher.finish()
}

fn on_one_line(case: &Input) -> String {
    let text = case.text().trim_end().replace('\n', " / ");
    match text.split_at_checked(SHOWN_BYTES) {
        Some((start, _)) => format!("{start}… ({} values)", case.size().values),
        None => text,
    }
}

#[test]
fn a_seed_and_an_index_keep_their_case() {
    for (name, text) in sources() {
        let spec = spec(&text);
        let case = |seed, index| spec.generate(seed, index).unwrap();
        let mut page = format!("{text}\nCases of seed 1:\n");
        for index in (0..16).chain([31, 47, 63, 79]) {
            page += &format!("{index:>3}  {}\n", on_one_line(&case(1, index)));
        }
        page += "\nDigests:\n";
        for (seed, indices) in [(1, 0..128), (2, 256..1024), (u64::MAX, 1 << 40..(1 << 40) + 255)] {
            let digest = digest(indices.clone().map(|index| case(seed, index)));
            page += &format!("{digest:016x}  seed {seed}, cases {indices:?}\n");
        }
        assert_snapshot(&format!("cases-{name}"), &page);
    }
}
