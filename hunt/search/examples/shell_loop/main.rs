//! Cases a second of a hunt, against the shell loop that people write for the same three files.
//!
//! Both get all cores, since one loop runs on each. Both start the interpreter itself, and not a
//! version manager's script. The hunt's time includes its builds. A ratio under 8 is an error.
//!
//!     cargo run --release -p gridproof-hunt --example shell_loop

use std::{
    error::Error,
    path::Path,
    process::{Command, Stdio},
    time::{Duration, Instant},
};

use gridproof_hunt::{Folder, FolderHunt, Overrides, Target};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/shell_loop");
const SECONDS: u64 = 10;
const LEAST_RATIO: f64 = 8.0;

/// Its arguments are the interpreter, the folder and the seconds. It prints the number of cases.
const LOOP: &str = r#"
    set -e
    for ((seed = 0; SECONDS < $3; seed++)); do
        "$1" "$2/generator.py" $seed >input
        "$1" "$2/correct.py" <input >answer
        "$1" "$2/solution.py" <input >output
        cmp answer output
    done
    echo $seed
"#;

fn main() -> Result<(), Box<dyn Error>> {
    let folder = Folder::open(Some(Path::new(FOLDER)), &Overrides::default())?;
    let mut hunt = FolderHunt::new(folder, Target::Source(Path::new(FOLDER).join("solution.py")));
    hunt.time = Some(Duration::from_secs(SECONDS));

    let asked =
        Command::new("python3").args(["-c", "import sys; print(sys.executable)"]).output()?;
    let python = String::from_utf8(asked.stdout)?;
    let (python, cores) = (python.trim_end(), hunt.jobs.get());
    let (looped, hunted) = (loop_speed(python, cores)?, hunt_speed(&hunt)?);
    let ratio = hunted / looped;
    println!("{python} on {cores} cores, in cases a second:");
    println!("{looped:.0} by shell loops, {hunted:.0} by hunt: {ratio:.1} times");
    if ratio < LEAST_RATIO {
        return Err(format!("the ratio is under {LEAST_RATIO}").into());
    }
    Ok(())
}

fn hunt_speed(hunt: &FolderHunt) -> Result<f64, Box<dyn Error>> {
    let started = Instant::now();
    let report = hunt.run(|| false, |_| {})?;
    if report.has_failures() {
        return Err("the hunt found a difference".into());
    }
    Ok(report.puzzles[0].cases as f64 / started.elapsed().as_secs_f64())
}

fn loop_speed(python: &str, cores: usize) -> Result<f64, Box<dyn Error>> {
    let started = Instant::now();
    let mut loops = Vec::new();
    for _ in 0..cores {
        let scratch = tempfile::tempdir()?;
        let mut bash = Command::new("bash");
        bash.args(["-c", LOOP, "loop", python, FOLDER, &SECONDS.to_string()]);
        loops.push((bash.current_dir(&scratch).stdout(Stdio::piped()).spawn()?, scratch));
    }
    let mut cases = 0.0;
    for (bash, _scratch) in loops {
        let printed = String::from_utf8(bash.wait_with_output()?.stdout)?;
        cases += printed.trim().parse::<f64>().map_err(|_| format!("a loop failed: {printed}"))?;
    }
    Ok(cases / started.elapsed().as_secs_f64())
}
