//! A file that needs no build: a built program, or a script whose first line starts with `#!`.

use std::{
    ffi::OsString,
    fs::File,
    io::Read,
    path::{self, Path},
};

use crate::{
    Error, Judge, Role,
    language::{Language, interpreter_line},
    process::find_executable,
    shell_word,
};

/// How ELF files start, and those of macOS.
const MAGIC: [&[u8]; 3] = [b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe"];

/// Whether gridproof can build the file, or run it as it is.
pub fn is_program(path: &Path) -> bool {
    Language::of_source(path, None).is_some() || command_of(path).is_some()
}

/// The words that run the file from any folder.
pub fn command_of(path: &Path) -> Option<Vec<OsString>> {
    let mut start = Vec::new();
    File::open(path).ok()?.take(256).read_to_end(&mut start).ok()?;
    let path = path::absolute(path).ok()?.into_os_string();
    if let Some(words) = interpreter_line(&String::from_utf8_lossy(&start)) {
        return Some(words.into_iter().map(OsString::from).chain([path]).collect());
    }
    let is_built = MAGIC.iter().any(|magic| start.starts_with(magic));
    (is_built && find_executable(&path).is_some()).then(|| vec![path])
}

/// Why `path` is neither built nor run, and what to do about it.
pub fn refusal(path: &Path, judge: &Judge) -> Error {
    let cause = format!(
        "{}: cannot tell the language. gridproof builds {} files.\n\
         It also runs a built program, a script that starts with `#!`, and what your languages.yaml adds",
        path.display(),
        Language::all_endings(),
    );
    // Only the program under test can be given as a command, so only it gets that advice.
    if judge.role != Role::Solution {
        return Error::Build(cause);
    }
    let here: path::PathBuf = Path::new(".").join(path).components().collect();
    Error::Request(format!(
        "{cause}.\nGive any other program's command after `--`:\n    gridproof hunt {} -- {}",
        judge.problem,
        shell_word(&here),
    ))
}
