//! Compares two outputs token by token, as streams. Only one token of each is held at a time.

use std::{
    fmt,
    io::{self, BufRead},
};

use gridproof_formats::printable;

/// How much of a long token is shown on each side of its first wrong byte.
const SHOWN: usize = 20;

/// The first place where an output is not the expected one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Difference {
    /// The line of the program's output, from 1, or of the expected one if the program's has ended.
    pub line: u64,
    /// Which token of that line, from 1.
    pub column: u64,
    /// The tokens, cut short and safe to print. `None` is the end of the output.
    pub expected: Option<String>,
    pub got: Option<String>,
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shown = |token: &Option<String>| match token {
            Some(token) => format!("`{token}`"),
            None => "the end of the output".into(),
        };
        let (expected, got) = (shown(&self.expected), shown(&self.got));
        write!(f, "line {}, token {}: expected {expected}, got {got}", self.line, self.column)
    }
}

/// `None` if the outputs have the same tokens. With a `tolerance`, two decimal numbers may differ
/// by that much, or by that share of the expected one.
pub(crate) fn first_difference(
    expected: impl BufRead,
    got: impl BufRead,
    tolerance: Option<f64>,
) -> io::Result<Option<Difference>> {
    let (mut expected, mut got) = (Tokens::new(expected), Tokens::new(got));
    loop {
        expected.advance()?;
        got.advance()?;
        let (right, given) = (&expected.token[..], &got.token[..]);
        if right.is_empty() && given.is_empty() {
            return Ok(None);
        }
        if right != given && !tolerance.is_some_and(|it| is_close(right, given, it)) {
            let same = right.iter().zip(given).take_while(|(a, b)| a == b).count();
            let (line, column) = if given.is_empty() { expected.place } else { got.place };
            let (expected, got) = (excerpt(right, same), excerpt(given, same));
            return Ok(Some(Difference { line, column, expected, got }));
        }
    }
}

struct Tokens<R> {
    input: R,
    /// Empty at the end of the input.
    token: Vec<u8>,
    /// The token's line, and its number in that line.
    place: (u64, u64),
}

impl<R: BufRead> Tokens<R> {
    fn new(input: R) -> Self {
        Self { input, token: Vec::new(), place: (1, 0) }
    }

    fn advance(&mut self) -> io::Result<()> {
        self.token.clear();
        loop {
            let buffer = self.input.fill_buf()?;
            let mut start = 0;
            while self.token.is_empty() && buffer.get(start).is_some_and(u8::is_ascii_whitespace) {
                if buffer[start] == b'\n' {
                    self.place = (self.place.0 + 1, 0);
                }
                start += 1;
            }
            let length = buffer[start..].iter().position(u8::is_ascii_whitespace);
            let end = length.map_or(buffer.len(), |length| start + length);
            let is_whole = length.is_some() || buffer.is_empty();
            self.token.extend_from_slice(&buffer[start..end]);
            self.input.consume(end);
            if is_whole {
                self.place.1 += 1;
                return Ok(());
            }
        }
    }
}

fn is_close(expected: &[u8], got: &[u8], tolerance: f64) -> bool {
    let (Some(expected), Some(got)) = (number(expected), number(got)) else { return false };
    // One rounding error more, so that 0.300001 is within 1e-6 of 0.3.
    (expected - got).abs() <= (tolerance + f64::EPSILON) * expected.abs().max(1.0)
}

/// `nan` and `inf` are words.
fn number(token: &[u8]) -> Option<f64> {
    str::from_utf8(token).ok()?.parse().ok().filter(|number: &f64| number.is_finite())
}

/// The part of a token around the byte `at`.
fn excerpt(token: &[u8], at: usize) -> Option<String> {
    if token.is_empty() {
        return None;
    }
    let starts_char = |&at: &usize| token.get(at).is_none_or(|byte| byte & 0xc0 != 0x80);
    let boundary = |at: usize| (at..at + 4).find(starts_char).unwrap_or(at);
    let start = if at > 2 * SHOWN { boundary(at - SHOWN) } else { 0 };
    let end = boundary(at.max(SHOWN) + SHOWN).min(token.len());
    let dots = |is_cut: bool| if is_cut { "..." } else { "" };
    let text = printable(&String::from_utf8_lossy(&token[start..end]));
    Some(format!(
        "{}{}{}",
        dots(start > 0),
        text.replace('\u{feff}', r"\u{feff}"),
        dots(end < token.len())
    ))
}

#[cfg(test)]
mod tests {
    use std::io::{BufReader, Read};

    use super::*;

    /// The result, which must not depend on where the buffers end.
    fn compare(expected: &str, got: &str, tolerance: Option<f64>) -> Option<String> {
        let results = [1, 2, 3, 4096].map(|size| {
            let [a, b] = [expected, got].map(|it| BufReader::with_capacity(size, it.as_bytes()));
            first_difference(a, b, tolerance).unwrap().map(|found| found.to_string())
        });
        assert!(results.iter().all(|result| *result == results[0]), "{results:?}");
        results[0].clone()
    }

    #[test]
    fn blanks_never_matter() {
        for got in ["12 ab\n3", "12\nab 3\n\n", " \t12  ab\r\n3 \r\n"] {
            assert_eq!(compare("12 ab\n3\n", got, None), None, "{got:?}");
        }
        assert_eq!(compare("", "\n", None), None);
    }

    #[test]
    fn the_first_difference_has_its_place() {
        for (got, message) in [
            ("1 YES\n\n2 4 5", "line 3, token 2: expected `3`, got `4`"),
            ("1 yes\n2 3", "line 1, token 2: expected `YES`, got `yes`"),
            ("1 YES\n23", "line 2, token 1: expected `2`, got `23`"),
            ("1.0", "line 1, token 1: expected `1`, got `1.0`"),
            ("1 YES 2", "line 2, token 2: expected `3`, got the end of the output"),
            ("1 YES 2 3\n\x1b", r"line 2, token 1: expected the end of the output, got `\x1b`"),
            ("\u{feff}1", r"line 1, token 1: expected `1`, got `\u{feff}1`"),
        ] {
            assert_eq!(compare("1 YES\n2 3\n", got, None).as_deref(), Some(message));
        }
    }

    #[test]
    fn a_tolerance_is_absolute_or_relative_and_only_for_numbers() {
        let agree = |(expected, got)| compare(expected, got, Some(1e-6)).is_none();
        let near = [("0.3", "0.300001"), ("0", "-0.000"), ("1e9", "1000000999"), ("nan", "nan")];
        let far = [("0.3", "0.3000011"), ("1e9", "1000001001"), ("1", "nan"), ("1e999", "2e999")];
        assert_eq!((near.map(agree), far.map(agree)), ([true; 4], [false; 4]));
        assert_eq!([("1", ""), ("1", "1,0"), ("inf", "1")].map(agree), [false; 3]);
    }

    #[test]
    fn a_long_token_is_shown_around_its_first_wrong_byte() {
        let [expected, got] = ["가", "나"].map(|it| format!("{0}{it}{0}", "다".repeat(1000)));
        let around = |it| format!("`...다다다다다다{it}다다다다다다...`");
        let message = format!("line 1, token 1: expected {}, got {}", around("가"), around("나"));
        assert_eq!(compare(&expected, &got, None), Some(message));
    }

    #[test]
    fn the_last_of_many_lines_counts() {
        let output =
            |last: &'static [u8]| BufReader::new(io::repeat(b'\n').take(1 << 20).chain(last));
        let found = first_difference(output(b"1"), output(b"2"), None).unwrap();
        assert_eq!(found.unwrap().line, (1 << 20) + 1);
    }
}
