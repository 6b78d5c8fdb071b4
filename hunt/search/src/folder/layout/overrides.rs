//! The parts and rules that the user gives in place of a folder's own.

use std::path::PathBuf;

use crate::{Compare, Order};

/// Parts that replace a folder's own, or make up a problem that has no folder.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Overrides {
    /// Replaces every `correct*`.
    pub reference: Option<PathBuf>,
    /// Replaces `input.spec`.
    pub spec: Option<PathBuf>,
    /// The rules of `--where`, which generated inputs must meet on top of the spec's.
    pub narrowing: Option<String>,
    /// Replaces the `map` program, which turns what the spec made into the real input.
    pub map: Option<PathBuf>,
    /// If there are any, they replace every `generator*`. Each is a file, or a file and the
    /// arguments that go before the seed, such as `gen.py 5`.
    pub generators: Vec<PathBuf>,
    /// Replaces the validator.
    pub validator: Option<PathBuf>,
    /// Replaces the checker.
    pub checker: Option<PathBuf>,
    /// Replaces the interactor.
    pub interactor: Option<PathBuf>,
    /// By how much real numbers may differ, absolutely or relatively. This and the next three
    /// replace the folder's checker.
    pub tolerance: Option<f64>,
    /// How much blanks and line breaks count.
    pub compare: Option<Compare>,
    /// Whether `YES` passes for `Yes`.
    pub ignore_case: bool,
    /// Which items of an answer may come in any order.
    pub order: Option<Order>,
    /// A folder whose cases replace the fixed ones.
    pub samples: Option<PathBuf>,
    /// More folders of headers.
    pub include: Vec<PathBuf>,
}

impl Overrides {
    /// Whether the overrides need no folder: they say both what is right and where inputs come
    /// from.
    pub(crate) fn make_a_whole_problem(&self) -> bool {
        let has_inputs =
            self.spec.is_some() || self.samples.is_some() || !self.generators.is_empty();
        has_inputs && (self.reference.is_some() || self.interactor.is_some())
    }

    /// Whether they say how outputs are compared, and so replace the folder's checker.
    pub(super) fn has_comparison_rules(&self) -> bool {
        self.tolerance.is_some()
            || self.compare.is_some()
            || self.ignore_case
            || self.order.is_some()
    }
}
