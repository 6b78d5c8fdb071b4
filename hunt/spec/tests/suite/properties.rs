//! What holds for every spec in `tests/specs`.

use crate::{small_cases, sources, spec};
use gridproof_spec::{Input, Spec};
use std::collections::HashSet;

pub fn assert_reads_back(spec: &Spec, input: &Input) {
    match spec.read(input.text()) {
        Ok(read) => assert!(
            read == *input && read.size() == input.size(),
            "{spec:?}: {input:?} became {read:?}"
        ),
        Err(error) => panic!("{spec:?}: {input:?}: {error}"),
    }
}

#[test]
fn what_is_generated_reads_back_the_same() {
    for (_, text) in sources() {
        let spec = spec(&text);
        let uniform = (0..20).map(|index| spec.uniform(1, index, 500).unwrap());
        for input in small_cases(&spec, 1, 1500).chain(uniform).chain([crate::at_limits(&spec, 5)])
        {
            assert_reads_back(&spec, &input);
        }
    }
}

#[test]
fn every_step_of_shrinking_is_legal_new_and_no_larger() {
    for (name, text) in sources() {
        let spec = spec(&text);
        let mut count = 0;
        for mut current in small_cases(&spec, 3, 100).skip(90) {
            let mut steps = current.smaller();
            let mut seen = HashSet::new();
            while let Some(step) = steps.next().filter(|_| seen.len() < 300) {
                assert_reads_back(&spec, &step);
                assert!(
                    step.size().values <= current.size().values
                        && step != current
                        && seen.insert(step.clone()),
                    "{name}: {step:?} after {current:?}"
                );
                count += 1;
                if count % 23 == 0 {
                    current = step.clone();
                    steps.accept(step);
                }
            }
        }
        assert!(count > 100, "{name}: {count} steps");
    }
}

#[test]
fn edits_are_legal_and_repeatable_and_mostly_found() {
    for (name, text) in sources() {
        let spec = spec(&text);
        let mut found = 0;
        for (index, input) in (0..).zip(small_cases(&spec, 4, 200)) {
            let Some(edited) = input.edit(4, index) else { continue };
            assert_reads_back(&spec, &edited);
            assert_ne!(edited, input);
            assert_eq!(input.edit(4, index), Some(edited));
            found += 1;
        }
        assert!(found > 150, "{name}: {found} edits");
    }
}
