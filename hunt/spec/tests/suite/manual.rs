//! Every spec in `docs/specs.md` parses and generates. Specs that earlier versions of that page
//! showed, and that users may have copied, keep their meaning.

use crate::{properties::assert_reads_back, small_cases, spec};
use std::{fs, path::Path};

#[test]
fn the_cookbook_works() {
    let page =
        fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/specs.md"))
            .unwrap();
    let blocks: Vec<&str> =
        page.split("```spec\n").skip(1).map(|rest| rest.split_once("```").unwrap().0).collect();
    assert!(blocks.len() > 3);
    for block in blocks {
        let spec = spec(block);
        small_cases(&spec, 1, 300).for_each(|case| assert_reads_back(&spec, &case));
    }
}

#[test]
fn stored_specs_keep_their_meaning() {
    for entry in include_str!("../stored-specs.txt").split("===\n") {
        let (source, inputs) = entry.split_once("--- legal\n").unwrap();
        let (legal, illegal) = inputs.split_once("--- illegal\n").unwrap();
        let spec = spec(source);
        assert_eq!(spec.read(legal).unwrap().text(), legal);
        assert!(spec.read(illegal).is_err(), "{entry}");
        small_cases(&spec, 1, 100).for_each(|case| assert_reads_back(&spec, &case));
    }
}
