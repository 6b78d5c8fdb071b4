//! The arguments that say which program to hunt in, and against which problem.

use crate::{
    exit::Error,
    names,
    overrides::flags_of,
    problem::ProblemArg,
    shell::{argument, quoted_path},
    terminal::shown,
};
use clap::builder::{PossibleValue, TypedValueParser};
use gridproof_hunt::{Overrides, Target};
use gridproof_oracle_tests::Puzzle;
use std::{
    ffi::{OsStr, OsString},
    path::{Path, PathBuf},
};

const NO_PROGRAM: &str = "a program is required: its source file, or a command after `--`";
const OWN_PROBLEM: &str =
    "Give a source that lies beside its samples or its spec, name a puzzle or a folder first, or \
     give the parts:
    gridproof hunt mine.cpp
    gridproof hunt marbles mine.cpp
    gridproof hunt mine.cpp --reference brute.py --spec input.spec
    gridproof hunt mine.cpp --reference brute.py --gen gen.py";

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// A problem's folder, or a built-in puzzle [default: the folder that the source lies in]
    #[arg(value_parser = FirstWord)]
    problem: Option<OsString>,
    /// Your solution, as you would submit it
    #[arg(conflicts_with = "command")]
    source: Option<PathBuf>,
    /// Or any command that reads the judge's format on standard input
    #[arg(last = true, conflicts_with_all = ["compiler", "flag"])]
    command: Vec<OsString>,
}

pub struct Subject {
    pub problem_choice: ProblemChoice,
    pub target: Target,
}

pub enum ProblemChoice {
    Puzzle(Puzzle),
    /// The folder that the user named. With `None`, the problem is in the source's own folder, or
    /// for a command it is made of the flags alone.
    Folder(Option<PathBuf>),
}

impl Args {
    /// Works out the problem and the program. With no command and no second word, the first word is
    /// the source.
    pub fn resolve(&self, parts: &Overrides) -> Result<Subject, Error> {
        let first = self.problem.as_deref().map(ProblemArg::named);
        let first_word = Path::new(self.problem.as_deref().unwrap_or_default());
        let target = match &self.source {
            Some(source) => Some(Target::Source(source.clone())),
            None if self.command.is_empty() => None,
            None => Some(Target::Command(self.command.clone())),
        };
        let mut own_parts = parts.clone();
        own_parts.include.clear();
        let has_parts = own_parts != Overrides::default();

        let (problem_choice, target) = match (first, target) {
            (Some(Ok(ProblemArg::Puzzle(puzzle))), Some(_)) if has_parts => {
                return Err(Error::bad(format!(
                    "{} is built in, and its parts cannot be replaced. For a problem of your own, \
                     leave its name out",
                    puzzle.name()
                )));
            }
            (Some(Ok(ProblemArg::Puzzle(puzzle))), Some(target)) => {
                (ProblemChoice::Puzzle(puzzle), target)
            }
            (Some(Ok(ProblemArg::Path(dir))), Some(target)) if dir.is_dir() => {
                (ProblemChoice::Folder(Some(dir)), target)
            }
            (Some(Ok(ProblemArg::Path(file))), None) if !file.is_dir() => {
                (ProblemChoice::Folder(None), Target::Source(file))
            }
            (Some(Ok(ProblemArg::Path(file))), _) if !file.is_dir() => {
                return Err(Error::bad(format!(
                    "{} is a file, not a problem. {OWN_PROBLEM}",
                    shown(&file)
                )));
            }
            (Some(Err(_)), None) if has_parts || first_word.extension().is_some() => {
                return Err(Error::bad(format!("{}: there is no such file", shown(first_word))));
            }
            (Some(Err(unknown)), _) => return Err(Error::Bad(unknown)),
            (None, Some(target)) if has_parts => (ProblemChoice::Folder(None), target),
            (None, _) if !has_parts => {
                return Err(Error::bad(format!("a problem is required. {OWN_PROBLEM}")));
            }
            _ => return Err(Error::bad(NO_PROGRAM)),
        };
        Ok(Subject { problem_choice, target })
    }
}

impl Subject {
    /// The words that name this problem, source and parts in a replay command, quoted for a shell.
    pub fn leading_words(&self, parts: &Overrides) -> Vec<String> {
        let mut words = match &self.problem_choice {
            ProblemChoice::Puzzle(puzzle) => vec![puzzle.name().into()],
            ProblemChoice::Folder(dir) => Vec::from_iter(dir.as_deref().map(argument)),
        };
        if let Target::Source(source) = &self.target {
            words.push(argument(source));
        }
        words.extend(flags_of(parts));
        words
    }

    /// The words that end a replay command: `--` and the program's command, if the program is one.
    pub fn closing_words(&self) -> Vec<String> {
        match &self.target {
            Target::Command(words) => {
                ["--".into()].into_iter().chain(words.iter().map(quoted_path)).collect()
            }
            _ => Vec::new(),
        }
    }
}

/// Takes any word, and gives help and completions the puzzles' names.
#[derive(Clone)]
struct FirstWord;

impl TypedValueParser for FirstWord {
    type Value = OsString;

    fn parse_ref(
        &self,
        _: &clap::Command,
        _: Option<&clap::Arg>,
        word: &OsStr,
    ) -> Result<OsString, clap::Error> {
        Ok(word.into())
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(names::puzzle_values())
    }
}
