//! Compares `fast` with that of another commit by instruction counts, which no load disturbs.

mod side;

use clap::Parser;
use gridproof_bench::corpus::{self, Corpus};
use gridproof_fast::Backend;
use side::Side;
use std::error::Error;
use std::path::Path;
use std::process::ExitCode;
use xshell::{Shell, cmd};

const ALLOWED_PERCENT: u64 = 10;

/// Counts the instructions of `fast` in the working tree and at a commit, on the same boards, for
/// each corpus and back end. It needs git, tar and valgrind. Exits 1 if a count has grown by more
/// than 10%, and 2 if it could not count.
#[derive(Parser)]
struct Args {
    /// A hash, a branch or a tag
    commit: String,
}

fn main() -> ExitCode {
    match compare(&Args::parse().commit) {
        Ok(0) => ExitCode::SUCCESS,
        Ok(_) => ExitCode::FAILURE,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::from(2)
        }
    }
}

/// Prints the table, and gives the number of counts that have grown too much.
fn compare(commit: &str) -> Result<usize, Box<dyn Error>> {
    let shell = Shell::new()?;
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    shell.change_dir(&root);
    let hash = cmd!(shell, "git rev-parse --short --verify --end-of-options")
        .arg(format!("{commit}^{{commit}}"));
    let hash =
        hash.ignore_stderr().read().map_err(|_| format!("git knows no commit {commit:?}"))?;
    cmd!(shell, "valgrind --version").read().map_err(|_| "install valgrind")?;

    let scratch = tempfile::tempdir()?;
    let [archive, tree, file] = ["tree.tar", "tree", "boards"].map(|it| scratch.path().join(it));
    shell.create_dir(&tree)?;
    cmd!(shell, "git archive --output {archive} {hash}").quiet().run()?;
    cmd!(shell, "tar -xf {archive} -C {tree}").quiet().run()?;
    let old = Side::build(&tree, scratch.path().join("old"))?;
    let new = Side::build(&root, scratch.path().join("new"))?;

    println!("Instructions of `fast` for one board, from rows to answer.\n");
    println!("| corpus | back end | {hash} | now | change |\n|---|---|--:|--:|--:|");
    let mut compared = 0;
    let mut grown = 0;
    for corpus in Corpus::all() {
        let name = corpus.name();
        let boards = corpus.boards();
        shell.write_file(&file, boards.iter().map(corpus::line).collect::<String>())?;
        let each = |count: u64| count / boards.len() as u64;
        for backend in Backend::all() {
            let now = new.count(corpus.puzzle, backend, &file)?;
            let now = now.ok_or_else(|| format!("the driver cannot run {name} in {backend:?}"))?;
            let Some(before) = old.count(corpus.puzzle, backend, &file)? else {
                println!("| `{name}` | {backend:?} | none | {} | not compared |", each(now));
                continue;
            };
            let mut change = format!("{:+.1}%", 100.0 * (now as f64 / before as f64 - 1.0));
            compared += 1;
            if is_too_slow(before, now) {
                change = format!("**{change}: too slow**");
                grown += 1;
            }
            println!("| `{name}` | {backend:?} | {} | {} | {change} |", each(before), each(now));
        }
    }
    if compared == 0 {
        return Err(format!("the `fast` of {hash} has none of today's puzzles").into());
    }
    println!("\n{grown} of {compared} counts grew by more than {ALLOWED_PERCENT}%.");
    Ok(grown)
}

fn is_too_slow(before: u64, now: u64) -> bool {
    100 * now > (100 + ALLOWED_PERCENT) * before
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_count_may_grow_by_a_tenth_and_no_more() {
        for (now, too_slow) in [(10, false), (1100, false), (1101, true), (10_000, true)] {
            assert_eq!(is_too_slow(1000, now), too_slow, "{now}");
        }
    }
}
