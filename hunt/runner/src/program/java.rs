//! Java, whatever the package and the classes are called.

use std::{
    ffi::OsStr,
    fs,
    path::{Path, PathBuf},
};

use super::{
    Launches,
    build::{self, Build},
    cache::Key,
    code::{Code, regex},
};
use crate::{
    Error,
    limits::MIB,
    process::{LOCALE, Launch, find_executable},
};

const WORKER: &str = include_str!("../../embedded/GridproofWorker.java");

/// Inline string concatenation saves each run the start-up of `invokedynamic`.
const JAVAC_FLAGS: [&str; 5] =
    ["-encoding", "UTF-8", "-nowarn", "-proc:none", "-XDstringConcat=inline"];
/// Trades peak speed for a quick start.
const QUICK_START: &str = "-XX:TieredStopAtLevel=1";
const LEAN: [&str; 2] = ["-XX:+UseSerialGC", "-XX:-UsePerfData"];

/// What a program could use to reach past the worker's stand-ins for its streams and its exit.
const OUT_OF_REACH: &str = r"\b(File\w*|RandomAccessFile|Runtime|ProcessBuilder)\b";

pub fn build(build: &mut Build) -> Result<Launches, Error> {
    let outline = Outline::of(&build.code);
    let text = build.code.text.clone();
    let file = format!("{}.java", outline.public_class.as_deref().unwrap_or("Submission"));
    let mut sources = vec![build.stage(&file, &text)?];
    if let Some(caller) = build.caller {
        sources.push(build.write(caller.file, caller.text)?);
    }
    let can_be_warm = !build.code.has(OUT_OF_REACH);
    if can_be_warm {
        sources.push(build.write("GridproofWorker.java", WORKER)?);
    }
    let classes = build.folder.join("classes");
    let describe = |key: &mut Key| {
        key.add(WORKER).add(JAVAC_FLAGS.concat());
        true
    };
    let version = build.version("-version")?;
    build.cached(&classes, version.as_deref(), describe, || compile(build, &sources, &classes))?;

    let method = if build.caller.is_some() { "solution" } else { "main" };
    let class = outline.class_with(method).ok_or_else(|| {
        Error::Build(format!("{}: no class has a `{method}` method", build.original.display()))
    })?;
    let java = Launch::new(runtime(build)?, build::caps_around_heap(build.limits))
        .args(LEAN)
        .arg(format!("-Xmx{}m", (build.limits.memory / MIB).max(16)))
        .arg(format!("-Xss{}m", build::STACK / 2 / MIB))
        .args(["-Dfile.encoding=UTF-8", "-DONLINE_JUDGE=1", "-DBOJ=1", "-cp"])
        .arg(&classes);
    let caller = build.caller.map(|caller| caller.file.trim_end_matches(".java"));
    let start = |java: Launch| java.args(caller).arg(&class);
    let mut launches = Launches::from(start(java.clone()));
    launches.worker = can_be_warm.then(|| start(java.clone().arg("GridproofWorker").arg(&classes)));
    launches.quick = Some(start(java.arg(QUICK_START)));
    Ok(launches)
}

fn compile(build: &Build, sources: &[PathBuf], classes: &Path) -> Result<(), Error> {
    fs::create_dir(classes)?;
    // In an ASCII locale, Java cannot name the file of a class with a Korean name.
    let javac = build.compiler().env("LC_ALL", LOCALE);
    let javac = javac.args(LEAN.iter().chain([&QUICK_START]).map(|flag| format!("-J{flag}")));
    // With the class path in our folder, javac leaves the user's other sources alone.
    let javac = javac.args(JAVAC_FLAGS).arg("-cp").arg(classes).arg("-d").arg(classes);
    build.run(&javac.args(&build.options.flags).args(sources)).map(drop)
}

/// The `java` that belongs to the compiler, so that it can read what the compiler wrote.
fn runtime(build: &Build) -> Result<PathBuf, Error> {
    let beside = build.tool.canonicalize()?.with_file_name("java");
    find_executable(beside.as_os_str())
        .or_else(|| find_executable(OsStr::new("java")))
        .ok_or_else(|| Error::Build("cannot run Java: `java` was not found".into()))
}

/// The names in a source that matter for starting it.
#[derive(Default)]
struct Outline {
    /// With its last dot, or empty.
    package: String,
    public_class: Option<String>,
    /// Each `main` and `solution`, with the binary name of its class.
    methods: Vec<(String, String)>,
}

impl Outline {
    fn of(code: &Code) -> Self {
        let landmarks = regex(concat!(
            r"\bpackage\s+(?<package>[^;]+);",
            r"|(?<public>\bpublic\s+(?:(?:final|abstract|strictfp|sealed)\s+)*)?",
            r"\b(?:class|interface|enum|record)\s+(?<class>[^\s{}<(),;=.]+)[^{};]*\{",
            r"|\bvoid\s+(?<main>main)\s*\(|[\w>\]]\s+(?<solution>solution)\s*\(\s*[^\s)]|[{}]",
        ));
        let mut outline = Self::default();
        // One entry for each open brace: the name of the class that it opens, if any.
        let mut open: Vec<Option<&str>> = Vec::new();
        for found in landmarks.captures_iter(&code.bare) {
            let part = |name| found.name(name).map(|part| part.as_str());
            if let Some(package) = part("package") {
                outline.package = package.split_whitespace().chain(["."]).collect();
            } else if let Some(class) = part("class") {
                if open.is_empty() && part("public").is_some() {
                    outline.public_class.get_or_insert(class.into());
                }
                open.push(Some(class));
            } else if let Some(method) = part("main").or(part("solution")) {
                // Inside any other brace, this is a call and not a definition.
                let classes: Option<Vec<&str>> = open.iter().copied().collect();
                outline.methods.extend(classes.map(|classes| (method.into(), classes.join("$"))));
            } else if &found[0] == "{" {
                open.push(None);
            } else {
                open.pop();
            }
        }
        outline
    }

    /// Among several classes with `method`, the judge's own name comes first, then the public one.
    fn class_with(&self, method: &str) -> Option<String> {
        let classes =
            self.methods.iter().filter(|(name, _)| name == method).map(|(_, class)| class);
        let best = classes.min_by_key(|&class| {
            (class != "Main" && class != "Solution", Some(class) != self.public_class.as_ref())
        })?;
        Some(format!("{}{best}", self.package))
    }
}

#[cfg(test)]
mod tests {
    use super::{super::code::Syntax, *};

    #[test]
    fn the_class_to_start_is_found_wherever_it_stands() {
        for (text, method, class, public) in [
            ("class A { static void main(String[] a) {} }", "main", "A", None),
            (
                "package a.백준;\n// public class Old {}\nclass P { char c = '{'; }\n\
                 public final class 두_동전 { public static class Q {} void main(String... a) {} }",
                "main",
                "a.백준.두_동전",
                Some("두_동전"),
            ),
            (
                "public class T { void main() { f(T.class, 1); return solution(m); }\n\
                 static class S<E> extends B { int solution(int[][] m) {} } }",
                "solution",
                "T$S",
                Some("T"),
            ),
            ("class T { void main() {} } class Main { void main() {} }", "main", "Main", None),
        ] {
            let outline = Outline::of(&Code::new(text.into(), Syntax::C));
            assert_eq!(outline.class_with(method).as_deref(), Some(class), "{text}");
            assert_eq!(outline.public_class.as_deref(), public, "{text}");
        }
    }
}
