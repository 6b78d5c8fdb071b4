//! A language whose row in `languages.yaml` gives the commands that build and run it.

use std::{
    ffi::OsString,
    fs,
    path::{Path, PathBuf},
};

use super::{Build, Launches, java, node};
use crate::{
    Error,
    language::Runtime,
    process::{Caps, Launch, find_executable},
};

pub fn build(build: &mut Build) -> Result<Launches, Error> {
    let language = build.language;
    let text = build.code.text.clone();
    build.stage(&language.source_name(), &text)?;
    let out = build.folder.join("out");
    if !language.build.is_empty() {
        let words = expand(build, &language.build, &out);
        // In our folder, no project file of the user's can change the build.
        let launch = Launch::in_place(find(build, &words[0])?, Caps::TOOL).args(&words[1..]);
        let launch = launch.inside(&build.folder).env("TMPDIR", &build.folder);
        let extend_key = |key: &mut super::Key| {
            key.add(language.build.join("\0")).add(language.source_name());
            true
        };
        build.cached(&out, extend_key, || {
            fs::create_dir(&out)?;
            build.run(&launch).map(drop)
        })?;
    }
    let words = expand(build, &language.run, &out);
    match language.runtime {
        Some(Runtime::Jvm) => java::launches_of_jar(build, words[0].as_ref()),
        Some(Runtime::Node) => node::launches_of_compiled(build, words[0].as_ref()),
        None => Ok(Launch::new(find(build, &words[0])?, build.caps()).args(&words[1..]).into()),
    }
}

/// The words of a row's command, with its placeholders filled in.
fn expand(build: &Build, template: &[String], out: &Path) -> Vec<OsString> {
    let mut words = Vec::new();
    for word in template {
        if word == "{flags}" {
            words.extend(build.options.flags.iter().cloned());
            continue;
        }
        let mut word = word.clone();
        for (name, path) in [("{tool}", &*build.tool), ("{source}", &build.copy), ("{out}", out)] {
            word = word.replace(name, &path.to_string_lossy());
        }
        words.push(word.into());
    }
    words
}

fn find(build: &Build, name: &OsString) -> Result<PathBuf, Error> {
    find_executable(name).ok_or_else(|| build.missing(&name.to_string_lossy()))
}
