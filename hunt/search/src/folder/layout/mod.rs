//! Which file of a problem's folder is what. Nothing here starts a process.

mod metadata;
#[cfg(test)]
mod tests;

use std::{
    collections::BTreeMap,
    fs, io,
    path::{Path, PathBuf},
};

use gridproof_formats::{printable, read_text_up_to, with_plain_lines};

use super::parts::Setup;
use crate::{
    BuildOptions, Error, Limits,
    limits::MAX_INPUT,
    run::{Stop, shell_word},
};
use metadata::Metadata;

/// The extensions of programs, with those that we cannot build: such a file is named in a message,
/// where `generator.o` or `correct.cpp.bak` is passed over.
const SOURCES: &[&str] = &[
    "c", "cpp", "cc", "cxx", "c++", "rs", "java", "py", "js", "cjs", "mjs", "cs", "go", "kt",
    "swift", "rb", "pas", "sh", "ts", "hs", "ml", "lua", "php", "pl", "scala", "nim", "zig", "jl",
    "dart", "fs", "vb",
];

/// A problem of the user's own: the files that play each part, and its limits.
#[derive(Clone, Debug)]
pub struct Folder {
    pub(crate) name: String,
    /// `None` for a problem that is made of flags alone.
    pub(crate) dir: Option<PathBuf>,
    /// This and the other lists of programs are in order of name.
    pub(crate) references: Vec<PathBuf>,
    pub(crate) spec: Option<PathBuf>,
    pub(crate) generators: Vec<PathBuf>,
    pub(crate) singlegens: Vec<Fixed>,
    pub(crate) validator: Option<PathBuf>,
    pub(crate) checker: Option<PathBuf>,
    pub(crate) rejected: Vec<PathBuf>,
    /// The samples first, and `2` before `10`.
    pub(crate) fixed: Vec<Fixed>,
    /// Where else the compiler looks for headers.
    pub(crate) include: Vec<PathBuf>,
    pub(crate) limits: Limits,
    pub(crate) tolerance: Option<f64>,
    /// The problem has no input, so its one case is empty.
    pub(crate) output_only: bool,
    /// The dialect that `metadata.yaml` names for a file, such as `cpp14` or `pypy3`.
    pub(crate) languages: BTreeMap<String, String>,
    is_special_judge: bool,
    is_interactive: bool,
}

/// A stored input, or a program that prints one, and its answer if that is stored too.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Fixed {
    /// The path within the folder, safe to print.
    pub name: String,
    pub path: PathBuf,
    pub answer: Option<PathBuf>,
}

impl Fixed {
    pub fn is_sample(&self) -> bool {
        self.name.contains("sample")
    }
}

/// Parts that replace a folder's own, or make up a problem that has no folder.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Overrides {
    /// Replaces every `correct*`.
    pub reference: Option<PathBuf>,
    /// Replaces `input.spec`.
    pub spec: Option<PathBuf>,
    /// If there are any, they replace every `generator*`.
    pub generators: Vec<PathBuf>,
    /// Replaces the validator.
    pub validator: Option<PathBuf>,
    /// Replaces the checker.
    pub checker: Option<PathBuf>,
    /// By how much numbers may differ, absolutely or relatively. It replaces the folder's checker.
    pub tolerance: Option<f64>,
    /// A folder whose cases replace the fixed ones.
    pub samples: Option<PathBuf>,
    /// More folders of headers.
    pub include: Vec<PathBuf>,
}

impl Folder {
    /// The most bytes that an input may have.
    pub const MAX_INPUT: usize = MAX_INPUT as usize;

    /// Reads a problem on which programs are to be judged, and refuses one that cannot judge them.
    pub fn open(dir: Option<&Path>, overrides: &Overrides) -> Result<Self, Error> {
        let folder = Self::read(dir, overrides)?;
        folder.check_usable(false)?;
        Ok(folder)
    }

    /// Reads a problem, whichever parts it has.
    pub fn read(dir: Option<&Path>, overrides: &Overrides) -> Result<Self, Error> {
        let files = dir.map(files_in).transpose()?.unwrap_or_default();
        let named = |name: &str| files.iter().find(|file| file.ends_with(name)).cloned();
        let metadata = named("metadata.yaml").map(|file| Metadata::read(&file)).transpose()?;
        let metadata = metadata.unwrap_or_default();
        let only = |role: &str, chosen: &Option<PathBuf>| match chosen {
            Some(file) => existing(file).map(Some),
            None => only_program(&files, role),
        };
        let all = |role: &str, chosen: &[PathBuf]| match chosen {
            [] => Ok(programs(&files, role)),
            _ => chosen.iter().map(|file| existing(file)).collect::<Result<_, Error>>(),
        };
        let singlegen = |path: PathBuf| {
            let answer = named(&format!("{}.out", file_name(&path)));
            Fixed { name: shown_name(&path), path, answer }
        };

        let fixed = match (&overrides.samples, dir) {
            (Some(samples), _) => samples_in(samples)?,
            (None, Some(dir)) => fixed_cases(dir)?,
            (None, None) => Vec::new(),
        };
        if let Some(missing) = overrides.include.iter().find(|dir| !dir.is_dir()) {
            return Err(refused(missing, "--include takes a folder, and this is none"));
        }
        let is_spec = |file: &&PathBuf| file.extension().is_some_and(|it| it == "spec");
        if let Some(spec) = overrides.generators.iter().find(is_spec) {
            return Err(refused(spec, "--gen takes a program. Give a spec with --spec"));
        }
        let tolerance = overrides.tolerance.map(metadata::check_tolerance).transpose();
        let tolerance =
            tolerance.map_err(|cause| Error::Request(format!("--tolerance {cause}")))?;
        Ok(Self {
            name: name_of(dir, overrides),
            dir: dir.map(Path::to_owned),
            references: all("correct", overrides.reference.as_slice())?,
            spec: overrides.spec.as_deref().map(existing).transpose()?.or(named("input.spec")),
            generators: all("generator", &overrides.generators)?,
            singlegens: programs(&files, "singlegen").into_iter().map(singlegen).collect(),
            validator: only("validator", &overrides.validator)?,
            checker: match (tolerance, &overrides.checker) {
                (Some(_), None) => None,
                _ => only("checker", &overrides.checker)?,
            },
            rejected: programs(&files, "rejected"),
            fixed,
            include: overrides.include.clone(),
            limits: metadata.limits,
            tolerance: tolerance.or(metadata.tolerance).filter(|&tolerance| tolerance > 0.0),
            output_only: metadata.output_only,
            languages: metadata.languages,
            is_special_judge: metadata.is_special_judge,
            is_interactive: metadata.is_interactive || !programs(&files, "interactor").is_empty(),
        })
    }

    /// The folder's own name, or without a folder that of the spec or the reference.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Refuses a problem that cannot judge a program. `has_input` is whether the caller brings one.
    pub(crate) fn check_usable(&self, has_input: bool) -> Result<(), Error> {
        if self.references.is_empty() && self.dir.as_deref().is_some_and(holds_problems) {
            return Err(self.refuse(&format!(
                "is no problem, but holds some. Name one of them, or check them all:\n    \
                 gridproof check {}/*",
                self.argument().trim_end_matches('/')
            )));
        }
        match self.refusal(has_input) {
            Some(cause) => Err(self.refuse(cause)),
            None => Ok(()),
        }
    }

    /// The error whose sentence starts with the problem, as the user named it.
    pub(super) fn refuse(&self, predicate: &str) -> Error {
        let name = self.dir.as_deref().map_or_else(|| "the problem".into(), shown_path);
        Error::Request(format!("{name} {predicate}"))
    }

    /// What the problem's programs are built and run with. `options` are the user's.
    pub(crate) fn setup(&self, options: &BuildOptions, interrupt: &Stop) -> Setup {
        let mut setup = Setup::new(self.limits, options, interrupt);
        (setup.include, setup.languages) = (self.include.clone(), self.languages.clone());
        setup
    }

    /// What follows `gridproof hunt` in a command that a message suggests.
    pub(crate) fn argument(&self) -> String {
        self.dir.as_deref().map_or_else(|| "...".into(), shell_word)
    }

    fn refusal(&self, has_input: bool) -> Option<&'static str> {
        let has_cases = has_input
            || self.output_only
            || self.spec.is_some()
            || self.generators.len() + self.singlegens.len() + self.fixed.len() > 0;
        if self.is_interactive {
            Some("is an interactive problem, and gridproof judges only a program that reads a file")
        } else if self.is_special_judge && self.checker.is_none() && self.tolerance.is_none() {
            Some(
                "is a special judge with no checker: it has more than one right output. Add \
                 checker.EXT or --checker FILE; for real numbers, --tolerance 1e-6 will do",
            )
        } else if self.references.is_empty() {
            Some("has no reference to compare with. Add correct.EXT or --reference FILE")
        } else if !has_cases && self.dir.is_none() {
            Some("has no inputs to run on. Add --spec FILE, --gen FILE or --samples DIR")
        } else if !has_cases {
            Some(
                "has no inputs. Add input.spec, generator.EXT or NAME.in, or else --spec FILE, \
                 --gen FILE or --samples DIR",
            )
        } else {
            None
        }
    }
}

/// A stored input or answer as a judge would hold it: UTF-8, with LF after every line.
pub(crate) fn read_case(path: &Path) -> Result<String, Error> {
    let file = fs::File::open(path).map_err(|error| unreadable(path, &error))?;
    let text = read_text_up_to(file, &path.to_string_lossy(), Folder::MAX_INPUT);
    Ok(with_plain_lines(text.map_err(|error| Error::Request(error.to_string()))?))
}

pub(super) fn name_of(dir: Option<&Path>, overrides: &Overrides) -> String {
    let name = match dir {
        // `.` and `..` have no name of their own.
        Some(dir) if dir.file_name().is_none() => dir.canonicalize().ok().map(|it| file_name(&it)),
        Some(dir) => Some(file_name(dir)),
        None => overrides.spec.as_deref().or(overrides.reference.as_deref()).map(stem),
    };
    name.filter(|name| !name.is_empty()).unwrap_or_else(|| "the problem".into())
}

/// The files of a folder that are not hidden, in order of name.
fn files_in(dir: &Path) -> Result<Vec<PathBuf>, Error> {
    let list = || fs::read_dir(dir)?.map(|entry| Ok(entry?.path())).collect();
    let files: io::Result<Vec<PathBuf>> = list();
    let mut files = files.map_err(|error| unreadable(dir, &error))?;
    // A broken link stays, to be reported when it is opened.
    files.retain(|file| !file.is_dir() && !file_name(file).starts_with('.'));
    files.sort();
    Ok(files)
}

/// Whether some folder in `dir` has a reference.
fn holds_problems(dir: &Path) -> bool {
    let Ok(entries) = fs::read_dir(dir) else { return false };
    let has_reference = |files: Vec<PathBuf>| !programs(&files, "correct").is_empty();
    entries.flatten().any(|entry| files_in(&entry.path()).is_ok_and(has_reference))
}

/// `ROLE.EXT` and `ROLE_*.EXT`, and with them `ROLE2.EXT`, `ROLE-*.EXT` and Java's `Role.java`.
fn programs(files: &[PathBuf], role: &str) -> Vec<PathBuf> {
    let plays = |file: &&PathBuf| {
        let stem = stem(file).to_lowercase();
        let is_role = |rest: &str| !rest.starts_with(char::is_alphabetic);
        is_source(file) && stem.strip_prefix(role).is_some_and(is_role)
    };
    files.iter().filter(plays).cloned().collect()
}

fn only_program(files: &[PathBuf], role: &str) -> Result<Option<PathBuf>, Error> {
    let mut found = programs(files, role);
    if found.iter().any(|file| stem(file).eq_ignore_ascii_case(role)) {
        found.retain(|file| stem(file).eq_ignore_ascii_case(role));
    }
    if let [first, second, ..] = &found[..] {
        let second = shown_name(second);
        let cause = format!("{second} is a {role} too. Remove one, or choose with --{role} FILE");
        return Err(refused(first, &cause));
    }
    Ok(found.pop())
}

fn samples_in(dir: &Path) -> Result<Vec<Fixed>, Error> {
    let cases = fixed_cases(dir)?;
    if cases.is_empty() {
        return Err(refused(dir, "no cases are here. Name them NAME.in and NAME.out"));
    }
    Ok(cases)
}

/// The cases in `dir` and in its `test/`.
fn fixed_cases(dir: &Path) -> Result<Vec<Fixed>, Error> {
    let mut files = files_in(dir)?;
    if dir.join("test").is_dir() {
        files.extend(files_in(&dir.join("test"))?);
    }
    let case = |path: &PathBuf| {
        let answers = answer_names(path)?;
        let answer = answers.iter().map(|name| path.with_file_name(name)).find(|it| it.is_file());
        let name = shown_path(path.strip_prefix(dir).unwrap_or(path));
        Some(Fixed { name, path: path.clone(), answer })
    };
    let mut cases: Vec<Fixed> = files.iter().filter_map(case).collect();
    cases.sort_by_cached_key(|case| (!case.is_sample(), padded(&case.name)));
    Ok(cases)
}

/// What the answer to this file may be called, if the file is an input.
fn answer_names(path: &Path) -> Option<[PathBuf; 2]> {
    let is = |path: &Path, wanted: &str| path.extension().is_some_and(|found| found == wanted);
    // Notepad makes `1.in.txt` of `1.in`.
    let is_txt = is(path, "txt");
    let name = Path::new(if is_txt { path.file_stem()? } else { path.file_name()? });
    let is_testcase = name.extension().is_none() && file_name(name).starts_with("testcase");
    if !is(name, "in") && !is_testcase {
        return None;
    }
    Some(["out", "ans"].map(|extension| {
        let txt = name.with_extension(format!("{extension}.txt"));
        if path.with_file_name(&txt).is_file() { txt } else { name.with_extension(extension) }
    }))
}

/// The name with its numbers padded, so that they sort by value.
fn padded(name: &str) -> Vec<u8> {
    let runs = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    let zeros = |run: &[u8]| if run[0].is_ascii_digit() { 20 - run.len().min(20) } else { 0 };
    runs.flat_map(|run| [&[b'0'; 20][..zeros(run)], run].concat()).collect()
}

fn is_source(file: &Path) -> bool {
    file.extension().is_some_and(|found| SOURCES.iter().any(|it| found.eq_ignore_ascii_case(it)))
}

fn existing(file: &Path) -> Result<PathBuf, Error> {
    match fs::metadata(file) {
        Ok(found) if found.is_dir() => Err(refused(file, "this is a folder, and a file is wanted")),
        Ok(_) => Ok(file.to_owned()),
        Err(error) => Err(unreadable(file, &error)),
    }
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// The last part of a path, safe to print.
pub(super) fn shown_name(path: &Path) -> String {
    printable(&file_name(path))
}

/// A path that is safe to print.
pub(super) fn shown_path(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

fn refused(path: &Path, cause: &str) -> Error {
    Error::Request(format!("{}: {cause}", shown_path(path)))
}

fn unreadable(path: &Path, error: &io::Error) -> Error {
    Error::Request(format!("cannot open {}: {error}", shown_path(path)))
}
