//! The commands that the manual and `--help` show are run.
//!
//! A page's blocks share one folder. The words of a block's opening fence say how it is tested:
//!
//! - `console`: each `$ ` line is run, and what the page shows below it must be among what it prints.
//! - `sh`: the block must succeed, where exit code 1 from `gridproof` counts as success.
//! - `sh slow`: every command must succeed. Only the ignored test runs it, and a push parses its
//!   arguments.
//! - `sh in-ci`: the workflow must have each command, word for word.
//!
//! Any further word, as in `sh slow checkout`, names a script in `manual/`. The block's shell runs
//! those first, in order, to provide the files that the page takes for granted.

use crate::{Shell, commands::COMMANDS, on_any_processor, root};
use std::{
    collections::HashSet,
    env, fs,
    path::{Path, PathBuf},
};

/// Shell code after which any failure ends the script, except exit code 1 from `gridproof`.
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

/// A fenced block of a page.
struct Block {
    /// The words of its opening fence.
    marks: Vec<String>,
    text: String,
}

impl Block {
    fn all_of(page: &Path) -> Vec<Self> {
        let block = |fenced: &str| {
            let (fence, text) = fenced.split_once('\n').unwrap();
            Self { marks: fence.split(' ').map(String::from).collect(), text: text.into() }
        };
        fs::read_to_string(page).unwrap().split("\n```").skip(1).step_by(2).map(block).collect()
    }

    fn has(&self, mark: &str) -> bool {
        self.marks.iter().any(|it| it == mark)
    }

    /// The lines without their comments.
    fn commands(&self) -> Vec<&str> {
        self.text.lines().map(|line| line.split(" #").next().unwrap().trim()).collect()
    }

    /// The scripts that the fence names, and then the block's own text.
    fn script(&self) -> String {
        let mut script = String::new();
        for name in self.marks[1..].iter().filter(|&mark| mark != "slow") {
            let path = root().join(format!("tests/suite/manual/{name}.sh"));
            script += &fs::read_to_string(path).unwrap_or_else(|error| panic!("{name}: {error}"));
        }
        script + &self.text
    }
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

/// Asserts that `gridproof` accepts the flags that the block gives it.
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
    let workflow = fs::read_to_string(root().join("ci.yml")).unwrap();
    let mut blocks = 0;
    for page in pages() {
        let shell = shell_with_examples();
        for block in Block::all_of(&page) {
            if block.has("in-ci") {
                for command in block.commands() {
                    assert!(workflow.contains(command), "ci.yml does not run `{command}`");
                }
            } else if block.has("slow") {
                let syntax_check = shell.command(&format!("set -n\n{}", block.script())).status();
                assert!(syntax_check.unwrap().success(), "{}", block.text);
                parse_only(&shell, &block.text);
            } else if block.has("sh") {
                shell.expect(0, &format!("{TOLERANT}{}", block.script()));
            } else if block.has("console") {
                run_console(&shell, &block.text);
            } else {
                continue;
            }
            blocks += 1;
        }
    }
    assert!(blocks >= 20, "only {blocks} blocks were found");
}

/// With `ONLY_BLOCKS_WITH=TEXT` in the environment, this runs only the blocks that contain the
/// text.
#[test]
#[ignore = "takes hours, and needs the tools that the workflow's job `manual` installs"]
fn the_manuals_slow_commands_run() {
    let wanted = env::var("ONLY_BLOCKS_WITH").unwrap_or_default();
    let mut tried = HashSet::new();
    let mut failed = Vec::new();
    for page in pages() {
        let shell = shell_with_examples();
        for block in Block::all_of(&page) {
            let is_wanted = block.has("slow") && block.text.contains(&wanted);
            // A translation repeats the commands of its original.
            if !is_wanted || !tried.insert(block.commands().join("\n")) {
                continue;
            }
            println!("== {}\n{}", page.display(), block.text);
            let mut command = shell.command(&format!("set -e\n{}", block.script()));
            if !command.env("ROOT", root()).status().unwrap().success() {
                failed.push(block.text);
            }
        }
    }
    assert!(!tried.is_empty(), "no block was found");
    assert!(failed.is_empty(), "these blocks failed:\n\n{}", failed.join("\n\n"));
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
