//! Java, whatever the package and the classes are called.

use std::{env, ffi::OsStr, fs, io, path::Path};

use super::{Build, Launches, Quick, cache::Key};
use crate::{
    Error,
    code::{Code, regex},
    limits::MIB,
    process::{Caps, LOCALE, Launch, find_executable},
};

const WORKER: &str = include_str!("../../embedded/GridproofWorker.java");

/// Inline string concatenation saves each run the start-up of `invokedynamic`.
const JAVAC_FLAGS: [&str; 5] =
    ["-encoding", "UTF-8", "-nowarn", "-proc:none", "-XDstringConcat=inline"];
/// This JVM flag trades peak speed for a quick start.
const QUICK_START: &str = "-XX:TieredStopAtLevel=1";
const LEAN: [&str; 2] = ["-XX:+UseSerialGC", "-XX:-UsePerfData"];

/// The classes with which a program could bypass the worker's replacements for the standard streams
/// and for `exit`. A source that names one gets no worker.
const RULES_OUT_WORKER: &str = r"\b(File\w*|RandomAccessFile|Runtime|ProcessBuilder|IO)\b";

/// The name of a source with no public class. Since Java 25 it is also the class of a `main` that
/// stands outside any.
const UNNAMED: &str = "Submission";

/// The stack of each thread, in MiB, as Kattis gives it.
const STACK: u64 = 64;

pub fn build(build: &mut Build) -> Result<Launches, Error> {
    let outline = Outline::of(&build.code);
    let text = build.code.text.clone();
    let file = outline.public_class.as_deref().unwrap_or(UNNAMED);
    let mut sources = vec![build.stage(&format!("{file}.java"), &text)?];
    let can_use_worker = !build.code.has(RULES_OUT_WORKER);
    if can_use_worker {
        sources.push(build.write("GridproofWorker.java", WORKER)?);
    }
    let classes = build.folder.join("classes");
    let extend_key = |key: &mut Key| {
        key.add(WORKER).add(JAVAC_FLAGS.concat());
        true
    };
    build.ask_version("-version")?;
    let javac = javac(build, &build.tool, &classes).args(&build.options.flags).args(sources);
    build.cached(&classes, extend_key, || compile(build, &javac, &classes))?;

    let class = outline.main_class().ok_or_else(|| {
        Error::Build(format!("{}: no class has a `main` method", build.original.display()))
    })?;
    let java = runtime(build, &build.tool)?.arg("-cp").arg(&classes);
    let worker = can_use_worker.then(|| java.clone().arg("GridproofWorker").arg(&class));
    Ok(launches(java, &[class.as_ref()], worker))
}

/// The launches of a jar that another language was compiled to. Its worker needs `javac`.
pub fn launches_of_jar(build: &Build, jar: &Path) -> Result<Launches, Error> {
    let java = runtime(build, &build.tool)?;
    let compiler = find_executable(java.executable().with_file_name("javac").as_os_str());
    let mut worker = None;
    if let Some(compiler) = compiler.filter(|_| !build.code.has(RULES_OUT_WORKER)) {
        let classes = build.folder.join("classes");
        let javac =
            javac(build, &compiler, &classes).arg(build.write("GridproofWorker.java", WORKER)?);
        let key = || {
            let mut key = super::key_of_tool(&compiler);
            key.add(WORKER);
            Some(key)
        };
        build.cached_under(&classes, key, || compile(build, &javac, &classes))?;
        let class_path = env::join_paths([&*classes, jar]).map_err(io::Error::other)?;
        worker = Some(java.clone().arg("-cp").arg(class_path).arg("GridproofWorker").arg(jar));
    }
    Ok(launches(java, &["-jar".as_ref(), jar.as_os_str()], worker))
}

fn launches(java: Launch, start: &[&OsStr], worker: Option<Launch>) -> Launches {
    let quick_start = Quick::Process(java.clone().arg(QUICK_START).args(start));
    let quick = worker.map(Quick::Worker).into_iter().chain([quick_start]).collect();
    Launches { quick, ..java.args(start).into() }
}

/// The start of a command line that compiles into `classes`.
fn javac(build: &Build, compiler: &Path, classes: &Path) -> Launch {
    // In an ASCII locale, Java cannot name the file of a class with a Korean name.
    let javac =
        Launch::in_place(compiler, Caps::TOOL).env("TMPDIR", &build.folder).env("LC_ALL", LOCALE);
    let javac = javac.args(LEAN.iter().chain([&QUICK_START]).map(|flag| format!("-J{flag}")));
    // With the class path in our folder, javac leaves the user's other sources alone.
    javac.args(JAVAC_FLAGS).arg("-cp").arg(classes).arg("-d").arg(classes)
}

fn compile(build: &Build, javac: &Launch, classes: &Path) -> Result<(), Error> {
    fs::create_dir(classes)?;
    build.run(javac).map(drop)
}

/// The `java` that belongs to `compiler`, so that it can read what that wrote.
fn runtime(build: &Build, compiler: &Path) -> Result<Launch, Error> {
    let beside = compiler.canonicalize()?.with_file_name("java");
    let java = find_executable(beside.as_os_str()).or_else(|| find_executable("java".as_ref()));
    Ok(Launch::new(java.ok_or_else(|| build.missing("java"))?, build.caps_around_heap())
        .args(LEAN)
        .arg(format!("-Xmx{}m", (build.limits.memory / MIB).max(16)))
        .arg(format!("-Xss{STACK}m"))
        .args(["-Dfile.encoding=UTF-8", "-DONLINE_JUDGE=1", "-DBOJ=1"]))
}

/// The names in a source that matter for starting it.
#[derive(Default)]
struct Outline {
    /// The package's name with a dot after it, or nothing for the default package.
    package: String,
    public_class: Option<String>,
    /// The binary name of each class with a `main`.
    mains: Vec<String>,
}

impl Outline {
    fn of(code: &Code) -> Self {
        let landmarks = regex(concat!(
            r"\bpackage\s+(?<package>[^;]+);",
            r"|(?<public>\bpublic\s+(?:(?:final|abstract|strictfp|sealed)\s+)*)?",
            r"\b(?:class|interface|enum|record)\s+(?<class>[^\s{}<(),;=.]+)[^{};]*\{",
            r"|\bvoid\s+(?<main>main)\s*\(|[{}]",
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
            } else if part("main").is_some() {
                // Inside any other brace, this is a call and not a definition.
                let classes: Option<Vec<&str>> = open.iter().copied().collect();
                outline.mains.extend(classes.map(|classes| classes.join("$")));
            } else if &found[0] == "{" {
                open.push(None);
            } else {
                open.pop();
            }
        }
        // A `main` outside any class makes the compiler wrap the whole source in one class.
        if outline.mains.iter().any(String::is_empty) {
            outline.mains = vec![UNNAMED.into()];
            outline.public_class = None;
        }
        outline
    }

    /// Among several classes with a `main`, the judge's own name comes first, then the public one.
    fn main_class(&self) -> Option<String> {
        let best = self.mains.iter().min_by_key(|&class| {
            (class != "Main" && class != "Solution", Some(class) != self.public_class.as_ref())
        })?;
        Some(format!("{}{best}", self.package))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::code::Syntax;

    #[test]
    fn the_class_to_start_is_found_wherever_it_stands() {
        for (text, class, public) in [
            ("class A { static void main(String[] a) {} }", "A", None),
            (
                "package a.백준;\n// public class Old {}\nclass P { char c = '{'; }\n\
                 public final class 두_동전 { public static class Q {} void main(String... a) {} }",
                "a.백준.두_동전",
                Some("두_동전"),
            ),
            (
                "public class T { void f() { g(T.class, 1); }\n\
                 static class S<E> extends B { void main() {} } }",
                "T$S",
                Some("T"),
            ),
            ("public record P(int x) {}\nvoid main() { IO.println(1); }", "Submission", None),
            ("class T { void main() {} } class Main { void main() {} }", "Main", None),
        ] {
            let outline = Outline::of(&Code::new(text.into(), Syntax::C));
            assert_eq!(outline.main_class().as_deref(), Some(class), "{text}");
            assert_eq!(outline.public_class.as_deref(), public, "{text}");
        }
    }
}
