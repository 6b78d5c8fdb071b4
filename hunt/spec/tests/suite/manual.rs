//! Every spec in the manual's page parses, and generates.

use crate::{properties::assert_reads_back, small_cases, spec};
use std::{fs, path::Path};

#[test]
fn the_cookbook_works() {
    let page =
        fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/specs.md"))
            .unwrap();
    let blocks: Vec<&str> =
        page.split("```spec\n").skip(1).map(|rest| rest.split_once("```").unwrap().0).collect();
    assert!(blocks.len() > 12);
    for block in blocks {
        let spec = spec(block);
        small_cases(&spec, 1, 300).for_each(|case| assert_reads_back(&spec, &case));
    }
}
