//! The commands that the manual and `--help` show are run.
//!
//! A page's blocks share one folder. An `sh` block must succeed, where exit code 1 from `gridproof`
//! counts as success. In a `console` block each `$ ` line is run, and what the page shows below it
//! must be among what it prints. In a block marked `slow`, the arguments are only parsed.

use crate::{Shell, commands::COMMANDS, on_any_processor, root};
use std::{fs, path::PathBuf};

const TOLERANT: &str = "set -e; gridproof() { command gridproof \"$@\" || [ $? = 1 ]; }\n";

fn pages() -> Vec<PathBuf> {
    let files = [root().to_owned(), root().join("docs")]
        .into_iter()
        .flat_map(|folder| folder.read_dir().unwrap());
    files
        .map(|file| file.unwrap().path())
        .filter(|path| path.extension().is_some_and(|ending| ending == "md"))
        .collect()
}

fn shell_with_examples() -> Shell {
    let shell = Shell::new();
    assert!(
        shell.command("cp -R \"$ROOT/examples\" .").env("ROOT", root()).status().unwrap().success()
    );
    shell
}

/// A line without its spacing and its times.
fn gist(line: &str) -> Vec<&str> {
    line.split_whitespace()
        .filter(|word| !(word.contains('.') && word.parse::<f64>().is_ok()))
        .collect()
}

fn run_console(shell: &Shell, block: &str) {
    for step in format!("\n{block}").split("\n$ ").skip(1) {
        let (command, shown) = step.split_once('\n').unwrap_or((step, ""));
        let ran = shell.run(&format!("exec 2>&1; {command}"));
        assert!(ran.code <= 1 || shown.contains("error:"), "{command}\n{}", ran.stdout);
        let shown = on_any_processor(shown);
        let printed = on_any_processor(&ran.stdout);
        for line in shown.lines().filter(|line| !matches!(line.trim(), "" | "…")) {
            // When `hunt` meets its failure, and how long it takes, depends on the machine.
            let is_printed = match line.split_once(" case") {
                Some((start, _)) if command.contains("gridproof hunt") => printed.contains(start),
                _ => printed.lines().any(|printed| gist(printed) == gist(line)),
            };
            assert!(is_printed, "`{command}` does not print\n{line}\nbut\n{}", ran.stdout);
        }
    }
}

fn parse_only(shell: &Shell, block: &str) {
    for line in block.replace("\\\n", " ").lines().map(|line| line.trim_start_matches(['$', ' '])) {
        let Some(args) = ["gridproof ", "cargo run --release -- "]
            .iter()
            .find_map(|start| line.strip_prefix(start))
        else {
            continue;
        };
        let args = [" |", " >", " #", " -- ", " &"]
            .iter()
            .fold(args, |args, end| args.split(end).next().unwrap());
        shell.expect(0, &format!("gridproof {args} --help"));
    }
}

#[test]
fn the_manuals_commands_run() {
    let mut blocks = 0;
    for page in pages() {
        let shell = shell_with_examples();
        let text = fs::read_to_string(&page).unwrap();
        for fenced in text.split("\n```").skip(1).step_by(2) {
            match fenced.split_once('\n').unwrap() {
                ("sh", block) => drop(shell.expect(0, &format!("{TOLERANT}{block}"))),
                ("console", block) => run_console(&shell, block),
                ("sh slow" | "console slow", block) => parse_only(&shell, block),
                _ => continue,
            }
            blocks += 1;
        }
    }
    assert!(blocks >= 20, "only {blocks} blocks were found");
}

#[test]
fn each_commands_help_has_an_example_that_runs() {
    // The examples of `bisect` need a history. `bisect.rs` makes one, and runs them.
    for command in COMMANDS.into_iter().filter(|&command| command != "bisect") {
        let shell = shell_with_examples();
        let help = shell.expect(0, &format!("gridproof {command} --help"));
        let examples = help.lines().skip_while(|line| !line.starts_with("Example")).skip(1);
        let examples: Vec<_> = examples.take_while(|line| !line.is_empty()).collect();
        assert!(!examples.is_empty(), "{command} has no example");
        shell.expect(0, &format!("{TOLERANT}{}", examples.join("\n")));
    }
}

#[test]
fn the_manuals_links_lead_somewhere() {
    for page in pages() {
        for link in fs::read_to_string(&page).unwrap().split("](").skip(1) {
            let target = link.split([')', '#']).next().unwrap();
            let exists =
                target.starts_with("https://") || page.parent().unwrap().join(target).exists();
            assert!(exists, "{}: {target}", page.display());
        }
    }
}
