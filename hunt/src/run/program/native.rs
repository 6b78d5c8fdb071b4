//! C, C++ and Rust.

use std::{path::Path, thread};

use super::{
    Launches,
    build::{self, Build},
};
use crate::{
    Error, Limits,
    limits::MIB,
    run::process::{Caps, Launch},
};

/// What differs between C and C++.
struct Dialect {
    extension: &'static str,
    standard: &'static str,
    wrapper: &'static str,
}

const SANITIZER_FLAGS: [&str; 5] = [
    "-O1",
    "-g",
    "-fsanitize=address,undefined",
    "-fno-sanitize-recover=all",
    // Catches `front()` of an empty queue, and an index past a vector's length.
    "-D_GLIBCXX_ASSERTIONS",
];

/// Solutions leak freely and mix up `delete` and `delete[]`, and no judge minds. A failed check of
/// the library's aborts, and only the stack says which line of the source it was.
const SANITIZER_OPTIONS: &str =
    "detect_leaks=0:alloc_dealloc_mismatch=0:allocator_may_return_null=1:handle_abort=1";

pub fn build_c(build: &mut Build) -> Result<Launches, Error> {
    let wrapper = include_str!("../../../embedded/carts.c");
    build_dialect(build, &Dialect { extension: "c", standard: "-std=gnu11", wrapper })
}

pub fn build_cpp(build: &mut Build) -> Result<Launches, Error> {
    let wrapper = include_str!("../../../embedded/carts.cpp");
    build_dialect(build, &Dialect { extension: "cpp", standard: "-std=gnu++17", wrapper })
}

fn build_dialect(build: &mut Build, dialect: &Dialect) -> Result<Launches, Error> {
    let text = build.code.text.clone();
    let mut source = build.stage(&format!("submission.{}", dialect.extension), &text)?;
    if build.wrapped {
        source = build.write(&format!("carts.{}", dialect.extension), dialect.wrapper)?;
    }
    let headers = build.original.parent().filter(|folder| folder != &Path::new(""));
    let compile = |flags: &[&str], output: &Path| {
        let launch = build.compiler().args([dialect.standard, "-w", "-DONLINE_JUDGE", "-DBOJ"]);
        let launch = launch.args(build.wrapped.then_some("-DGRIDPROOF_WRAP")).args(flags);
        let launch = launch.arg("-iquote").arg(headers.unwrap_or(Path::new("."))).arg(&source);
        build.run(&launch.args(&build.options.flags).args(["-lm", "-o"]).arg(output))
    };

    let (plain, checked) = (build.folder.join("plain"), build.folder.join("checked"));
    let own_sanitizers =
        build.options.flags.iter().any(|flag| flag.to_string_lossy().starts_with("-fsanitize"));
    let (built, built_checked) = thread::scope(|scope| {
        let wanted = !build.options.no_sanitizers && !own_sanitizers;
        let beside = wanted.then(|| scope.spawn(|| compile(&SANITIZER_FLAGS, &checked)));
        // A static program starts in half the time, but not every system can link one.
        let link_static = cfg!(target_os = "linux") && !own_sanitizers;
        let built = match link_static.then(|| compile(&["-O2", "-static"], &plain)) {
            Some(Err(Error::Build(message))) if message.contains("cannot find -l") => None,
            built => built,
        };
        let built = built.unwrap_or_else(|| compile(&["-O2"], &plain));
        (built, beside.map(|thread| thread.join().expect("a build does not panic")))
    });
    built?;

    // A sanitizer reserves terabytes, so it cannot live under a cap on data.
    let caps = if own_sanitizers { build::caps } else { build::caps_with_data };
    let fresh = Launch::new(plain, caps(build.limits)).env("ASAN_OPTIONS", SANITIZER_OPTIONS);
    let mut launches = Launches::from(fresh);
    match built_checked {
        Some(Ok(_)) => {
            let launch = Launch::new(checked, sanitizer_caps(build.limits));
            launches.sanitized = Some(launch.env("ASAN_OPTIONS", SANITIZER_OPTIONS));
        }
        Some(Err(Error::Build(_))) => {
            build
                .notes
                .push("no sanitizer pass: this compiler cannot build with sanitizers".into());
        }
        Some(Err(error)) => return Err(error),
        None => {}
    }
    Ok(launches)
}

fn sanitizer_caps(limits: Limits) -> Caps {
    // Frames are several times larger under a sanitizer, and deep recursion must still fit.
    let memory = limits.memory.saturating_add(1024 * MIB);
    Caps { memory, stack: Some(4 * build::STACK), ..build::caps(limits) }
}

pub fn build_rust(build: &mut Build) -> Result<Launches, Error> {
    let mut text = build.code.text.clone();
    if build.wrapped {
        let mut wrapper = include_str!("../../../embedded/carts.rs").to_owned();
        if build.code.has(r"\bfn\s+solution\s*\([^:]*:\s*&") {
            wrapper = wrapper.replace("solution(maze)", "solution(&mut { maze })");
        }
        text = build.code.with_prefix(r"\bmain\s*\(", "own_") + "\n" + &wrapper;
    }
    let source = build.stage("submission.rs", &text)?;
    let executable = build.folder.join("plain");
    // rustc refuses a flag that is given twice.
    let flags = &build.options.flags;
    let own_edition = flags.iter().any(|flag| flag.to_string_lossy().starts_with("--edition"));
    let launch = build.compiler().args(["-Copt-level=2", "-Awarnings"]);
    let launch = launch.args((!own_edition).then_some("--edition=2021")).args(flags);
    build.run(&launch.arg(source).arg("-o").arg(&executable))?;
    let launch = Launch::new(executable, build::caps_with_data(build.limits));
    Ok(launch.env("RUST_BACKTRACE", "0").into())
}
