//! The table of languages.

use std::{
    ffi::OsStr,
    path::{Path, PathBuf},
};

use super::{Launches, build::Build, code::Syntax, java, native, node, python};
use crate::{Error, limits::Allowance, run::process::find_executable};

pub struct Language {
    pub name: &'static str,
    extensions: &'static [&'static str],
    /// Compilers or interpreters. The first that is installed is used.
    tools: &'static [&'static str],
    /// Commands that run this language, without a version at their end.
    runtimes: &'static [&'static str],
    pub allowance: Allowance,
    pub syntax: Syntax,
    /// A pattern for the definition of the function that the `carts` judge calls.
    pub defines_solution: &'static str,
    pub build: fn(&mut Build) -> Result<Launches, Error>,
}

/// `solution` with at least one parameter and a body.
const C_LIKE_SOLUTION: &str = r"\bsolution\s*\([^()]*[\w>*&\]][\s*&]+\w[^()]*\)[\w\s,.>-]*\{";

static LANGUAGES: [Language; 6] = [
    Language {
        name: "C",
        extensions: &["c"],
        tools: &["gcc", "clang", "cc"],
        runtimes: &[],
        allowance: Allowance::NONE,
        syntax: Syntax::C,
        defines_solution: C_LIKE_SOLUTION,
        build: native::build_c,
    },
    Language {
        name: "C++",
        extensions: &["cpp", "cc", "cxx", "c++"],
        tools: &["g++", "clang++", "c++"],
        runtimes: &[],
        allowance: Allowance::NONE,
        syntax: Syntax::C,
        defines_solution: C_LIKE_SOLUTION,
        build: native::build_cpp,
    },
    Language {
        name: "Rust",
        extensions: &["rs"],
        tools: &["rustc"],
        runtimes: &[],
        allowance: Allowance::NONE,
        syntax: Syntax::C,
        defines_solution: r"\bfn\s+solution\s*\(\s*\w",
        build: native::build_rust,
    },
    Language {
        name: "Java",
        extensions: &["java"],
        tools: &["javac"],
        runtimes: &["java"],
        allowance: Allowance::JAVA,
        syntax: Syntax::C,
        defines_solution: C_LIKE_SOLUTION,
        build: java::build,
    },
    Language {
        name: "Python",
        extensions: &["py"],
        tools: &["python3", "python"],
        runtimes: &["python", "pypy"],
        allowance: Allowance::SCRIPT,
        syntax: Syntax::Python,
        defines_solution: r"(?m)^(def\s+solution\s*\(\s*\w|solution\s*=)",
        build: python::build,
    },
    Language {
        name: "JavaScript",
        extensions: &["js", "cjs", "mjs"],
        tools: &["node", "nodejs"],
        runtimes: &["node", "nodejs"],
        allowance: Allowance::SCRIPT,
        syntax: Syntax::JavaScript,
        defines_solution: r"\bfunction\s+solution\s*\(\s*[^\s)]|\bsolution\s*=\s*(function|\(|\w+\s*=>)",
        build: node::build,
    },
];

impl Language {
    pub fn of_source(path: &Path) -> Result<&'static Self, Error> {
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        LANGUAGES.iter().find(|it| it.extensions.contains(&&*extension)).ok_or_else(|| {
            let known: Vec<_> = LANGUAGES.iter().map(|it| it.extensions[0]).collect();
            Error::Request(format!(
                "{}: cannot tell the language. Name the file .{}, or give a command after `--`",
                path.display(),
                known.join(", ."),
            ))
        })
    }

    /// The allowance for `python3.12 a.py` is Python's. An unknown command gets none.
    pub fn allowance_of_command(executable: &Path) -> Allowance {
        let name = executable.file_name().unwrap_or_default().to_string_lossy();
        let name = name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.');
        let language = LANGUAGES.iter().find(|it| it.runtimes.contains(&name));
        language.map_or(Allowance::NONE, |it| it.allowance)
    }

    pub fn find_tool(&self, chosen: Option<&OsStr>) -> Result<PathBuf, Error> {
        let usual = self.tools.iter().map(OsStr::new).collect();
        let tools: Vec<&OsStr> = chosen.map_or(usual, |tool| vec![tool]);
        tools.iter().find_map(|tool| find_executable(tool)).ok_or_else(|| {
            Error::Build(format!(
                "cannot build {}: `{}` was not found. Install it, or name another with --compiler",
                self.name,
                tools[0].display(),
            ))
        })
    }
}
