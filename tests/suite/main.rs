//! The snapshots, and the commands run as a user runs them.

mod bisect;
mod boards;
mod commands;
mod github;
mod init;
mod manual;
#[path = "../common/ran.rs"]
mod ran;
mod reports;
mod saving;
mod strict;
mod workspace;

use ran::Ran;
use std::{
    env, fs,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};
use tempfile::TempDir;

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// Compares `text` with `snapshots/FOLDER/NAME.snap`.
#[track_caller]
fn snapshot(folder: &str, name: &str, text: &str) {
    let mut settings = insta::Settings::clone_current();
    settings.set_snapshot_path(root().join("snapshots").join(folder));
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    settings.add_filter(r" +\d+\.\d s\n", "   [time]\n");
    settings.add_filter(r#"(?s)"timing": \{.*?\}"#, r#""timing": {}"#);
    settings.add_filter(r#""version": "[^"]*""#, r#""version": "[version]""#);
    settings.add_filter(r#" *"commit": "[^"]*",\n"#, "");
    settings.add_filter(r"\d+\.\d s \|\n", "[time] |\n");
    settings.bind(|| insta::assert_snapshot!(name, on_any_processor(text)));
}

/// The text without what depends on the back ends that this processor has: the default one's name,
/// and the rows of the others. `reports::every_back_end_runs_and_is_named` looks at those.
fn on_any_processor(text: &str) -> String {
    let is_other_back_end =
        |line: &&str| line.trim_start_matches([' ', '|']).starts_with("fast-portable ");
    let rows = text.split_inclusive('\n').filter(|line| !is_other_back_end(line));
    let names = [("fast (avx2)    ", "fast (default) "), ("fast (portable)", "fast (default) ")];
    let mut text: String = rows.collect();
    for (own, general) in names {
        text = text.replace(own, general);
    }
    text = text.replace("fast-avx2, ", "");
    text.replace(r"fast \(avx2\)", "fast").replace(r"fast \(portable\)", "fast")
}

/// A shell in an empty folder, with `gridproof` on its path.
struct Shell(TempDir);

impl Shell {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn command(&self, script: &str) -> Command {
        let own = Path::new(env!("CARGO_BIN_EXE_gridproof")).parent().unwrap().to_owned();
        let path = env::join_paths(
            [own].into_iter().chain(env::split_paths(&env::var_os("PATH").unwrap())),
        );
        let mut command = Command::new("bash");
        command.args(["-c", script]).current_dir(&self.0).stdin(Stdio::null());
        command.env("PATH", path.unwrap()).env("XDG_CACHE_HOME", self.path(".cache"));
        command
            .env("COLUMNS", "100")
            .env_remove("GITHUB_ACTIONS")
            .env_remove("GITHUB_STEP_SUMMARY")
            .env_remove("CLICOLOR_FORCE");
        command
    }

    fn run(&self, script: &str) -> Ran {
        self.command(script).output().unwrap().into()
    }

    /// The standard output of a script that must exit with `code`.
    #[track_caller]
    fn expect(&self, code: i32, script: &str) -> String {
        let ran = self.run(script);
        assert_eq!(ran.code, code, "{script}\n{}{}", ran.stdout, ran.stderr);
        ran.stdout
    }

    /// Each command with all that it printed and its exit code, for a snapshot.
    fn transcript(&self, scripts: &[&str]) -> String {
        let entries = scripts.iter().map(|script| {
            let Ran { code, stdout, stderr } = self.run(script);
            let stderr: String = stderr
                .lines()
                .map(|line| format!("! {line}").trim_end().to_owned() + "\n")
                .collect();
            format!("$ {script}\n{stdout}{stderr}[exit {code}]\n")
        });
        entries.collect::<Vec<_>>().join("\n")
    }
}
