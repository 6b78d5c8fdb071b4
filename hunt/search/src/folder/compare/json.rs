//! A JSON value that keeps its text.
//!
//! [`Value`] alone would not do, since it drops the last digits of an integer of over 64 bits. So
//! lists are split here, and `serde_json` parses each item that is no list.

use serde_json::{Deserializer, Value};

/// How deeply lists may nest. The parser and the comparison recurse, and the text is untrusted.
const MOST_DEPTH: usize = 127;

pub(super) struct Json<'a> {
    /// The value as it was printed.
    pub text: &'a str,
    pub content: Content<'a>,
}

pub(super) enum Content<'a> {
    List(Vec<Json<'a>>),
    Leaf(Value),
}

impl<'a> Json<'a> {
    /// `None` unless the text is exactly one JSON value.
    pub fn parse(text: &'a [u8]) -> Option<Self> {
        let (value, rest) = parse_value(str::from_utf8(text).ok()?, 0)?;
        rest.is_empty().then_some(value)
    }
}

/// The value at the start of `text`, and what follows it and its trailing blanks. `depth` is the
/// number of lists around the value.
fn parse_value(text: &str, depth: usize) -> Option<(Json<'_>, &str)> {
    let text = text.trim_ascii_start();
    let (content, rest) = match text.strip_prefix('[') {
        Some(items) => parse_list(items, depth + 1)?,
        None => parse_leaf(text)?,
    };
    let value = Json { text: &text[..text.len() - rest.len()], content };
    Some((value, rest.trim_ascii_start()))
}

/// Parses a list from just after its opening bracket.
fn parse_list(mut text: &str, depth: usize) -> Option<(Content<'_>, &str)> {
    if depth > MOST_DEPTH {
        return None;
    }
    let mut items = Vec::new();
    loop {
        if let Some(rest) = text.trim_ascii_start().strip_prefix(']') {
            return Some((Content::List(items), rest));
        }
        if !items.is_empty() {
            text = text.strip_prefix(',')?;
        }
        let (item, rest) = parse_value(text, depth)?;
        items.push(item);
        text = rest;
    }
}

fn parse_leaf(text: &str) -> Option<(Content<'_>, &str)> {
    let mut values = Deserializer::from_str(text).into_iter();
    let value = values.next()?.ok()?;
    Some((Content::Leaf(value), &text[values.byte_offset()..]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_accepts_what_serde_json_accepts() {
        const PIECES: [&str; 8] = ["[", "]", ",", " ", "1", "null", r#""],""#, r#"{"a":[]}"#];
        let short =
            (0..8_usize.pow(5)).map(|n| (0..5).map(|at| PIECES[n >> (3 * at) & 7]).collect());
        let deep = [127, 128, 100_000].map(|depth| "[".repeat(depth) + &"]".repeat(depth));
        for text in short.chain(deep) {
            let expected = serde_json::from_str::<Value>(&text).ok().map(|_| text.trim());
            assert_eq!(Json::parse(text.as_bytes()).map(|json| json.text), expected, "{text}");
        }
    }
}
