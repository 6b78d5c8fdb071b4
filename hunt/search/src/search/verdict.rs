//! The verdicts that follow from how a run ended, whatever the problem is, and the words for them.

use std::time::Duration;

use crate::{
    Verdict,
    run::{Cut, Ending, Run},
};

/// A verdict, and what there is to say about it beyond its name.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Rejection {
    pub verdict: Verdict,
    pub detail: Option<String>,
    /// The message of the problem's checker.
    pub checker: Option<String>,
    /// A sentence on the likely cause.
    pub hint: Option<String>,
}

impl Rejection {
    pub fn new(verdict: Verdict, detail: impl Into<String>) -> Self {
        Self { detail: Some(detail.into()), ..Self::plain(verdict) }
    }

    pub fn plain(verdict: Verdict) -> Self {
        Self { verdict, ..Self::default() }
    }

    /// The most specific text that it has: the checker's message, the detail, or the verdict's
    /// name.
    pub fn reason(self) -> String {
        self.checker.or(self.detail).unwrap_or_else(|| self.verdict.to_string())
    }
}

/// What the sanitizers and the C++ library's own checks print.
const SANITIZER_REPORTS: [&str; 3] = ["ERROR: AddressSanitizer:", "runtime error:", "Assertion '"];

/// Judges the way that a run ended. `None` leaves it to the output.
pub(crate) fn of_ending(run: &Run) -> Option<Rejection> {
    Some(match run.ending {
        Ending::Exit(0) => return None,
        Ending::Cut(Cut::Time | Cut::Stopped) => Rejection::plain(Verdict::TimeLimit),
        Ending::Cut(Cut::Idle) => {
            Rejection::new(Verdict::TimeLimit, "it was waiting, not computing")
        }
        Ending::Cut(Cut::Memory) => Rejection::plain(Verdict::MemoryLimit),
        Ending::Cut(Cut::Output) => Rejection::plain(Verdict::OutputLimit),
        _ if run.was_refused_memory() => {
            Rejection::new(Verdict::MemoryLimit, "an allocation was refused")
        }
        Ending::Exit(code) => Rejection::new(Verdict::Crash, format!("exit code {code}")),
        Ending::Signal(signal) => Rejection::new(Verdict::Crash, signal_name(signal)),
    })
}

/// Judges a run of the sanitizer build. Only a report counts: that build is slower and larger
/// than the one that the limits are meant for, and needs more stack.
pub(crate) fn of_sanitized(run: &Run) -> Option<Rejection> {
    let died = !matches!(run.ending, Ending::Exit(0) | Ending::Cut(_));
    let reported = SANITIZER_REPORTS.iter().any(|sign| run.stderr.contains(sign));
    (died && reported && !run.ran_out_of_room()).then(|| Rejection::plain(Verdict::Sanitizer))
}

/// What a sanitizer saw, in its own words: "index -1 out of bounds for type 'char [20]'".
pub(crate) fn sanitizer_headline(report: &str) -> Option<String> {
    report.lines().find_map(|line| {
        if let Some((_, check)) = line.split_once("Assertion '") {
            return Some(format!("the library's check '{check}"));
        }
        let (_, what) = SANITIZER_REPORTS.iter().find_map(|sign| line.split_once(sign))?;
        // The addresses change from run to run.
        let what = what.split(" on address").next()?.split(" on unknown address").next()?;
        Some(what.split(" 0x").next()?.trim().to_owned())
    })
}

/// A sanitizer's report without its banner, its map of memory, and the frames of other code.
pub(super) fn trimmed_report(report: &str) -> String {
    let is_noise = |line: &str| match line.trim_start() {
        frame if frame.starts_with('#') => !frame.contains("/submission."),
        line => {
            line.is_empty() || line.starts_with("=====") || line.starts_with("AddressSanitizer")
        }
    };
    let lines = report.lines().take_while(|line| !line.starts_with("SUMMARY"));
    lines.filter(|line| !is_noise(line)).collect::<Vec<_>>().join("\n")
}

/// Says so if `got` is what is left of `expected` in a fixed-width integer that is too narrow.
pub(crate) fn wrap_hint(expected: &str, got: &str) -> Option<String> {
    let expected = expected.parse::<i128>().ok()?;
    let got = got.parse::<i128>().ok()?;
    let wraps = |bits: &u32| {
        let modulus = 1_i128 << bits;
        let fits = (-modulus / 2..modulus).contains(&got);
        fits && expected != got && expected.rem_euclid(modulus) == got.rem_euclid(modulus)
    };
    // With fewer bits, or with an answer that means "none", a match would often be chance.
    let bits = [64, 32, 16].into_iter().find(wraps).filter(|&bits| bits > 16 || got.abs() > 1)?;
    Some(format!(
        "Likely mistake: an overflow. {got} is what {expected} becomes in a {bits}-bit integer."
    ))
}

/// A time limit as the report gives it, unrounded: `250 ms`, `2.125 s`.
pub(crate) fn limit_in_words(time: Duration) -> String {
    match time.as_millis() {
        millis @ 0..1000 => format!("{millis} ms"),
        _ => format!("{} s", time.as_secs_f64()),
    }
}

pub(crate) fn signal_name(signal: i32) -> String {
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
    fn a_number_that_wrapped_is_told_from_one_that_is_just_wrong() {
        for (expected, got, bits) in [
            ("35530", "-30006", "16-bit"),
            ("70000", "4464", "16-bit"),
            ("3000000000", "-1294967296", "32-bit"),
            ("-1", "4294967295", "32-bit"),
            ("18446744073709551617", "1", "64-bit"),
        ] {
            assert!(wrap_hint(expected, got).expect(got).contains(bits), "{got}");
        }
        for (expected, got) in [("35530", "35531"), ("65535", "-1"), ("5", "65541"), ("a", "1")] {
            assert_eq!(wrap_hint(expected, got), None, "{got}");
        }
    }
}
