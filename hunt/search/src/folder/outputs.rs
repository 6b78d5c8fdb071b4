//! Whether an output is right: token by token, within a tolerance, or by the problem's checker.

use std::{
    fs::File,
    io::{self, BufReader},
    path::Path,
};

use super::{
    Folder,
    compare::{Difference, first_difference},
    parts::{Checker, Setup},
};
use crate::{
    Error, Verdict,
    run::Stop,
    search::{Rejection, wrap_hint},
};

/// Two real numbers that are this close may well both be right.
const NEARLY_EQUAL: f64 = 1e-4;

const EMPTY_ANSWER: &str = "The right answer is empty here. If it should not be, see that the \
                            reference prints to standard output.";

/// How a problem judges an output.
pub(super) struct Outputs {
    checker: Option<Checker>,
    tolerance: Option<f64>,
}

impl Outputs {
    pub fn new(folder: &Folder, setup: &Setup) -> Self {
        let checker = folder.checker.as_ref().map(|path| Checker::new(path, setup));
        Self { checker, tolerance: folder.tolerance }
    }

    /// Why `output` is wrong, if it is. One with the answer's own tokens needs no checker.
    pub fn rejection(
        &self,
        input: &str,
        output: &Path,
        answer: &Path,
        stop: &Stop,
    ) -> Result<Option<Rejection>, Error> {
        let tolerance = if self.checker.is_some() { None } else { self.tolerance };
        let Some(difference) = first_difference(open(answer)?, open(output)?, tolerance)? else {
            return Ok(None);
        };
        let mut rejection = if is_blank(output)? {
            Rejection::new(Verdict::Format, "it printed nothing")
        } else {
            Rejection::new(Verdict::Wrong, difference.to_string())
        };
        match &self.checker {
            None if is_blank(answer)? => rejection.hint = Some(EMPTY_ANSWER.into()),
            None => rejection.hint = self.hint(&difference),
            Some(checker) => {
                rejection.checker = checker.objection(input, output, answer, stop)?;
                if rejection.checker.is_none() {
                    return Ok(None);
                }
                self.try_checker(input, answer, stop)?;
            }
        }
        Ok(Some(rejection))
    }

    /// A checker that refuses the right answer proves nothing by refusing another.
    pub fn try_checker(&self, input: &str, answer: &Path, stop: &Stop) -> Result<(), Error> {
        let Some(checker) = &self.checker else { return Ok(()) };
        match checker.objection(input, answer, answer, stop)? {
            None => Ok(()),
            Some(why) => Err(Error::Broken(format!(
                "the checker {} refuses the right answer itself: {why}",
                checker.path().display()
            ))),
        }
    }

    fn hint(&self, difference: &Difference) -> Option<String> {
        let (expected, got) = (difference.expected.as_ref()?, difference.got.as_ref()?);
        if expected.eq_ignore_ascii_case(got) {
            return Some("The two differ in letter case alone, and that counts.".into());
        }
        let (right, given) = (expected.parse::<f64>().ok()?, got.parse::<f64>().ok()?);
        let is_near = (right - given).abs() <= NEARLY_EQUAL * right.abs().max(1.0);
        if is_near && expected.contains('.') && self.tolerance.is_none() {
            let hint = "The numbers are close, but they are compared as text. If the judge allows \
                        an error, give it: --tolerance 1e-6.";
            return Some(hint.into());
        }
        wrap_hint(expected, got)
    }
}

fn is_blank(path: &Path) -> io::Result<bool> {
    Ok(first_difference(io::empty(), open(path)?, None)?.is_none())
}

fn open(path: &Path) -> io::Result<BufReader<File>> {
    File::open(path).map(BufReader::new)
}
