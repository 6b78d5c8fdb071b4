//! Python.

use super::{
    Launches, Role,
    build::{self, Build},
    code::regex,
};
use crate::{Error, run::process::Launch};

const SCRIPT: &str = "submission.py";

/// Calls that try `solution` out at the top level. They would leave their mark on its globals.
const TRIAL_CALLS: &str = r"(?m)^(print\s*\(.*\b)?solution\s*\(";

pub fn build(build: &mut Build) -> Result<Launches, Error> {
    let code = &build.code;
    let wrapped = build.caller.is_some();
    let text = if wrapped { code.with_prefix(TRIAL_CALLS, "0 and ") } else { code.text.clone() };
    // The copy is UTF-8, whatever its first two lines declare.
    let declaration = regex(r"\A((?:.*\n)??[ \t]*#.*?coding[:=][ \t]*)[-\w.]+");
    let source = build.stage(SCRIPT, &declaration.replace(&text, "${1}utf-8"))?;
    let worker = build.write("worker.py", include_str!("../../../embedded/worker.py"))?;
    let main = match build.caller {
        Some(caller) => build.write(caller.file, caller.text)?,
        None => SCRIPT.into(),
    };

    // `python3` may be a version manager's script, which takes ten times as long to start.
    let interpreter = build.run(&build.compiler().arg(&worker).arg("check").arg(&source))?;
    let mut python = Launch::new(interpreter.trim_end_matches('\n'), build::caps(build.limits))
        .args(&build.options.flags)
        .env("PYTHONUTF8", "1");
    if build.judge.role != Role::Solution {
        python = python.env("PYTHONHASHSEED", "0");
    }
    let mut launches = Launches::from(python.clone().arg(&main));
    launches.worker = Some(python.arg(worker).arg("serve").arg(main).arg(&source));
    launches.script = (!wrapped).then_some(source);
    Ok(launches)
}
