//! The judge: from what a run did to what it is called.

use std::fmt;

use crate::run::{Cut, Ending, Run};

/// The way in which a program failed on a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Verdict {
    /// It printed one number, and not the right one.
    Wrong,
    /// It printed something other than one plain number.
    Format,
    /// It ended by a signal, or with an exit code other than 0.
    Crash,
    /// It used too much time.
    TimeLimit,
    /// It used too much memory.
    MemoryLimit,
    /// It printed without end.
    OutputLimit,
    /// A sanitizer saw undefined behaviour in it.
    Sanitizer,
    /// It gave two answers to one board.
    Unstable,
}

impl Verdict {
    /// The verdict's name in a JSON report.
    pub fn name(self) -> &'static str {
        match self {
            Self::Wrong => "wrong",
            Self::Format => "format",
            Self::Crash => "crash",
            Self::TimeLimit => "time-limit",
            Self::MemoryLimit => "memory-limit",
            Self::OutputLimit => "output-limit",
            Self::Sanitizer => "sanitizer",
            Self::Unstable => "unstable",
        }
    }

    pub(crate) fn is_limit(self) -> bool {
        matches!(self, Self::TimeLimit | Self::MemoryLimit | Self::OutputLimit)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Wrong => "wrong answer",
            Self::Format => "wrong format",
            Self::Crash => "crash",
            Self::TimeLimit => "time limit exceeded",
            Self::MemoryLimit => "memory limit exceeded",
            Self::OutputLimit => "output limit exceeded",
            Self::Sanitizer => "undefined behaviour",
            Self::Unstable => "two answers to one board",
        })
    }
}

/// A verdict, and what there is to say about it beyond its name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Failure {
    pub verdict: Verdict,
    pub detail: Option<String>,
}

impl Failure {
    fn new(verdict: Verdict, detail: impl Into<String>) -> Option<Self> {
        Some(Self { verdict, detail: Some(detail.into()) })
    }

    fn plain(verdict: Verdict) -> Option<Self> {
        Some(Self { verdict, detail: None })
    }
}

/// What each runtime prints when an allocation is refused.
const OUT_OF_MEMORY: [&str; 6] = [
    "MemoryError",
    "std::bad_alloc",
    "heap out of memory",
    "Array buffer allocation failed",
    "memory allocation of",
    "Out of memory",
];

/// What the sanitizers and the C++ library's own checks print.
const SANITIZER_REPORTS: [&str; 3] = ["ERROR: AddressSanitizer:", "runtime error:", "Assertion '"];

/// Judges a run that was not called off. `None` is a pass.
pub(crate) fn judge(run: &Run, expected: &str) -> Option<Failure> {
    match run.ending {
        Ending::Exit(0) => compare(&run.stdout, expected),
        Ending::Cut(Cut::Time | Cut::Stopped) => Failure::plain(Verdict::TimeLimit),
        Ending::Cut(Cut::Idle) => Failure::new(Verdict::TimeLimit, "it was waiting, not computing"),
        Ending::Cut(Cut::Memory) => Failure::plain(Verdict::MemoryLimit),
        Ending::Cut(Cut::Output) => Failure::plain(Verdict::OutputLimit),
        _ if OUT_OF_MEMORY.iter().any(|sign| run.stderr.contains(sign)) => {
            Failure::new(Verdict::MemoryLimit, "an allocation was refused")
        }
        Ending::Exit(code) => Failure::new(Verdict::Crash, format!("exit code {code}")),
        Ending::Signal(signal) => Failure::new(Verdict::Crash, signal_name(signal)),
    }
}

/// Judges a run of the sanitizer build. Only a report counts: that build is slower and larger
/// than the one that the limits are meant for.
pub(crate) fn judge_sanitized(run: &Run) -> Option<Failure> {
    let died = !matches!(run.ending, Ending::Exit(0) | Ending::Cut(_));
    let reported = SANITIZER_REPORTS.iter().any(|sign| run.stderr.contains(sign));
    if died && reported { Failure::plain(Verdict::Sanitizer) } else { None }
}

/// Compares token by token, so that spacing and line ends never matter.
fn compare(output: &str, expected: &str) -> Option<Failure> {
    let tokens: Vec<&str> = output.split_ascii_whitespace().collect();
    let fault = match tokens[..] {
        [token] if token == expected => return None,
        [] => "it printed nothing",
        [token] if is_truth_value(token) => {
            "it printed a truth value, and the judge wants a number"
        }
        [token] if token.parse::<f64>().is_ok_and(|value| expected.parse() == Ok(value)) => {
            "the value is right, but the judge compares text"
        }
        [token] if is_integer(token) => return Failure::plain(Verdict::Wrong),
        [_] => "it printed something that is not a whole number",
        [.., last] if last == expected => "it printed something else before the right answer",
        [first, ..] if first == expected => "it printed something else after the right answer",
        _ => "it printed more than the one number that the judge wants",
    };
    Failure::new(Verdict::Format, fault)
}

fn is_truth_value(token: &str) -> bool {
    ["true", "false", "yes", "no"].iter().any(|word| token.eq_ignore_ascii_case(word))
}

fn is_integer(token: &str) -> bool {
    let digits = token.strip_prefix('-').unwrap_or(token);
    !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
}

fn signal_name(signal: i32) -> String {
    match signal {
        libc::SIGSEGV => "SIGSEGV, a bad address or a stack overflow".into(),
        libc::SIGBUS => "SIGBUS, a bad address".into(),
        libc::SIGABRT => "SIGABRT, it aborted".into(),
        libc::SIGFPE => "SIGFPE, a division by zero".into(),
        libc::SIGILL => "SIGILL, an illegal instruction".into(),
        libc::SIGKILL => "SIGKILL".into(),
        _ => format!("signal {signal}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spacing_never_matters() {
        for output in ["5", "5\n", " 5 \r\n\r\n", "\n\t5"] {
            assert_eq!(compare(output, "5"), None, "{output:?}");
        }
    }

    #[test]
    fn another_number_is_a_wrong_answer() {
        for output in ["4", "-1\n", "99999999999999999999999"] {
            assert_eq!(compare(output, "5"), Failure::plain(Verdict::Wrong), "{output:?}");
        }
    }

    #[test]
    fn each_fault_of_format_is_named() {
        for (output, words) in [
            ("", "nothing"),
            ("True\n", "truth value"),
            ("1.0\n", "compares text"),
            ("01\n", "compares text"),
            ("inf\n", "not a whole number"),
            ("\u{fffd}1\n", "not a whole number"),
            ("depth 3\n1\n", "before the right answer"),
            ("1\ndone\n", "after the right answer"),
            ("2 3\n", "more than the one number"),
        ] {
            let failure = compare(output, "1").expect(output);
            assert_eq!(failure.verdict, Verdict::Format, "{output:?}");
            assert!(failure.detail.unwrap().contains(words), "{output:?}");
        }
    }
}
