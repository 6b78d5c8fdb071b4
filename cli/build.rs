//! Records the commit of the solvers that are built in, for the reports of `check` and `exhaust`.

#[path = "commit.rs"]
mod commit;

use std::path::Path;

/// The folders of the solvers that those commands test, and of the code that tests them.
const TESTED: [&str; 4] = ["engine", "fast", "oracle-tests", "reference"];

fn main() {
    let root = Path::new(".");
    println!("cargo::rerun-if-changed=cli/commit.rs");
    // A source archive has no commit, even if it is unpacked inside some other repository.
    let Some(commit) = commit::of_paths(root, &TESTED) else { return };
    println!("cargo::rustc-env=GRIDPROOF_COMMIT={commit}");

    // Whichever way git stores its references, one of these changes when `HEAD` moves.
    let branch = commit::git(root, &["symbolic-ref", "HEAD"]);
    let moving = ["HEAD", "logs/HEAD", "reftable"].into_iter().chain(branch.as_deref());
    let moving = moving.filter_map(|name| commit::git(root, &["rev-parse", "--git-path", name]));
    for path in moving.chain(TESTED.map(String::from)) {
        // Cargo would take a missing file for one that always changes.
        if Path::new(&path).exists() {
            println!("cargo::rerun-if-changed={path}");
        }
    }
}
