//! One line of a spec, cut into tokens. Pasted symbols and numbers are made plain here.

use crate::{
    error::{Mistake, Place, is_blank},
    model::HUGE,
};

#[derive(Clone, Debug, PartialEq)]
pub enum Token {
    Number(i128),
    Name(String),
    Quoted(String),
    Symbol(&'static str),
    /// A regular expression, as it was written.
    Pattern(String),
}

/// Each spelling with its plain form. A longer spelling comes before one that it starts with.
const SYMBOLS: &[(&str, &[&str])] = &[
    ("<=", &["<=", "≤", "≦", "⩽", "\\leqslant", "\\leqq", "\\leq", "\\le"]),
    (">=", &[">=", "≥", "≧", "⩾", "\\geqslant", "\\geqq", "\\geq", "\\ge"]),
    ("!=", &["!=", "≠", "\\neq", "\\ne"]),
    ("=", &["==", "="]),
    ("<", &["<", "＜", "\\lt"]),
    (">", &[">", "＞", "\\gt"]),
    ("^", &["^", "**"]),
    ("*", &["*", "×", "·", "⋅", "\\times", "\\cdot"]),
    ("-", &["-", "−", "–"]),
    ("..", &[".."]),
];
const PLAIN_SYMBOLS: &str = "+/%()[]{},:|.";
/// What statements print between groups of three digits: a comma, its TeX forms, and thin spaces.
const DIGIT_SEPARATORS: [&str; 5] = [",", "\\,", "{,}", "\u{2009}", "\u{202f}"];
const SUPERSCRIPTS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹";
const QUOTES: [(char, char); 4] = [('"', '"'), ('\'', '\''), ('“', '”'), ('‘', '’')];

/// The tokens of `text`, which starts at `origin`. Within braces a comma always separates.
pub fn cut(text: &str, origin: Place, mut braces: usize) -> Result<Vec<(Token, Place)>, Mistake> {
    let mut tokens: Vec<(Token, Place)> = Vec::new();
    let mut rest = text;
    loop {
        rest = rest.trim_start_matches(|c| is_blank(c) || c == '$');
        let start = origin.start + text.len() - rest.len();
        let place = |length: usize| Place { line: origin.line, start, end: start + length };
        let Some(first) = rest.chars().next().filter(|&c| c != '#') else { return Ok(tokens) };
        let after = |word: &str| {
            tokens.len() > 1
                && matches!(tokens.last(), Some((Token::Name(name), _)) if name == word)
        };
        let (token, length) = if (after("in") && is_pattern(rest)) || (after("of") && first == '[')
        {
            let length = pattern_length(rest, after("of"));
            (Token::Pattern(rest[..length].to_owned()), length)
        } else if first.is_ascii_digit() {
            let (value, length) = number(rest, braces > 0);
            (Token::Number(value.map_err(|cause| place(length).mistake(cause))?), length)
        } else if first.is_alphabetic() || first == '_' {
            let length = span(rest, |c| c.is_alphabetic() || c.is_ascii_digit() || c == '_');
            (Token::Name(rest[..length].to_owned()), length)
        } else if SUPERSCRIPTS.contains(first) {
            let length = span(rest, |c| SUPERSCRIPTS.contains(c));
            let digits = rest[..length]
                .chars()
                .filter_map(|c| SUPERSCRIPTS.chars().position(|digit| digit == c));
            tokens.push((Token::Symbol("^"), place(length)));
            (
                Token::Number(
                    digits.fold(0, |value, digit| (value * 10 + digit as i128).min(1000)),
                ),
                length,
            )
        } else if let Some((_, close)) = QUOTES.iter().find(|(open, _)| *open == first) {
            let Some((inside, _)) = rest[first.len_utf8()..].split_once(*close) else {
                return place(rest.len()).refuse("this quote is never closed");
            };
            (Token::Quoted(inside.to_owned()), first.len_utf8() + inside.len() + close.len_utf8())
        } else if rest.starts_with("=<") {
            return place(2).refuse("`=<` has no meaning in a spec; did you mean `<=`?");
        } else if rest.starts_with("=>") {
            return place(2).refuse("`=>` has no meaning in a spec; did you mean `>=`?");
        } else if let Some((symbol, length)) = symbol(rest) {
            braces =
                (braces + usize::from(symbol == "{")).saturating_sub(usize::from(symbol == "}"));
            (Token::Symbol(symbol), length)
        } else {
            return place(first.len_utf8()).refuse(format!("`{first}` has no meaning in a spec"));
        };
        tokens.push((token, place(length)));
        rest = &rest[length..];
    }
}

/// The length of the start of `text` whose characters all pass.
fn span(text: &str, passes: impl Fn(char) -> bool) -> usize {
    text.find(|c| !passes(c)).unwrap_or(text.len())
}

fn symbol(text: &str) -> Option<(&'static str, usize)> {
    for (plain, spellings) in SYMBOLS {
        if let Some(spelling) = spellings.iter().find(|spelling| text.starts_with(**spelling)) {
            return Some((plain, spelling.len()));
        }
    }
    let at = PLAIN_SYMBOLS.find(text.chars().next()?)?;
    Some((&PLAIN_SYMBOLS[at..=at], 1))
}

/// Reads `12`, `1,000` or `2.5e5`, and gives its length.
fn number(text: &str, in_braces: bool) -> (Result<i128, &'static str>, usize) {
    let digits_at = |at: usize| span(&text[at..], |c| c.is_ascii_digit());
    let digits_after = |at: usize, marks: &[char]| {
        if text[at..].starts_with(marks) { digits_at(at + 1) } else { 0 }
    };
    let mut end = digits_at(0);
    if end > 1 && text.starts_with('0') {
        let cause = "this number starts with a zero; write `100,000` with no space, \
                     and digits that are text in quotes";
        return (Err(cause), end);
    }
    while let Some(separator) = DIGIT_SEPARATORS.iter().find(|it| text[end..].starts_with(**it))
        && digits_at(end + separator.len()) == 3
        && !(in_braces && *separator == ",")
    {
        end += separator.len() + 3;
    }
    let decimals = digits_after(end, &['.']);
    end += decimals + usize::from(decimals > 0);
    let digits: String = text[..end].chars().filter(char::is_ascii_digit).collect();
    let mut exponent = 0;
    if let length @ 1.. = digits_after(end, &['e', 'E']) {
        exponent = text[end + 1..][..length].parse().unwrap_or(u32::MAX);
        end += 1 + length;
    }
    let Some(zeros) = exponent.checked_sub(decimals as u32) else {
        return (
            Err(
                "values are integers; give a real number a pattern, such as `x in [0-9]\\.[0-9]{2}`",
            ),
            end,
        );
    };
    let value =
        digits.parse().ok().and_then(|value: i128| value.checked_mul(10_i128.checked_pow(zeros)?));
    (value.filter(|&value| value < HUGE).ok_or("this number is too large"), end)
}

/// Whether what follows `in` is a pattern, and not a set or a range.
fn is_pattern(text: &str) -> bool {
    let is_range = text.split_once("..").is_some_and(|(lo, _)| !lo.contains(['[', '\\', '|', '#']));
    !text.starts_with('{') && !is_range
}

/// A pattern runs to the end of the line, or to a `#` that follows a space outside brackets.
fn pattern_length(text: &str, is_one_class: bool) -> usize {
    let (mut in_class, mut is_escaped, mut length) = (false, false, 0);
    for (at, c) in text.char_indices() {
        match c {
            _ if is_escaped => is_escaped = false,
            '\\' => is_escaped = true,
            '[' => in_class = true,
            ']' if is_one_class => return at + 1,
            ']' => in_class = false,
            '#' if !in_class && length < at => break,
            _ if is_blank(c) => continue,
            _ => {}
        }
        length = at + c.len_utf8();
    }
    length
}
