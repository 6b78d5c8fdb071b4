//! Judges an output that should be one number, and says what is amiss with any other.

use crate::{
    Verdict,
    search::{Rejection, wrap_hint},
};

/// Compares token by token, so that spacing and line ends never matter.
pub(super) fn compare(output: &str, expected: &str) -> Option<Rejection> {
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
        [token] if is_integer(token) => {
            let hint = wrap_hint(expected, token);
            return Some(Rejection { hint, ..Rejection::plain(Verdict::Wrong) });
        }
        [_] => "it printed something that is not a whole number",
        [.., last] if last == expected => "it printed something else before the right answer",
        [first, ..] if first == expected => "it printed something else after the right answer",
        _ => "it printed more than the one number that the judge wants",
    };
    Some(Rejection::new(Verdict::Format, fault))
}

fn is_truth_value(token: &str) -> bool {
    ["true", "false", "yes", "no"].iter().any(|word| token.eq_ignore_ascii_case(word))
}

fn is_integer(token: &str) -> bool {
    let digits = token.strip_prefix('-').unwrap_or(token);
    !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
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
            assert_eq!(compare(output, "5"), Some(Rejection::plain(Verdict::Wrong)), "{output:?}");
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
