//! Python.

use std::{env, ffi::OsString, io, path};

use super::{
    Launches, Role,
    build::{self, Build},
    code::regex,
};
use crate::{Error, process::Launch};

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
    let worker = build.write("worker.py", include_str!("../../embedded/worker.py"))?;
    let main = match build.caller {
        Some(caller) => build.write(caller.file, caller.text)?,
        None => SCRIPT.into(),
    };

    let check = build.write("check.py", include_str!("../../embedded/check.py"))?;
    let checked = build.run(&build.compiler().arg(check).arg(&source))?;
    // `python3` may be a version manager's script, which takes ten times as long to start.
    let mut lines = checked.lines().rev();
    let (interpreter, is_stateless) =
        (lines.next().unwrap_or_default(), lines.next() == Some("True"));
    let mut python = Launch::new(interpreter, build::caps(build.limits))
        .args(&build.options.flags)
        .env("PYTHONUTF8", "1");
    if build.judge.role != Role::Solution {
        python = python.env("PYTHONHASHSEED", "0");
        if let Some(path) = path_to_own_modules(build)? {
            python = python.env("PYTHONPATH", path).env("PYTHONDONTWRITEBYTECODE", "1");
        }
    }
    let mut launches = Launches::from(python.clone().arg(&main));
    // The program under test always gets a process of its own.
    launches.worker = Some(if is_stateless && build.judge.role != Role::Solution {
        python.arg(worker).arg("repeat").arg(main)
    } else {
        python.arg(worker).arg("serve").arg(main).arg(&source)
    });
    launches.script = (!wrapped).then_some(source);
    Ok(launches)
}

/// The search path with the source's folder in front, if it imports a module that lies there.
/// A judge takes a solution as one file, but a problem's generators often share code.
fn path_to_own_modules(build: &Build) -> io::Result<Option<OsString>> {
    let source = path::absolute(&build.original)?;
    let imports = regex(r"(?m)^[ \t]*(?:from[ \t]+(\w+)|import[ \t]+(.+))");
    let lists = imports.captures_iter(&build.code.bare).filter_map(|it| it.get(1).or(it.get(2)));
    let is_beside = |name: &str| {
        let module = source.with_file_name(format!("{name}.py"));
        module != source && module.is_file() || source.with_file_name(name).is_dir()
    };
    let mut names = lists.flat_map(|list| list.as_str().split([',', ' ', '.']));
    if !names.any(|name| !name.is_empty() && is_beside(name)) {
        return Ok(None);
    }
    let mut folders = vec![source.with_file_name("")];
    folders.extend(env::var_os("PYTHONPATH").iter().flat_map(env::split_paths));
    env::join_paths(folders).map(Some).map_err(io::Error::other)
}
