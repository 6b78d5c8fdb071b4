//! JavaScript, under Node.

use std::{fs, path::Path};

use super::{Build, Launches, Quick};
use crate::{
    Error, Role,
    code::{Code, Syntax},
    limits::MIB,
    process::{Caps, Launch, find_executable, stack_allowed},
};

const WORKER: &str = include_str!("../../embedded/worker.cjs");

/// Code that could change the objects that all runs in one worker share. Such a source gets no
/// worker.
const RULES_OUT_WORKER: &str = concat!(
    r"\b(globalThis|global|__proto__|eval|import|Reflect)\b",
    r"|\b(Array|BigInt|Boolean|Buffer|Function|JSON|Map|Math|Number|Object|Set|String|\w+\d+Array|console)",
    r"\s*(\.\s*prototype\s*(,|\[)|(\.\s*prototype\s*)?\.\s*\w+\s*=[^=])",
);

/// The stack of the process, which leaves room for a `--stack-size` of the user's.
const STACK: u64 = 256 * MIB;

/// Half of Node's usual stack, in KiB. Frames shrink as a worker's code warms up, and a recursion
/// that is too deep for a fresh process must still fail there.
const WORKER_STACK: u64 = 490;

pub fn build(build: &mut Build) -> Result<Launches, Error> {
    let is_module = build.original.extension().is_some_and(|extension| extension == "mjs")
        || build.code.has(r"(?m)^\s*(import|export)[\s{*]");
    let text = build.code.text.clone();
    let source = build.stage(if is_module { "submission.mjs" } else { "submission.cjs" }, &text)?;
    build.run(&build.compiler().args(&build.options.flags).arg("--check").arg(&source))?;
    let node = runtime(build, &build.tool)?.args(&build.options.flags);
    let can_use_worker = !is_module && !build.code.has(RULES_OUT_WORKER);
    launches(build, node, &source, can_use_worker)
}

/// The launches of a script that another language was compiled to.
pub fn launches_of_compiled(build: &Build, script: &Path) -> Result<Launches, Error> {
    let node = find_executable("node".as_ref()).ok_or_else(|| build.missing("node"))?;
    let code = Code::new(fs::read_to_string(script)?, Syntax::JavaScript);
    launches(
        build,
        runtime(build, &node)?.arg("--enable-source-maps"),
        script,
        !code.has(RULES_OUT_WORKER),
    )
}

fn runtime(build: &Build, node: &Path) -> Result<Launch, Error> {
    // `node` may be a version manager's script, which is slow to start.
    let real =
        build.run(&Launch::in_place(node, Caps::TOOL).args(["--print", "process.execPath"]))?;
    let caps = Caps { stack: Some(STACK), ..build.caps_around_heap() };
    let heap = format!("--max-old-space-size={}", (build.limits.memory / MIB).max(16));
    let node = Launch::new(real.trim_end_matches('\n'), caps).arg(heap);
    if build.judge.role == Role::Solution {
        return Ok(node);
    }
    // Told of more stack than it has, Node dies of a signal where it would throw a RangeError.
    Ok(node.arg(format!("--stack-size={}", stack_allowed(STACK) / 2 / 1024)))
}

fn launches(
    build: &Build,
    node: Launch,
    script: &Path,
    can_use_worker: bool,
) -> Result<Launches, Error> {
    let name = script.file_name().unwrap_or_default();
    let mut launches = Launches { script: Some(script.into()), ..node.clone().arg(name).into() };
    if can_use_worker {
        let is_judged = build.judge.role == Role::Solution && !build.has_flag("--stack-size");
        let node = node.args(is_judged.then(|| format!("--stack-size={WORKER_STACK}")));
        launches.quick.push(Quick::Worker(node.arg(build.write("worker.cjs", WORKER)?).arg(name)));
    }
    Ok(launches)
}
