//! Compares an output with an answer, as a judge without a checker does.

mod json;
#[cfg(test)]
mod tests;
mod text;
mod unordered;
mod values;

use std::{fmt, str::FromStr};

/// How much the blanks and line breaks of an output count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Compare {
    /// Blanks and line breaks only separate tokens.
    #[default]
    Tokens,
    /// They count, except at the end of a line and at the end of the output.
    Lines,
    /// Every byte counts.
    Exact,
}

impl FromStr for Compare {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let all = [Self::Tokens, Self::Lines, Self::Exact];
        let found = all.into_iter().find(|it| it.to_string().eq_ignore_ascii_case(name));
        found.ok_or_else(|| "must be `tokens`, `lines` or `exact`".into())
    }
}

impl fmt::Display for Compare {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Tokens => "tokens",
            Self::Lines => "lines",
            Self::Exact => "exact",
        })
    }
}

/// Which items of an answer may come in any order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Order {
    /// None may: the order counts.
    #[default]
    Fixed,
    /// The answer's lines, or the items of its outermost list.
    Any,
    /// Also the tokens of each line, or the items of every list.
    Deep,
}

/// The rules for comparing an output with the answer: which differences do not count.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Comparison {
    pub layout: Compare,
    /// By how much real numbers may differ, absolutely or relatively.
    pub tolerance: Option<f64>,
    pub ignore_case: bool,
    pub order: Order,
}

/// The first way in which an output is not the answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Difference {
    /// The difference in words, safe to print.
    pub message: String,
    /// The expected item and the one in its place, where there are both.
    pub items: Option<(String, String)>,
}

impl Difference {
    /// A difference at `place`. An item of `None` stands for the end of the output.
    fn at(place: &str, expected: Option<&[u8]>, got: Option<&[u8]>) -> Self {
        let pairs = expected.unwrap_or_default().iter().zip(got.unwrap_or_default());
        let same = pairs.take_while(|(a, b)| a == b).count();
        let expected = expected.map(|item| excerpt(item, same));
        let got = got.map(|item| excerpt(item, same));
        let shown = |item: &Option<String>| match item.as_deref() {
            Some("") => "an empty line".into(),
            Some(item) => format!("`{item}`"),
            None => "the end of the output".to_owned(),
        };
        let message = format!("{place}: expected {}, got {}", shown(&expected), shown(&got));
        Self { message, items: expected.zip(got) }
    }

    fn plain(message: String) -> Self {
        Self { message, items: None }
    }
}

impl Comparison {
    fn is_same_word(&self, expected: &[u8], got: &[u8]) -> bool {
        expected == got || self.ignore_case && expected.eq_ignore_ascii_case(got)
    }

    fn is_close(&self, expected: f64, got: f64) -> bool {
        // The tolerance is widened by one rounding error, so that 0.300001 is within 1e-6 of 0.3.
        let allowed = self.tolerance.map_or(0.0, |tolerance| tolerance + f64::EPSILON);
        (expected - got).abs() <= allowed * expected.abs().max(1.0)
    }
}

/// Whether some line has a blank at its start, or two in a row, as a picture or a table has.
pub(crate) fn has_layout(answer: &[u8]) -> bool {
    answer.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_end).any(|line| {
        line.first().is_some_and(u8::is_ascii_whitespace)
            || line.windows(2).any(|pair| pair.iter().all(u8::is_ascii_whitespace))
    })
}

/// How much of a long item is shown on each side of its first wrong byte.
const SHOWN: usize = 20;

/// The part of an item around the byte `at`, with invisible characters escaped.
fn excerpt(item: &[u8], at: usize) -> String {
    let starts_char = |&at: &usize| item.get(at).is_none_or(|byte| byte & 0xc0 != 0x80);
    let boundary = |at: usize| (at..at + 4).find(starts_char).unwrap_or(at);
    let start = if at > 2 * SHOWN { boundary(at - SHOWN) } else { 0 };
    let end = boundary(at.max(SHOWN) + SHOWN).min(item.len());
    let mut text = String::from(if start > 0 { "..." } else { "" });
    for c in gridproof_formats::printable(&String::from_utf8_lossy(&item[start..end])).chars() {
        if c != ' ' && c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}') {
            text.extend(c.escape_unicode());
        } else {
            text.push(c);
        }
    }
    text + if end < item.len() { "..." } else { "" }
}
