//! The arguments that say how to build and limit the program.

use crate::{shell::quoted_path, values};
use gridproof_hunt::BuildOptions;
use std::{ffi::OsString, time::Duration};

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// Processor time for one case [default: the judge's, for the language]
    #[arg(long, value_name = "TIME", value_parser = values::duration, help_heading = HEADING)]
    time_limit: Option<Duration>,
    /// Memory for one case, such as 256M or 1G [default: the judge's, for the language]
    #[arg(long, value_name = "SIZE", value_parser = memory, help_heading = HEADING)]
    memory_limit: Option<u64>,
    /// The compiler or interpreter, such as clang++ or pypy3
    #[arg(long, value_name = "PROGRAM", help_heading = HEADING)]
    compiler: Option<OsString>,
    /// A flag for the compiler or interpreter, such as -std=c++20; may be repeated
    #[arg(long, value_name = "FLAG", allow_hyphen_values = true, help_heading = HEADING)]
    flag: Vec<OsString>,
    /// Skip the sanitizer pass of C and C++
    #[arg(long, help_heading = HEADING)]
    no_sanitizers: bool,
    /// Start a new process for each case, which is far slower
    #[arg(long, help_heading = HEADING)]
    no_worker: bool,
}

const HEADING: &str = "Building and running";

impl Args {
    pub fn options(&self) -> BuildOptions {
        BuildOptions {
            time_limit: self.time_limit,
            memory_limit: self.memory_limit,
            compiler: self.compiler.clone(),
            flags: self.flag.clone(),
            no_sanitizers: self.no_sanitizers,
            no_worker: self.no_worker,
            ..BuildOptions::default()
        }
    }

    /// These arguments as words of a replay command, quoted for a shell.
    pub fn words(&self) -> Vec<String> {
        let mut words = Vec::new();
        words.extend(self.time_limit.map(|time| format!("--time-limit {}s", time.as_secs_f64())));
        words.extend(self.memory_limit.map(|bytes| format!("--memory-limit {}M", bytes >> 20)));
        words
            .extend(self.compiler.as_ref().map(|name| format!("--compiler {}", quoted_path(name))));
        words.extend(self.flag.iter().map(|flag| format!("--flag {}", quoted_path(flag))));
        if self.no_sanitizers {
            words.push("--no-sanitizers".into());
        }
        if self.no_worker {
            words.push("--no-worker".into());
        }
        words
    }
}

/// `256M`, `256MB`, `1GiB` or a bare `256`, in bytes. As on a judge, a megabyte is 2²⁰ bytes.
fn memory(text: &str) -> Result<u64, String> {
    const EXPECTED: &str = "expected a size from 1M to 1024G, such as 256M";
    let unit = text.trim_start_matches(|letter: char| letter.is_ascii_digit());
    let shift = match unit.trim().to_ascii_lowercase().as_str() {
        "" | "m" | "mb" | "mib" => 20,
        "g" | "gb" | "gib" => 30,
        _ => return Err(EXPECTED.into()),
    };
    let count: u64 = text[..text.len() - unit.len()].parse().map_err(|_| EXPECTED)?;
    match count.saturating_mul(1 << shift) {
        bytes if (1..=1 << 40).contains(&bytes) => Ok(bytes),
        _ => Err(EXPECTED.into()),
    }
}
