//! A folder's input spec, as a generator and as a validator.

use std::{path::Path, sync::OnceLock};

use gridproof_spec::{Input, Spec, numbers_in, words_in};

use super::{
    Folder,
    layout::{read_case, shown_name, shown_path},
};
use crate::{Error, search::Scale};

/// A spec that cannot make any of its first `CASES_TO_FAIL` cases is taken to allow no input.
const CASES_TO_FAIL: u64 = 8;

pub(super) struct SpecFile {
    /// The spec as the file has it, which says what is legal.
    written: Spec,
    /// The spec with the rules of `--where`, which says which legal inputs are wanted.
    narrowed: Spec,
    /// The narrowed spec with the programs' constants, which makes the cases.
    pub generator: Spec,
    /// The file's name, and its path as the user gave it. Both are safe to print.
    pub name: String,
    path: String,
    allows_an_input: OnceLock<bool>,
}

impl SpecFile {
    /// Reads the spec, and checks that it accepts the folder's stored inputs. That catches swapped
    /// rows and columns, or indices from 0, before they make inputs on which every program is
    /// wrong.
    pub fn open(file: &Path, folder: &Folder, sources: &[String]) -> Result<Self, Error> {
        let path = shown_path(file);
        let written = Spec::parse(&read_case(file)?)
            .map_err(|error| Error::Request(format!("{path}: {error}")))?;
        // With a map, the spec describes what the map reads, which the samples are not.
        for sample in folder.fixed.iter().filter(|_| folder.map.is_none()) {
            if let Err(error) = written.read(&read_case(&sample.path)?) {
                return Err(Error::Broken(format!(
                    "{path} refuses the sample {}, so one of the two is wrong: {error}",
                    sample.name
                )));
            }
        }
        let narrowed = match &folder.narrowing {
            Some(rules) => written.narrowed(rules),
            None => Ok(written.clone()),
        };
        let narrowed = narrowed.map_err(|error| Error::Request(format!("--where: {error}")))?;
        let source = sources.join("\n");
        Ok(Self {
            generator: narrowed.with_constants(&numbers_in(&source)).with_words(&words_in(&source)),
            written,
            narrowed,
            name: shown_name(file),
            path,
            allows_an_input: OnceLock::new(),
        })
    }

    /// Parses an input, or says why it is illegal. If it meets `--where`, so will its edits.
    pub fn read(&self, input: &str) -> Result<Input, String> {
        let read = self.narrowed.read(input).or_else(|_| self.written.read(input));
        read.map_err(|error| error.to_string())
    }

    /// Whether the input is legal and meets `--where`.
    pub fn is_wanted(&self, input: &str) -> bool {
        self.narrowed.read(input).is_ok()
    }

    /// Case `index` of `seed`. It is `None` if the spec's rules could not be met on this case, and
    /// an error if they cannot on any.
    pub fn generate(&self, seed: u64, index: u64) -> Result<Option<Input>, Error> {
        let any = || (0..CASES_TO_FAIL).any(|index| self.generator.generate(seed, index).is_ok());
        match self.generator.generate(seed, index) {
            Ok(input) => Ok(Some(input)),
            Err(_) if *self.allows_an_input.get_or_init(any) => Ok(None),
            Err(error) => Err(Error::Broken(format!("{}: {error}", self.path))),
        }
    }

    /// The scale at which each of the spec's names has that magnitude.
    pub fn scale(&self, magnitudes: impl IntoIterator<Item = u64>) -> Scale {
        let mut sizes = Vec::new();
        let mut values = Vec::new();
        for (name, magnitude) in self.generator.names().iter().zip(magnitudes) {
            if name.is_size {
                sizes.push(magnitude);
            } else {
                values.push(magnitude);
            }
        }
        Scale::Names { sizes, values }
    }

    /// The exact scale of an input.
    pub fn scale_of(&self, input: &Input) -> Scale {
        let magnitude = |(least, most): (i128, i128)| most.max(-least) as u64;
        self.scale(input.ranges().into_iter().map(|range| range.map_or(0, magnitude)))
    }

    /// Whether that case would be different without the programs' constants.
    pub fn uses_constants(&self, seed: u64, index: u64) -> bool {
        self.generator.generate(seed, index).ok() != self.narrowed.generate(seed, index).ok()
    }

    /// The spec's TODO comments: the statement's constraints that it does not express yet.
    pub fn todos(&self) -> Vec<String> {
        self.written.todos()
    }
}
