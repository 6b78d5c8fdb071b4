//! Separates what a function returned from what it printed.

/// Every driver prints this, the answer, and a line break. JSON holds no line break of its own.
const MARKER: &str = "\ngridproof answer: ";

/// The standard output of a driven program.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Output {
    /// The answer as JSON, or `None` if the function never returned.
    pub answer: Option<String>,
    /// All that the source itself printed.
    pub printed: String,
}

/// Takes the driver's line out of `stdout`.
pub fn split_output(stdout: &str) -> Output {
    // Text that was still in a buffer of the source's comes after the answer.
    let parts = stdout.rsplit_once(MARKER).and_then(|(before, rest)| {
        let (answer, after) = rest.split_once('\n')?;
        Some((answer, [before, after].concat()))
    });
    match parts {
        Some((answer, printed)) => Output { answer: Some(answer.into()), printed },
        None => Output { answer: None, printed: stdout.into() },
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_last_whole_line_of_the_driver_is_the_answer() {
        for (stdout, answer, printed) in [
            ("\ngridproof answer: [1]\n", Some("[1]"), ""),
            ("a\ngridproof answer: 1\nb\n", Some("1"), "ab\n"),
            ("\ngridproof answer: 1\ngridproof answer: 2\n", Some("2"), "\ngridproof answer: 1"),
            ("\ngridproof answer: 12", None, "\ngridproof answer: 12"),
            ("7\n", None, "7\n"),
        ] {
            let output = split_output(stdout);
            assert_eq!((output.answer.as_deref(), &*output.printed), (answer, printed));
        }
    }
}
