//! One side of the comparison: the driver built against one `fast`, and run under callgrind.

use gridproof_fast::Backend;
use gridproof_oracle_tests::Puzzle;
use std::error::Error;
use std::path::{Path, PathBuf};
use xshell::{Shell, cmd};

/// The driver's exit code for a puzzle or a back end that its `fast` does not have.
const LACKING: i32 = 3;

/// Both sides get this profile, whatever their own workspaces say.
const MANIFEST: &str = r#"
[package]
name = "driver"
edition = "2024"

[dependencies]
gridproof-fast.path = FAST

[profile.release]
lto = true
codegen-units = 1

[workspace]
"#;

pub struct Side {
    folder: PathBuf,
}

impl Side {
    /// Builds in `folder`, against the `fast` of the source `tree`.
    pub fn build(tree: &Path, folder: PathBuf) -> Result<Self, Box<dyn Error>> {
        let shell = Shell::new()?;
        let fast = tree.join("fast");
        let lib = shell.read_file(fast.join("src/lib.rs"))?;
        let mut flags = Vec::new();
        for name in Puzzle::all().map(Puzzle::name).chain(["Backend"]) {
            if !lib.contains(name) {
                flags.push(format!("--cfg=lacks=\"{name}\""));
            }
        }
        shell.change_dir(&folder);
        shell.write_file("Cargo.toml", MANIFEST.replace("FAST", &format!("{fast:?}")))?;
        shell.write_file("src/main.rs", include_str!("driver.rs"))?;
        shell.set_var("DEFAULT_BACKEND", Backend::default().name());
        cmd!(shell, "cargo rustc --quiet --release --target-dir target -- {flags...}")
            .quiet()
            .run()?;
        Ok(Self { folder })
    }

    /// The instructions from rows to answers, or `None` if this `fast` lacks the puzzle or back end.
    pub fn count(
        &self,
        puzzle: Puzzle,
        backend: Backend,
        boards: &Path,
    ) -> Result<Option<u64>, Box<dyn Error>> {
        let shell = Shell::new()?;
        let puzzle = puzzle.name();
        let backend = backend.name();
        shell.change_dir(&self.folder);
        let run = cmd!(
            shell,
            "valgrind --quiet --tool=callgrind --toggle-collect=driver::counted*
             --callgrind-out-file=counts target/release/driver {puzzle} {backend} {boards}"
        );
        let run = run.ignore_status().output()?;
        if run.status.code() == Some(LACKING) {
            return Ok(None);
        } else if !run.status.success() {
            let said = String::from_utf8_lossy(&run.stderr);
            return Err(format!("{puzzle} in {backend} ended with {}:\n{said}", run.status).into());
        }
        let counts = shell.read_file("counts")?;
        match counts.lines().find_map(|line| line.strip_prefix("totals: ")) {
            None | Some("0") => Err("callgrind counted nothing in `driver::counted`".into()),
            Some(total) => Ok(Some(total.parse()?)),
        }
    }
}
