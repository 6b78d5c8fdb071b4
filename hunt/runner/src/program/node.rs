//! JavaScript, under Node.

use super::{
    Launches,
    build::{self, Build},
};
use crate::{
    Error,
    limits::MIB,
    process::{Launch, stack_allowed},
};

/// Calls that try `solution` out at the top level. They would leave their mark on its globals.
const TRIAL_CALLS: &str = r"(?m)^(console\.log\s*\(.*\b)?solution\s*\(";

/// Hands the wrapper a `solution` that the source does not export.
const HAND_OVER: &str = "\n;if (typeof solution === 'function') globalThis.solution = solution;\n";

pub fn build(build: &mut Build) -> Result<Launches, Error> {
    let code = &build.code;
    let is_module = build.original.extension().is_some_and(|extension| extension == "mjs")
        || code.has(r"(?m)^\s*(import|export)[\s{*]");
    let text = if build.caller.is_some() {
        code.with_prefix(TRIAL_CALLS, "0 && ") + HAND_OVER
    } else {
        code.text.clone()
    };
    let name = if is_module { "submission.mjs" } else { "submission.cjs" };
    let source = build.stage(name, &text)?;
    build.run(&build.compiler().args(&build.options.flags).arg("--check").arg(&source))?;

    // `node` may be a version manager's script, which is slow to start.
    let node = build.run(&build.compiler().args(["--print", "process.execPath"]))?;
    // Told of more stack than it has, Node dies of a signal where it would throw a RangeError.
    let stack = stack_allowed(build::STACK) / 2;
    let node = Launch::new(node.trim_end_matches('\n'), build::caps_around_heap(build.limits))
        .arg(format!("--max-old-space-size={}", (build.limits.memory / MIB).max(16)))
        .arg(format!("--stack-size={}", stack / 1024))
        .args(&build.options.flags);
    Ok(match build.caller {
        Some(caller) => node.arg(build.write(caller.file, caller.text)?).arg(source).into(),
        None => Launches { script: Some(source), ..node.arg(name).into() },
    })
}
