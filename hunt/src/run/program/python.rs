//! Python.

use super::{
    Launches,
    build::{self, Build},
    code::regex,
};
use crate::{Error, run::process::Launch};

/// Calls that try `solution` out at the top level. They would leave their mark on its globals.
const TRIAL_CALLS: &str = r"(?m)^(print\s*\(.*\b)?solution\s*\(";

pub fn build(build: &mut Build) -> Result<Launches, Error> {
    let code = &build.code;
    let text =
        if build.wrapped { code.with_prefix(TRIAL_CALLS, "0 and ") } else { code.text.clone() };
    // The copy is UTF-8, whatever its first two lines declare.
    let declaration = regex(r"\A((?:.*\n)??[ \t]*#.*?coding[:=][ \t]*)[-\w.]+");
    let source = build.stage("submission.py", &declaration.replace(&text, "${1}utf-8"))?;
    let worker = build.write("worker.py", include_str!("../../../embedded/worker.py"))?;
    let main = match build.wrapped {
        true => build.write("carts.py", include_str!("../../../embedded/carts.py"))?,
        false => source.clone(),
    };

    // `python3` may be a version manager's script, which takes ten times as long to start.
    let interpreter = build.run(&build.compiler().arg(&worker).arg("check").arg(source))?;
    let caps = build::caps_with_data(build.limits);
    let python = Launch::new(interpreter.trim_end_matches('\n'), caps)
        .args(&build.options.flags)
        .env("PYTHONUTF8", "1")
        .env("PYTHON_COLORS", "0");
    let mut launches = Launches::from(python.clone().arg(&main));
    launches.worker = Some(python.arg(worker).arg("serve").arg(main).arg(&build.copy));
    Ok(launches)
}
