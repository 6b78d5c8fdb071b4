//! C and C++. Whichever compiler is installed must accept what a judge's GCC on x86 accepts.

use std::path::{Path, PathBuf};

use super::{
    Launches,
    background::Background,
    build::{self, Build},
    cache::Key,
    headers, precompiled, shell_word,
};
use crate::{
    Error, Limits,
    limits::MIB,
    process::{Caps, Launch},
};

/// On ARM, `char` would be unsigned and `a * b + c` would be rounded once.
const LIKE_THE_JUDGE: &str = "-w -DONLINE_JUDGE -DBOJ -fsigned-char -ffp-contract=off";

/// Old C that GCC 14 and Clang 16 made into errors, such as a call with no declaration.
const C_FLAGS: &str = "-Wno-implicit-function-declaration -Wno-implicit-int -Wno-int-conversion \
    -Wno-incompatible-pointer-types -Wno-return-type -Wno-return-mismatch";

/// What GCC accepts and Clang does not, and what libstdc++ keeps and libc++ does not.
const CPP_FLAGS: &str = "-Wno-narrowing -Wno-register -Wno-reserved-user-defined-literal \
    -Wno-return-type -D_LIBCPP_ENABLE_CXX17_REMOVED_RANDOM_SHUFFLE \
    -D_LIBCPP_ENABLE_CXX17_REMOVED_BINDERS -D_LIBCPP_ENABLE_CXX17_REMOVED_UNARY_BINARY_FUNCTION";

/// Every C++ source gets this first. The older headers of libstdc++ brought `int64_t` along.
const PRELUDE: &str = "stdint.h";

/// Stands in for GCC's `<bits/stdc++.h>` where the library has none.
const ALL_HEADERS: &str = include_str!("../../embedded/stdc++.h");

/// Most of `testlib.h` is never called, and GCC drops that early if it may assume that there is no
/// other file. It then builds as quickly as with `-O0`. Clang ignores the flag.
const HELPER_FLAGS: &str = "-O1 -fwhole-program";

/// libstdc++'s own checks catch `front()` of an empty queue, and an index past a vector's length.
const SANITIZER_FLAGS: &str =
    "-O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS";

/// Solutions leak freely and mix up `delete` and `delete[]`, and no judge minds. A failed check of
/// the library's aborts, and only the stack says which line of the source it was.
const SANITIZER_OPTIONS: &str =
    "detect_leaks=0:alloc_dealloc_mismatch=0:allocator_may_return_null=1:handle_abort=1";

pub fn build_c(build: &mut Build) -> Result<Launches, Error> {
    let looks_like_cpp = build.code.has(r"\busing\s+namespace\b|\bstd::|#\s*include\s*<\w+>");
    match build_source(build, "submission.c", false) {
        Err(Error::Build(_)) if looks_like_cpp => {
            let (name, problem) = (build.original.display(), &build.judge.problem);
            let word = shell_word(&build.original);
            Err(Error::Build(format!(
                "{name}: this is C++, and a .c file is built as C. To build it as C++:\n    \
                 gridproof hunt {problem} {word} --compiler g++"
            )))
        }
        built => built,
    }
}

pub fn build_cpp(build: &mut Build) -> Result<Launches, Error> {
    build.write("include/bits/stdc++.h", ALL_HEADERS)?;
    build_source(build, "submission.cpp", true)
}

fn build_source(build: &mut Build, name: &str, is_cpp: bool) -> Result<Launches, Error> {
    let text = build.code.text.clone();
    let mut source = build.stage(name, &text)?;
    if let Some(caller) = build.caller {
        source = build.write(caller.file, caller.text)?;
    }
    let (plain, checked) = (build.folder.join("plain"), build.folder.join("checked"));
    let needs_testlib = headers::needs_testlib(&text);
    let folders = headers::folders(&build.original, &build.options.include, needs_testlib);
    let lacks_testlib = needs_testlib && !headers::has_testlib(&folders);
    let version = build.version("--version")?;
    let mut compiler = Compiler { build: build.clone(), source, is_cpp, folders, version };
    match compiler.compile_plain(&plain) {
        Err(Error::Build(message)) if lacks_testlib && message.contains("testlib.h") => {
            return Err(Error::Build(format!(
                "{message}\ntestlib.h is neither beside this file nor above it, and does not come \
                 with gridproof. Name the folder that has it with --include DIR"
            )));
        }
        built => built?,
    }

    let launch = |path, caps| Launch::new(path, caps).env("ASAN_OPTIONS", SANITIZER_OPTIONS);
    let mut launches = Launches::from(launch(plain, build::caps(build.limits)));
    let is_wanted = !build.options.no_sanitizers && !build.judge.role.is_helper();
    if is_wanted && !build.has_flag("-fsanitize") {
        launches.sanitized = Some(Background::new(move |stop| {
            compiler.build.stop = stop.clone();
            let build = &compiler.build;
            let describe =
                |key: &mut Key| compiler.describe(key, SANITIZER_FLAGS, &build.code.text);
            let make = || compiler.compile(SANITIZER_FLAGS, &[], &checked);
            build.cached(&checked, compiler.version.as_deref(), describe, make)?;
            Ok(launch(checked, sanitizer_caps(build.limits)))
        }));
    }
    Ok(launches)
}

fn sanitizer_caps(limits: Limits) -> Caps {
    // Frames are several times larger under a sanitizer, and deep recursion must still fit.
    let memory = limits.memory.saturating_add(1024 * MIB);
    Caps { memory, stack: Some(4 * build::STACK), ..build::caps(limits) }
}

struct Compiler {
    build: Build,
    source: PathBuf,
    is_cpp: bool,
    /// Where its own headers are.
    folders: Vec<PathBuf>,
    version: Option<String>,
}

impl Compiler {
    fn compile_plain(&self, output: &Path) -> Result<(), Error> {
        let build = &self.build;
        let flags = if build.judge.role.is_helper() { HELPER_FLAGS } else { "-O2" };
        let describe = |key: &mut Key| {
            key.add([u8::from(build.judge.newest_cpp)]);
            self.describe(key, flags, &build.code.text)
        };
        build.cached(output, self.version.as_deref(), describe, || {
            // A static program starts in half the time, but not every system can link one.
            if cfg!(target_os = "linux") && !build.has_flag("-fsanitize") {
                match self.compile(flags, &["-static", "-s"], output) {
                    Err(Error::Build(message)) if is_from_linker(&message) => {}
                    built => return built,
                }
            }
            self.compile(flags, &[], output)
        })
    }

    /// Adds to `key` all that a build of `text` depends on, or returns false.
    fn describe(&self, key: &mut Key, flags: &str, text: &str) -> bool {
        key.add(flags).add(LIKE_THE_JUDGE).add(self.language_flags()).add(PRELUDE).add(ALL_HEADERS);
        headers::describe(key, text, &self.folders)
    }

    /// Tries each standard in turn. If none builds, the error is that of the first.
    fn compile(&self, flags: &str, link_flags: &[&str], output: &Path) -> Result<(), Error> {
        let mut first_error = None;
        for standard in self.standards()? {
            let mut launch = self.command(standard, flags);
            if self.is_cpp {
                let prelude = self.precompiled(standard, flags)?;
                launch = launch.arg("-include").arg(prelude.unwrap_or_else(|| PRELUDE.into()));
            }
            let launch = launch.arg(&self.source).args(link_flags).args(&self.build.options.flags);
            match self.build.run(&launch.args(["-lm", "-o"]).arg(output)) {
                Err(Error::Build(message)) if !is_from_linker(&message) => {
                    first_error.get_or_insert(message);
                }
                built => return built.map(drop),
            }
        }
        Err(Error::Build(first_error.unwrap_or_default()))
    }

    /// Judges offer several standards, and each has taken away something that the last one had.
    fn standards(&self) -> Result<Vec<&'static str>, Error> {
        Ok(if !self.is_cpp {
            vec!["gnu11"]
        } else if self.build.has_flag("-std=") {
            vec!["gnu++17"]
        } else if self.build.judge.newest_cpp {
            self.newest_standard()?.into_iter().chain(["gnu++17", "gnu++14"]).collect()
        } else {
            ["gnu++17"].into_iter().chain(self.newest_standard()?).chain(["gnu++14"]).collect()
        })
    }

    /// C++23, or else C++20, under the name that this compiler knows it by.
    fn newest_standard(&self) -> Result<Option<&'static str>, Error> {
        for standard in ["gnu++23", "gnu++2b", "gnu++2a"] {
            let probe = self.build.compiler().arg(format!("-std={standard}"));
            match self.build.run(&probe.args(["-E", "-x", "c++", "/dev/null"])) {
                Err(Error::Build(_)) => {}
                known => return known.map(|_| Some(standard)),
            }
        }
        Ok(None)
    }

    /// The prelude and the source's first header as one precompiled header, if that can be had.
    fn precompiled(&self, standard: &str, flags: &str) -> Result<Option<PathBuf>, Error> {
        let build = &self.build;
        // Clang refuses a precompiled header once the folder that it was made in is gone.
        let gcc = self.version.as_ref().filter(|it| it.contains("Free Software Foundation"));
        let first = precompiled::first_include(&build.code);
        let (Some(version), Some(first), None) = (gcc, first, build.caller) else {
            return Ok(None);
        };
        let text = format!("#include <{PRELUDE}>\n#include {first}\n");
        let key = || {
            let mut key = build.key(version);
            key.add(standard).add(&text);
            self.describe(&mut key, flags, &text).then_some(key)
        };
        let compiler = self.command(standard, flags).args(&build.options.flags);
        precompiled::header(build, &text, compiler, key)
    }

    fn command(&self, standard: &str, flags: &str) -> Launch {
        let build = &self.build;
        let mut launch = build.compiler().arg(format!("-std={standard}"));
        for list in [LIKE_THE_JUDGE, self.language_flags(), flags] {
            launch = launch.args(list.split_whitespace());
        }
        // A cached build outlives this folder, so the folder's name must not be in its messages.
        launch = launch.arg(format!("-fmacro-prefix-map={}/=", build.folder.display()));
        for folder in &self.folders {
            launch = launch.arg("-iquote").arg(folder);
        }
        // These come after the system's folders, or a program called `queue` would be <queue>.
        for folder in self.folders.iter().chain([&build.folder.join("include")]) {
            launch = launch.arg("-idirafter").arg(folder);
        }
        if build.caller.is_some() {
            launch = launch.arg("-DGRIDPROOF_WRAP");
        }
        launch
    }

    fn language_flags(&self) -> &'static str {
        if self.is_cpp { CPP_FLAGS } else { C_FLAGS }
    }
}

/// GCC's words and Clang's.
fn is_from_linker(message: &str) -> bool {
    message.contains("collect2") || message.contains("linker command failed")
}
