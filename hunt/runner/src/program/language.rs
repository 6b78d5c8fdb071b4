//! The table of languages.

use std::{
    ffi::OsStr,
    path::{Path, PathBuf},
};

use super::{
    Caller, Judge, Launches, Role, Wrapper,
    build::Build,
    c_family,
    code::{Code, Syntax},
    java, node, python, rust,
};
use crate::{Error, limits::Allowance, process::find_executable};

pub struct Language {
    pub name: &'static str,
    extensions: &'static [&'static str],
    /// Compilers or interpreters. The first that is installed is used.
    tools: &'static [&'static str],
    /// Commands that run this language, without a version at their end.
    runtimes: &'static [&'static str],
    pub allowance: Allowance,
    pub syntax: Syntax,
    /// A pattern for the definition of the function that some judges call.
    defines_solution: &'static str,
    /// A pattern for what no program that reads standard input can do without.
    is_whole_program: &'static str,
    caller: fn(&Wrapper) -> &Caller,
    pub build: fn(&mut Build) -> Result<Launches, Error>,
}

/// `solution` with at least one parameter and a body.
const C_LIKE_SOLUTION: &str = r"\bsolution\s*\([^()]*[\w>*&\]][\s*&]+\w[^()]*\)[\w\s,.>-]*\{";

const MAIN: &str = r"\bmain\b";

/// Languages that we do not build: the ending, the name, a command that builds `SOURCE`, and one
/// that runs it.
const OTHER_LANGUAGES: [[&str; 4]; 5] = [
    ["kt", "Kotlin", "kotlinc SOURCE -include-runtime -d main.jar", "java -jar main.jar"],
    ["cs", "C#", "mcs SOURCE -out:main.exe", "mono main.exe"],
    ["go", "Go", "go build -o main SOURCE", "./main"],
    ["swift", "Swift", "swiftc -O SOURCE -o main", "./main"],
    ["rb", "Ruby", "ruby -c SOURCE", "ruby SOURCE"],
];

static LANGUAGES: [Language; 6] = [
    Language {
        name: "C",
        extensions: &["c"],
        tools: &["gcc", "clang", "cc"],
        runtimes: &[],
        allowance: Allowance::NONE,
        syntax: Syntax::C,
        defines_solution: C_LIKE_SOLUTION,
        is_whole_program: MAIN,
        caller: |wrapper| &wrapper.c,
        build: c_family::build_c,
    },
    Language {
        name: "C++",
        extensions: &["cpp", "cc", "cxx", "c++"],
        tools: &["g++", "clang++", "c++"],
        runtimes: &[],
        allowance: Allowance::NONE,
        syntax: Syntax::C,
        defines_solution: C_LIKE_SOLUTION,
        is_whole_program: MAIN,
        caller: |wrapper| &wrapper.cpp,
        build: c_family::build_cpp,
    },
    Language {
        name: "Rust",
        extensions: &["rs"],
        tools: &["rustc"],
        runtimes: &[],
        allowance: Allowance::NONE,
        syntax: Syntax::C,
        defines_solution: r"\bfn\s+solution\s*\(\s*\w",
        is_whole_program: MAIN,
        caller: |wrapper| &wrapper.rust,
        build: rust::build,
    },
    Language {
        name: "Java",
        extensions: &["java"],
        tools: &["javac"],
        runtimes: &["java"],
        allowance: Allowance::JAVA,
        syntax: Syntax::C,
        defines_solution: C_LIKE_SOLUTION,
        is_whole_program: MAIN,
        caller: |wrapper| &wrapper.java,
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
        is_whole_program: r"input|stdin|\b(open|read)\b",
        caller: |wrapper| &wrapper.python,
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
        is_whole_program: r"stdin|\b(require|import)\b",
        caller: |wrapper| &wrapper.javascript,
        build: node::build,
    },
];

impl Language {
    /// The language goes by the file's ending, but a C++ compiler builds a `.c` file as C++.
    pub fn of_source(
        path: &Path,
        judge: &Judge,
        compiler: Option<&OsStr>,
    ) -> Result<&'static Self, Error> {
        let mut ending = ending_of(path);
        let compiler = compiler.and_then(|compiler| Path::new(compiler).file_name());
        if ending == "c" && compiler.is_some_and(|name| name.to_string_lossy().contains("++")) {
            ending = "cpp".into();
        }
        let language = LANGUAGES.iter().find(|it| it.extensions.contains(&&*ending));
        // For the program under test there is another way to ask, and for a problem's part none.
        let error = if judge.role == Role::Solution { Error::Request } else { Error::Build };
        language.ok_or_else(|| error(not_built_here(path, &ending, judge)))
    }

    /// The code that is to call `solution`, if the judge has such code and the source defines it.
    pub fn caller(
        &self,
        path: &Path,
        code: &Code,
        judge: &Judge,
    ) -> Result<Option<&'static Caller>, Error> {
        let Some(caller) = judge.wrapper.map(self.caller) else { return Ok(None) };
        if code.has(self.defines_solution) {
            return Ok(Some(caller));
        }
        let has_functions = code.has(r"\bdef\b|\{|=>");
        if has_functions && !code.has(self.is_whole_program) {
            return Err(Error::Build(format!(
                "{}: it has no `solution` for the judge to call, and no `main` program that reads \
                 standard input. Define this at the top level, and run the same command again:\n    {}",
                path.display(),
                caller.signature,
            )));
        }
        Ok(None)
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

/// Whether the file's ending is that of a language that we build.
pub fn is_built_here(path: &Path) -> bool {
    LANGUAGES.iter().any(|it| it.extensions.contains(&&*ending_of(path)))
}

/// The name of the language that the file's ending stands for, such as `C++`.
pub fn language_of(path: &Path) -> Option<&'static str> {
    LANGUAGES.iter().find(|it| it.extensions.contains(&&*ending_of(path))).map(|it| it.name)
}

fn ending_of(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Why `path` is not built, and what to do about it.
fn not_built_here(path: &Path, ending: &str, judge: &Judge) -> String {
    let (name, problem) = (path.display(), &judge.problem);
    let known: Vec<_> = LANGUAGES.iter().map(|it| it.extensions[0]).collect();
    let known = format!("gridproof builds .{} files", known.join(", ."));
    let other = OTHER_LANGUAGES.iter().find(|[known, ..]| *known == ending);
    match (other, judge.role) {
        (Some([_, language, build, run]), Role::Solution) => {
            let [build, run] = [build, run].map(|line| line.replace("SOURCE", &shell_word(path)));
            format!(
                "{name}: {known}, and no {language}. Build it, and give its command after `--`:\n    \
                 {build} && gridproof hunt {problem} -- {run}"
            )
        }
        (None, Role::Solution) => format!(
            "{name}: cannot tell the language; {known}. Give any other program's command after \
             `--`:\n    gridproof hunt {problem} -- {}",
            shell_word(&Path::new(".").join(path).components().collect::<PathBuf>()),
        ),
        _ => format!("{name}: {known} alone"),
    }
}

/// `path` as it may stand in a command that a message suggests.
pub fn shell_word(path: &Path) -> String {
    let path = path.to_string_lossy();
    shlex::try_quote(&path).map_or_else(|_| path.to_string(), String::from)
}
