//! A folder's input spec, as a generator and as a validator.

use std::path::Path;

use gridproof_spec::{Input, Size, Spec};

use super::{
    Folder,
    layout::{read_case, shown_name, shown_path},
};
use crate::Error;

/// A spec that can make none of its first so many cases is taken to allow no input.
const CASES_TO_FAIL: u64 = 8;
/// How many edits of a case are drawn, to get one that the reference can finish.
const EDIT_DRAWS: u64 = 4;

pub(super) struct SpecFile {
    spec: Spec,
    /// The file's name, and its path as the user gave it. Both are safe to print.
    pub name: String,
    path: String,
}

impl SpecFile {
    /// Reads the spec, and holds it to the folder's stored inputs. That is what shows swapped sides
    /// and indices from 0, before they make inputs on which every program is wrong.
    pub fn open(file: &Path, folder: &Folder) -> Result<Self, Error> {
        let path = shown_path(file);
        let spec = Spec::parse(&read_case(file)?)
            .map_err(|error| Error::Request(format!("{path}: {error}")))?;
        for sample in &folder.fixed {
            if let Err(error) = spec.read(&read_case(&sample.path)?) {
                return Err(Error::Broken(format!(
                    "{path} refuses the sample {}, so one of the two is wrong: {error}",
                    sample.name
                )));
            }
        }
        Ok(Self { spec, name: shown_name(file), path })
    }

    /// The input as a value, or why it is illegal.
    pub fn read(&self, input: &str) -> Result<Input, String> {
        self.spec.read(input).map_err(|error| error.to_string())
    }

    /// Case `index` of `seed`, or a smaller one if that passes `cap`. It is `None` if a rule kept
    /// failing on this case, though not on all.
    pub fn generate(&self, seed: u64, index: u64, cap: Size) -> Result<Option<Input>, Error> {
        match self.spec.generate_within(seed, index, cap) {
            Ok(input) => Ok(Some(input)),
            Err(_) if (0..CASES_TO_FAIL).any(|it| self.spec.generate(seed, it).is_ok()) => Ok(None),
            Err(error) => Err(Error::Broken(format!("{}: {error}", self.path))),
        }
    }

    /// An input that is as large as the spec and `cap` allow.
    pub fn largest(&self, seed: u64, index: u64, cap: Size) -> Option<Input> {
        self.spec.at_limits_within(seed, index, cap).ok()
    }

    /// A legal input that is much like `base`.
    pub fn edit(&self, base: &str, seed: u64, index: u64, cap: Size) -> Option<Input> {
        let base = self.spec.read(base).ok()?;
        let mut edits = (0..EDIT_DRAWS).filter_map(|it| base.edit(seed, index * EDIT_DRAWS + it));
        edits.find(|edit| edit.size().fits(cap))
    }
}
