//! JavaScript, under Node.

use super::{
    Launches,
    build::{self, Build},
};
use crate::{Error, limits::MIB, run::process::Launch};

/// Calls that try `solution` out at the top level. They would leave their mark on its globals.
const TRIAL_CALLS: &str = r"(?m)^(console\.log\s*\(.*\b)?solution\s*\(";

/// Hands the wrapper a `solution` that the source does not export.
const HAND_OVER: &str = "\n;if (typeof solution === 'function') globalThis.solution = solution;\n";

pub fn build(build: &mut Build) -> Result<Launches, Error> {
    let code = &build.code;
    let is_module = build.original.extension().is_some_and(|extension| extension == "mjs")
        || code.has(r"(?m)^\s*(import|export)[\s{*]");
    let text = match build.wrapped {
        true => code.with_prefix(TRIAL_CALLS, "0 && ") + HAND_OVER,
        false => code.text.clone(),
    };
    let source = build.stage(if is_module { "submission.mjs" } else { "submission.cjs" }, &text)?;
    build.run(&build.compiler().args(&build.options.flags).arg("--check").arg(&source))?;

    // `node` may be a version manager's script, which is slow to start.
    let node = build.run(&build.compiler().args(["--print", "process.execPath"]))?;
    let mut launch =
        Launch::new(node.trim_end_matches('\n'), build::caps_around_heap(build.limits))
            .arg(format!("--max-old-space-size={}", (build.limits.memory / MIB).max(16)))
            .arg(format!("--stack-size={}", build::STACK / 2 / 1024))
            .args(&build.options.flags)
            // Where this is set, Node spends most of its start-up on parsing certificates.
            .env("NODE_EXTRA_CA_CERTS", "");
    if build.wrapped {
        launch = launch.arg(build.write("carts.cjs", include_str!("../../../embedded/carts.cjs"))?);
    }
    Ok(launch.arg(source).into())
}
