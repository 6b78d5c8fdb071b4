//! The shape of the workspace.

use gridproof_formats::Format;
use gridproof_oracle_tests::Puzzle;
use serde_json::Value;
use std::process::Command;

fn packages() -> Vec<Value> {
    let mut cargo = Command::new(env!("CARGO"));
    cargo
        .args(["metadata", "--no-deps", "--offline", "--format-version", "1"])
        .current_dir(crate::root());
    let metadata: Value = serde_json::from_slice(&cargo.output().unwrap().stdout).unwrap();
    metadata["packages"].as_array().unwrap().clone()
}

/// With a second one, `cargo install --git` asks which is meant.
#[test]
fn only_one_package_has_binaries() {
    let mut packages = packages();
    packages.retain(|it| it["targets"].as_array().unwrap().iter().any(|it| it["kind"][0] == "bin"));
    assert_eq!(packages.iter().map(|it| &it["name"]).collect::<Vec<_>>(), ["gridproof"]);
}

#[test]
fn dependencies_point_one_way() {
    let packages = packages();
    assert!(packages.len() > 5);
    for package in packages {
        let name = package["name"].as_str().unwrap();
        let allowed: &[&str] = match name {
            "gridproof" => &["engine", "fast", "hunt", "statement", "oracle-tests", "formats"],
            "gridproof-hunt" => {
                &["driver", "engine", "formats", "oracle-tests", "runner", "spec", "statement"]
            }
            "gridproof-runner" => &["formats"],
            "gridproof-driver" | "gridproof-statement" => &["spec"],
            "gridproof-oracle-tests" => &["engine", "reference", "fast"],
            "gridproof-formats" => &["reference"],
            "gridproof-bench" => &["engine", "oracle-tests", "fast"],
            _ => &[],
        };
        for dependency in package["dependencies"].as_array().unwrap() {
            // The tests of the command line and of specs use the strict parsers of `reference`.
            if ["gridproof", "gridproof-spec"].contains(&name) && dependency["kind"] == "dev" {
                continue;
            }
            let own = dependency["name"].as_str().unwrap().strip_prefix("gridproof-");
            assert!(own.is_none_or(|own| allowed.contains(&own)), "{name} depends on {own:?}");
        }
    }
}

#[test]
fn every_puzzle_has_a_format() {
    for puzzle in Puzzle::all() {
        assert!(Format::named(puzzle.name()).is_some(), "{puzzle:?}");
    }
}
