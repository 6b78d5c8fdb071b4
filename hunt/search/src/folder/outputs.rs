//! Whether an output is right: by the problem's checker, or else by a comparison with the answer.

use super::{
    Folder,
    compare::{Compare, Comparison, Difference, Order, has_layout},
    parts::{Checker, Setup},
};
use crate::{
    Error, Verdict,
    run::Stop,
    search::{Rejection, wrap_hint},
};

/// The errors that statements commonly allow, the stricter first.
const USUAL_TOLERANCES: [f64; 2] = [1e-6, 1e-4];
/// LeetCode allows a function's real numbers this error, whether the statement says so or not.
const TOLERANCE_OF_VALUES: f64 = 1e-5;

const EMPTY_ANSWER: &str = "The right answer is empty here. If it should not be, see that the \
                            reference prints to standard output.";

/// How a problem judges an output.
pub(crate) struct Outputs {
    checker: Option<Checker>,
    comparison: Comparison,
    /// Set if no flag or stored answer says whether blanks count. That is then inferred from each
    /// answer.
    infers_layout: bool,
    /// Whether each answer is one JSON value, as a function returns.
    are_values: bool,
}

impl Outputs {
    /// The judging of programs that print their answers.
    pub fn new(folder: &Folder, setup: &Setup) -> Self {
        let layout = folder.layout();
        Self {
            checker: folder.checker.as_ref().map(|path| Checker::new(path, setup)),
            comparison: Comparison {
                layout: layout.unwrap_or_default(),
                tolerance: folder.tolerance(),
                ignore_case: folder.ignore_case,
                order: folder.order,
            },
            infers_layout: layout.is_none(),
            are_values: false,
        }
    }

    /// The judging of functions, whose answer is one JSON value.
    pub fn of_values(folder: &Folder, setup: &Setup) -> Self {
        let mut outputs = Self::new(folder, setup);
        outputs.comparison.layout = Compare::Tokens;
        outputs.comparison.tolerance = folder.given_tolerance.or(Some(TOLERANCE_OF_VALUES));
        Self { infers_layout: false, are_values: true, ..outputs }
    }

    pub fn has_checker(&self) -> bool {
        self.checker.is_some()
    }

    /// Why `output` is wrong, if it is. With no answer, only a checker can reject it.
    pub fn rejection(
        &self,
        input: &str,
        output: &[u8],
        answer: Option<&[u8]>,
        stop: &Stop,
    ) -> Result<Option<Rejection>, Error> {
        if answer == Some(output) {
            return Ok(None);
        }
        let Some(checker) = &self.checker else {
            return Ok(answer.and_then(|answer| self.rejection_by_comparison(answer, output)));
        };
        let Some(message) = checker.rejection(input, output, answer, stop)? else {
            return Ok(None);
        };
        let difference = answer.and_then(|it| self.difference(Comparison::default(), it, output));
        Ok(Some(Rejection { checker: Some(message), ..wrong(output, difference) }))
    }

    /// Checks that the checker accepts this answer and rejects nonsense. A run in which every
    /// output equals its answer would otherwise never call it.
    pub fn test_checker(&self, input: &str, answer: &[u8], stop: &Stop) -> Result<(), Error> {
        match &self.checker {
            Some(checker) => checker.self_test(input, answer, stop),
            None => Ok(()),
        }
    }

    fn rejection_by_comparison(&self, answer: &[u8], output: &[u8]) -> Option<Rejection> {
        let mut comparison = self.comparison;
        if self.infers_layout && has_layout(answer) {
            comparison.layout = Compare::Lines;
        }
        let difference = self.difference(comparison, answer, output)?;
        let hint = if answer.trim_ascii().is_empty() {
            Some(EMPTY_ANSWER.into())
        } else {
            let overflow = || difference.items.as_ref().and_then(|(a, b)| wrap_hint(a, b));
            self.option_hint(comparison, answer, output).or_else(overflow)
        };
        Some(Rejection { hint, ..wrong(output, Some(difference)) })
    }

    fn difference(&self, by: Comparison, answer: &[u8], output: &[u8]) -> Option<Difference> {
        if self.are_values { by.of_values(answer, output) } else { by.of_text(answer, output) }
    }

    /// A hint that names the option with which the output would have passed.
    fn option_hint(&self, strict: Comparison, answer: &[u8], output: &[u8]) -> Option<String> {
        let passes = |other| other != strict && self.difference(other, answer, output).is_none();
        let hint = |what: &str, option: &str| {
            Some(format!("The two differ {what} alone. If the judge allows that, add {option}."))
        };
        for layout in [Compare::Lines, Compare::Tokens] {
            if strict.layout != Compare::Tokens && passes(Comparison { layout, ..strict }) {
                return hint("in blanks and line breaks", &format!("--compare {layout}"));
            }
        }
        if passes(Comparison { ignore_case: true, ..strict }) {
            return hint("in letter case", "--ignore-case");
        }
        for tolerance in USUAL_TOLERANCES {
            let is_looser = strict.tolerance.is_none_or(|given| given < tolerance);
            if is_looser && passes(Comparison { tolerance: Some(tolerance), ..strict }) {
                return hint("in how numbers are rounded", &format!("--tolerance {tolerance:e}"));
            }
        }
        for (order, option) in [(Order::Any, "--any-order"), (Order::Deep, "--any-order=deep")] {
            if passes(Comparison { order, ..strict }) {
                return hint("in order", option);
            }
        }
        None
    }
}

fn wrong(output: &[u8], difference: Option<Difference>) -> Rejection {
    if output.trim_ascii().is_empty() {
        return Rejection::new(Verdict::Format, "it printed nothing");
    }
    Rejection { detail: difference.map(|it| it.message), ..Rejection::plain(Verdict::Wrong) }
}
