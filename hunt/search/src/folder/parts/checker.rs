//! The checker, which says whether an output is right where more than one may be.

use std::{
    ffi::OsString,
    path::Path,
    sync::{Mutex, MutexGuard, PoisonError},
};

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{
    Part, Setup,
    ruling::{Ruling, ruling},
};
use crate::{
    Error,
    run::{Job, Mode, Output, Role, Run, Stop},
    search::fingerprint,
};

/// The files that a checker is given, in the order of its arguments.
const FILES: [&str; 4] = ["input", "output", "answer", "result"];

/// The checker is tested with wrong outputs on this many different cases. One would not do, since
/// an empty output may be right on a single case.
const SELF_TESTS: usize = 4;

pub(crate) struct Checker {
    part: Part,
    self_tests: Mutex<SelfTests>,
}

/// The state of the checker's tests with plainly wrong outputs.
#[derive(Default)]
struct SelfTests {
    /// A fingerprint of the input and the right output of each test so far.
    tried: Vec<u64>,
    /// In how many of those tests it accepted an empty output.
    empty_accepted: usize,
}

impl Checker {
    pub fn new(path: &Path, setup: &Setup) -> Self {
        Self { part: Part::new("checker", path, Role::Helper, setup), self_tests: Mutex::default() }
    }

    /// Why `output` is wrong, if it is. With no answer, the checker's ANSWER file is empty.
    pub fn rejection(
        &self,
        input: &str,
        output: &[u8],
        answer: Option<&[u8]>,
        stop: &Stop,
    ) -> Result<Option<String>, Error> {
        let run = self.run(input, output, answer.unwrap_or_default(), stop)?;
        let found = ruling(&self.part, &run);
        if found == Ruling::Right {
            self.try_wrong_outputs(input, answer.unwrap_or(output), answer, stop)?;
            return Ok(None);
        }
        // A checker that does not accept the answer proves nothing by refusing another output.
        let best = answer.map(|answer| self.judge_answer(input, answer, stop)).transpose()?;
        match (found, best) {
            (Ruling::Points(points), Some(Ruling::Points(most))) if points >= most => {
                self.try_wrong_outputs(input, answer.unwrap_or(output), answer, stop)?;
                Ok(None)
            }
            (Ruling::Points(_), _) => {
                Ok(Some(format!("only partly right: {}", self.part.message(&run))))
            }
            (Ruling::Failed | Ruling::Died, _) => {
                let shown = Output::from(output.to_vec()).excerpt();
                let mut when = format!(" on the output `{}`", self.part.excerpt(&shown));
                if answer.is_none() {
                    when += ", with an empty ANSWER file as there is no reference";
                }
                Err(self.fault(&run, &when))
            }
            _ => Ok(Some(self.part.message(&run))),
        }
    }

    /// Checks that the checker accepts this answer, and rejects outputs that are plainly wrong.
    pub fn self_test(&self, input: &str, answer: &[u8], stop: &Stop) -> Result<(), Error> {
        self.judge_answer(input, answer, stop)?;
        self.try_wrong_outputs(input, answer, Some(answer), stop)
    }

    /// The checker's ruling on the right answer itself. A rejection shows that the checker is
    /// broken, and is an error.
    fn judge_answer(&self, input: &str, answer: &[u8], stop: &Stop) -> Result<Ruling, Error> {
        let run = self.run(input, answer, answer, stop)?;
        match ruling(&self.part, &run) {
            Ruling::Wrong => {
                let why = self.part.message(&run);
                Err(self.part.broken(&format!("refuses the right answer itself: {why}")))
            }
            Ruling::Failed | Ruling::Died => Err(self.fault(&run, " on the right answer")),
            earned => Ok(earned),
        }
    }

    /// Gives the checker an empty output and a nonsense one in place of `right`. Either may be
    /// right in a rare problem. So the checker is broken only if it accepts the nonsense and does
    /// not refuse the empty output, or if it accepts the empty one in every test.
    fn try_wrong_outputs(
        &self,
        input: &str,
        right: &[u8],
        answer: Option<&[u8]>,
        stop: &Stop,
    ) -> Result<(), Error> {
        let mut self_tests = self.self_tests();
        if self_tests.tried.len() == SELF_TESTS || right.trim_ascii().is_empty() {
            return Ok(());
        }
        let key = xxh3_64_with_seed(right, fingerprint(input));
        if self_tests.tried.contains(&key) {
            return Ok(());
        }
        let judge = |output: &[u8]| {
            let run = self.run(input, output, answer.unwrap_or_default(), stop)?;
            Ok::<_, Error>(ruling(&self.part, &run))
        };
        let best = judge(right)?;
        let nonsense = nonsense_like(right);
        if !matches!(best, Ruling::Right | Ruling::Points(_)) {
            return self.judge_answer(input, right, stop).map(drop);
        }
        let of_empty = judge(b"")?;
        let empty_accepted = self_tests.empty_accepted + usize::from(of_empty == best);
        let is_empty_refused = of_empty != best && of_empty != Ruling::Died;
        let accepted = if !is_empty_refused && judge(nonsense.as_bytes())? == best {
            format!("`{}`", self.part.excerpt(&nonsense))
        } else if empty_accepted == SELF_TESTS {
            "an empty output".into()
        } else {
            self_tests.tried.push(key);
            self_tests.empty_accepted = empty_accepted;
            return Ok(());
        };
        Err(self.part.broken(&format!(
            "accepts {accepted} in place of `{}`. Its verdict is its exit code, which must be 1 \
             for a wrong output, and for an empty one",
            self.part.excerpt(&String::from_utf8_lossy(right)),
        )))
    }

    fn run(&self, input: &str, output: &[u8], answer: &[u8], stop: &Stop) -> Result<Run, Error> {
        let output = trimmed(output);
        let answer = trimmed(answer);
        let files = [(FILES[0], input.as_bytes()), (FILES[1], &output), (FILES[2], &answer)];
        let args = FILES.map(OsString::from);
        let collect = Some(FILES[3]);
        let job = Job { args: &args, files: &files, collect, ..Job::new(input.as_bytes()) };
        self.part.run(Mode::Quick, &job, stop)
    }

    /// The error for a checker that crashed, or said that it cannot judge.
    fn fault(&self, run: &Run, when: &str) -> Error {
        if ruling(&self.part, run) == Ruling::Died {
            return self.part.died(run, when);
        }
        self.part.failed(&Run { stderr: self.part.message(run), ..run.clone() }, when)
    }

    fn self_tests(&self) -> MutexGuard<'_, SelfTests> {
        self.self_tests.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// An output of the same form, so that a careless checker can read it, with every token changed.
fn nonsense_like(right: &[u8]) -> String {
    let change = |token: &str| match token.parse::<f64>() {
        Ok(_) => "-987654321",
        Err(_) => "nonsense",
    };
    let line = |line: &str| Vec::from_iter(line.split_whitespace().map(change)).join(" ");
    Vec::from_iter(String::from_utf8_lossy(right).lines().map(line)).join("\n")
}

/// The text with no blanks at the end of a line, and no blanks or line breaks at its own end. A
/// judge trims an output in this way before it calls a checker, and checkers count on that.
fn trimmed(text: &[u8]) -> Vec<u8> {
    let lines = text.trim_ascii_end().split(|&byte| byte == b'\n');
    Vec::from_iter(lines.map(<[u8]>::trim_ascii_end)).join(&b'\n')
}
