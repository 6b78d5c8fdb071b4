//! Languages, which are rows of data: those of `embedded/languages.yaml`, and the user's own.

mod table;

use std::{
    env,
    ffi::{OsStr, OsString},
    fs, io,
    path::{Path, PathBuf},
    sync::LazyLock,
};

use crate::{Error, code::Syntax, limits::Allowance, process::find_executable};

/// One row of the table.
#[derive(Clone, Debug, Default)]
pub struct Language {
    pub name: String,
    endings: Vec<String>,
    /// Compilers or interpreters. The first that is installed is used.
    tools: Vec<String>,
    /// The names by which a command is known to run this language, such as `python` for
    /// `python3.12`.
    commands: Vec<String>,
    /// Flags for every program in this language. The user's `--flag`s follow them.
    pub flags: Vec<OsString>,
    /// More folders of headers.
    pub include: Vec<PathBuf>,
    pub allowance: Allowance,
    pub recipe: Recipe,
    /// This field and those below are for [`Recipe::Commands`]. It is the name of the source's
    /// copy.
    source: Option<String>,
    /// The command lines that build and run a program, with placeholders such as `{source}`.
    pub build: Vec<String>,
    pub run: Vec<String>,
    /// The runtime that starts the file in `run`, if `run` names a jar or a script.
    pub runtime: Option<Runtime>,
}

/// How a language is built. `Commands` follows the row. Each other recipe is a module of `build`,
/// since it also prepares a quick mode.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Recipe {
    #[default]
    Commands,
    C,
    Cpp,
    Rust,
    Java,
    Python,
    JavaScript,
}

/// A runtime that other languages compile to, and for which there is a worker.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Runtime {
    Node,
    Jvm,
}

struct Table {
    /// The built-in rows, with the user's laid over them.
    languages: Vec<Language>,
    /// What is wrong with the user's file, whose rows are then left out.
    fault: Option<String>,
}

static TABLE: LazyLock<Table> = LazyLock::new(|| match read_table() {
    Ok(languages) => Table { languages, fault: None },
    Err(fault) => Table { languages: table::built_in(), fault: Some(fault) },
});

fn read_table() -> Result<Vec<Language>, String> {
    let set = |name| env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
    let named = set("GRIDPROOF_LANGUAGES");
    let folder = set("XDG_CONFIG_HOME").or_else(|| Some(env::home_dir()?.join(".config")));
    let usual = folder.map(|folder| folder.join("gridproof/languages.yaml"));
    let is_there = |path: &PathBuf| {
        !fs::symlink_metadata(path).is_err_and(|error| error.kind() == io::ErrorKind::NotFound)
    };
    let Some(path) = named.or(usual.filter(is_there)) else { return Ok(table::built_in()) };
    let text = crate::read_source(&path).map_err(|error| error.to_string())?;
    let absolute = std::path::absolute(&path).map_err(|error| error.to_string())?;
    table::laid_over(table::built_in(), &text, &absolute.with_file_name(""))
        .map_err(|fault| format!("{}: {fault}", path.display()))
}

impl Language {
    /// Fails if the user's file of languages is there and cannot be read.
    pub fn check_table() -> Result<(), Error> {
        TABLE.fault.clone().map_or(Ok(()), |fault| Err(Error::Request(fault)))
    }

    /// The language goes by the file's ending, but a C++ compiler builds a `.c` file as C++.
    pub fn of_source(path: &Path, compiler: Option<&OsStr>) -> Option<&'static Self> {
        let mut ending = path.extension()?.to_string_lossy().to_lowercase();
        if is_c_built_as_cpp(path, compiler) {
            ending = "cpp".into();
        }
        TABLE.languages.iter().find(|language| language.endings.contains(&ending))
    }

    /// The language that an executable runs, by its name: Python for `python3.12`.
    pub fn of_command(executable: &Path) -> Option<&'static Self> {
        let name = executable.file_name()?.to_string_lossy();
        let name =
            name.trim_end_matches("-c").trim_end_matches(|c: char| c.is_ascii_digit() || c == '.');
        TABLE
            .languages
            .iter()
            .find(|language| language.commands.iter().any(|command| command == name))
    }

    /// As [`Self::of_command`], but follows symbolic links first: PyPy's environments have a
    /// `python` too.
    pub fn of_interpreter(executable: &Path) -> Option<&'static Self> {
        let real = executable.canonicalize().ok();
        real.and_then(|real| Self::of_command(&real)).or_else(|| Self::of_command(executable))
    }

    /// The first ending of each language, such as `.c, .cpp`.
    pub fn all_endings() -> String {
        let endings = TABLE.languages.iter().filter_map(|language| language.endings.first());
        endings.map(|ending| format!(".{ending}")).collect::<Vec<_>>().join(", ")
    }

    pub fn syntax(&self) -> Syntax {
        match (self.recipe, self.runtime) {
            (Recipe::Python, _) => Syntax::Python,
            (Recipe::JavaScript, _) | (_, Some(Runtime::Node)) => Syntax::JavaScript,
            _ => Syntax::C,
        }
    }

    /// The name of the source's copy.
    pub fn source_name(&self) -> String {
        let ending = self.endings.first().map_or("", String::as_str);
        self.source.clone().unwrap_or_else(|| format!("submission.{ending}"))
    }

    /// The compiler or interpreter: the one `chosen`, or the one that the first line of `source`
    /// names if that is installed and runs this language, or else the usual one.
    pub fn find_tool(&self, chosen: Option<&OsStr>, source: &str) -> Result<PathBuf, Error> {
        let runs_this = |tool: &PathBuf| {
            let language = Self::of_command(tool);
            language.is_some_and(|it| it.recipe == self.recipe && it.recipe == Recipe::Python)
        };
        let named = interpreter_line(source).and_then(|words| find_executable(words[0].as_ref()));
        if chosen.is_none()
            && let Some(tool) = named.filter(runs_this)
        {
            return Ok(tool);
        }
        let usual = self.tools.iter().map(OsStr::new).collect();
        let tools: Vec<&OsStr> = chosen.map_or(usual, |tool| vec![tool]);
        tools.iter().find_map(|tool| find_executable(tool)).ok_or_else(|| {
            Error::Build(format!(
                "cannot build {}: `{}` was not found. Install it, or name another with --compiler",
                self.name,
                tools[0].display(),
            ))
        })
    }
}

/// The words of a first line that starts with `#!`, without `env`. There is at least one.
pub fn interpreter_line(text: &str) -> Option<Vec<&str>> {
    let words = text.lines().next()?.strip_prefix("#!")?.split_whitespace();
    let words: Vec<&str> =
        words.skip_while(|word| word.ends_with("/env") || *word == "-S").collect();
    (!words.is_empty()).then_some(words)
}

/// The name of the language that the file's ending stands for, such as `C++`.
pub fn language_of(path: &Path) -> Option<&'static str> {
    Language::of_source(path, None).map(|language| language.name.as_str())
}

/// Whether `path` is a `.c` file and `compiler` is one for C++, which builds it as C++.
pub fn is_c_built_as_cpp(path: &Path, compiler: Option<&OsStr>) -> bool {
    let compiler = compiler.and_then(|compiler| Path::new(compiler).file_name());
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("c"))
        && compiler.is_some_and(|name| name.to_string_lossy().contains("++"))
}
