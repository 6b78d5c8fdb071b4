//! Python.

use std::{env, ffi::OsString, io, path};

use super::{Build, Launches};
use crate::{Error, Role, code::regex, language::Language, process::Launch};

const SCRIPT: &str = "submission.py";

pub fn build(build: &mut Build) -> Result<Launches, Error> {
    let text = build.code.text.clone();
    // The copy is UTF-8, whatever its first two lines declare.
    let declaration = regex(r"\A((?:.*\n)??[ \t]*#.*?coding[:=][ \t]*)[-\w.]+");
    let source = build.stage(SCRIPT, &declaration.replace(&text, "${1}utf-8"))?;
    let worker = build.write("worker.py", include_str!("../../embedded/worker.py"))?;
    let check = build.write("check.py", include_str!("../../embedded/check.py"))?;
    let checked = build.run(&build.compiler().arg(check).arg(&source))?;
    // The last two lines from `check.py` say whether a worker can reset the script, and give the
    // real interpreter. `python3` may be a version manager's script, which takes ten times as long
    // to start.
    let mut lines = checked.lines().rev();
    let interpreter = lines.next().unwrap_or_default();
    let is_stateless = lines.next() == Some("True");
    // The limits are those of what runs the source, which may be PyPy.
    let pypy = Language::of_interpreter(interpreter.as_ref()).filter(|it| it.name == "PyPy");
    build.limits = build.judge.limits_for(pypy.unwrap_or(build.language).allowance, &build.options);
    let mut python =
        Launch::new(interpreter, build.caps()).args(&build.options.flags).env("PYTHONUTF8", "1");
    if build.judge.role != Role::Solution {
        python = python.env("PYTHONHASHSEED", "0").env("PYTHONINTMAXSTRDIGITS", "0");
        if let Some(path) = path_to_own_modules(build)? {
            python = python.env("PYTHONPATH", path).env("PYTHONDONTWRITEBYTECODE", "1");
        }
    }
    let ways: &[&str] = if is_stateless { &["reset", "fork"] } else { &["fork"] };
    let worker = python.clone().arg(worker).arg(SCRIPT);
    Ok(Launches {
        quick: ways.iter().map(|way| build.worker(worker.clone(), way)).collect(),
        script: Some(source),
        ..python.arg(SCRIPT).into()
    })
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
