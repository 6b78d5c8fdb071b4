//! One line of a spec, cut into tokens. Pasted symbols and numbers are made plain here.

use super::{plain::PlainLine, scanner::named_class};
use crate::{
    characters::is_blank,
    error::{Mistake, Place},
    model::HUGE,
};

#[derive(Clone, Debug, PartialEq)]
pub enum Token {
    Number(i128),
    /// `digits` over 10^`decimals`.
    Real {
        digits: i128,
        decimals: u32,
    },
    Name(String),
    Quoted(String),
    Symbol(&'static str),
    /// A regular expression, as it was written.
    Pattern(String),
}

impl Token {
    /// Whether it is this symbol or word.
    pub fn is(&self, text: &str) -> bool {
        match self {
            Self::Symbol(symbol) => *symbol == text,
            Self::Name(name) => name == text,
            _ => false,
        }
    }
}

/// Where some text stands, which decides what may separate the groups of digits in a number.
#[derive(Clone, Copy, PartialEq)]
pub enum Context {
    /// Above `where`, a space starts another word.
    Layout,
    Rule,
    /// In the count of a pattern, a comma starts another number.
    Braces,
}

/// The words that start a rule on a whole list.
pub const STRUCTURE_WORDS: [&str; 5] = ["distinct", "sorted", "increasing", "tree", "graph"];

/// Each symbol with its spellings. A spelling comes before any shorter one that is its prefix.
const SYMBOLS: &[(&str, &[&str])] = &[
    ("<=", &["<=", "≤", "≦", "⩽", "\\leqslant", "\\leqq", "\\leq", "\\le"]),
    (">=", &[">=", "≥", "≧", "⩾", "\\geqslant", "\\geqq", "\\geq", "\\ge"]),
    ("!=", &["!=", "≠", "\\neq", "\\ne"]),
    ("=", &["==", "="]),
    ("<", &["<", "\\lt"]),
    (">", &[">", "\\gt"]),
    ("^", &["^", "**"]),
    ("*", &["*", "×", "·", "⋅", "∗", "\\times", "\\cdot"]),
    ("-", &["-", "−", "–"]),
    ("%", &["\\bmod"]),
    ("|", &["∣", "\\lvert", "\\rvert", "\\vert"]),
    ("{", &["\\{", "\\lbrace"]),
    ("}", &["\\}", "\\rbrace"]),
    ("..", &[".."]),
];
const PLAIN_SYMBOLS: &str = "+/%()[]{},:|.";
/// Each spelling of a word of the language in TeX or in symbols.
const WORDS: [(&str, &str); 6] = [
    ("\\min", "min"),
    ("\\max", "max"),
    ("\\sum", "sum"),
    ("\\frac", "\\frac"),
    ("\\in", "in"),
    ("∈", "in"),
];
/// The delimiters and spacing commands of TeX and Markdown, which are skipped.
const DECORATIONS: [&str; 13] = [
    "$", "`", "\\(", "\\)", "\\[", "\\]", "\\left", "\\right", "\\quad", "\\,", "\\;", "\\!", "\\ ",
];
/// What statements print between groups of three digits: a comma, its TeX forms, and spaces.
const DIGIT_SEPARATORS: [&str; 8] =
    [",", "\\,", "{,}", "\u{2009}", "\u{202f}", "\u{a0}", "\\ ", " "];
const SUPERSCRIPTS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹";
const QUOTES: [(char, char); 4] = [('"', '"'), ('\'', '\''), ('“', '”'), ('‘', '’')];

/// The tokens of `written`, which starts at `origin`.
pub fn cut(written: &str, origin: Place, context: Context) -> Result<Vec<(Token, Place)>, Mistake> {
    let PlainLine { text, offsets } = PlainLine::new(written);
    let mut tokens: Vec<(Token, Place)> = Vec::new();
    let mut open_braces = 0_usize;
    let mut rest = text.as_str();
    loop {
        let follows = |word: &str| {
            tokens.len() > 1
                && matches!(tokens.last(), Some((Token::Name(name), place))
                    if name == word && written[..place.end - origin.start].ends_with(word)
                        && !written[..place.end - origin.start].ends_with("\\in"))
        };
        rest = rest.trim_start_matches(is_blank);
        if !follows("in")
            && let Some(after) = DECORATIONS.iter().find_map(|it| rest.strip_prefix(it))
        {
            rest = after;
            continue;
        }
        let start = text.len() - rest.len();
        let place = |length: usize| Place {
            line: origin.line,
            start: origin.start + offsets[start],
            end: origin.start + offsets[start + length],
        };
        let as_written =
            |from: usize, to: usize| &written[offsets[start + from]..offsets[start + to]];
        let Some(first) = rest.chars().next().filter(|&c| c != '#') else { return Ok(tokens) };
        let (token, length) =
            if (follows("in") && is_pattern(rest)) || (follows("of") && first == '[') {
                let length = pattern_length(rest, follows("of"));
                (Token::Pattern(as_written(0, length).to_owned()), length)
            } else if first.is_ascii_digit() {
                let (token, length) =
                    number(rest, if open_braces > 0 { Context::Braces } else { context });
                (token.map_err(|cause| place(length).mistake(cause))?, length)
            } else if first.is_alphabetic() || first == '_' {
                let length = span(rest, |c| c.is_alphabetic() || c.is_ascii_digit() || c == '_');
                (Token::Name(rest[..length].to_owned()), length)
            } else if SUPERSCRIPTS.contains(first) {
                let length = span(rest, |c| SUPERSCRIPTS.contains(c));
                tokens.push((Token::Symbol("^"), place(length)));
                (superscript(&rest[..length]), length)
            } else if let Some(&(_, close)) = QUOTES.iter().find(|(open, _)| *open == first) {
                let inside = first.len_utf8();
                let Some(length) = rest[inside..].find(close) else {
                    return place(rest.len()).refuse("this quote is never closed");
                };
                let quoted = as_written(inside, inside + length).to_owned();
                (Token::Quoted(quoted), inside + length + close.len_utf8())
            } else {
                symbol(rest).map_err(|(cause, length)| place(length).mistake(cause))?
            };
        match token {
            Token::Symbol("{") => open_braces += 1,
            Token::Symbol("}") => open_braces = open_braces.saturating_sub(1),
            _ => {}
        }
        tokens.push((token, place(length)));
        rest = &rest[length..];
    }
}

/// The length of the start of `text` whose characters all pass.
fn span(text: &str, passes: impl Fn(char) -> bool) -> usize {
    text.find(|c| !passes(c)).unwrap_or(text.len())
}

fn superscript(text: &str) -> Token {
    let digits = text.chars().filter_map(|c| SUPERSCRIPTS.chars().position(|digit| digit == c));
    Token::Number(digits.fold(0, |value, digit| (value * 10 + digit as i128).min(1000)))
}

/// The symbol that `text` starts with, or why there is none. Either comes with its length.
fn symbol(text: &str) -> Result<(Token, usize), (String, usize)> {
    for (slip, meant) in [("=<", "<="), ("=>", ">=")] {
        if text.starts_with(slip) {
            return Err((format!("`{slip}` has no meaning in a spec; did you mean `{meant}`?"), 2));
        }
    }
    if let Some((spelling, word)) = WORDS.iter().find(|(spelling, _)| text.starts_with(spelling)) {
        return Ok((Token::Name((*word).to_owned()), spelling.len()));
    }
    for (plain, spellings) in SYMBOLS {
        if let Some(spelling) = spellings.iter().find(|spelling| text.starts_with(**spelling)) {
            return Ok((Token::Symbol(plain), spelling.len()));
        }
    }
    let first = text.chars().next().unwrap_or_default();
    match PLAIN_SYMBOLS.find(first) {
        Some(at) => Ok((Token::Symbol(&PLAIN_SYMBOLS[at..=at]), 1)),
        None => Err((format!("`{first}` has no meaning in a spec"), first.len_utf8())),
    }
}

/// Reads `12`, `1,000`, `2.5e5` or `0.25`, and gives its length.
fn number(text: &str, context: Context) -> (Result<Token, &'static str>, usize) {
    let digits_at = |at: usize| span(&text[at..], |c| c.is_ascii_digit());
    let mut end = digits_at(0);
    if end > 1 && text.starts_with('0') {
        let cause = "this number starts with a zero; write `100,000` with no space, \
                     and digits that are text in quotes";
        return (Err(cause), end);
    }
    let is_allowed = |separator: &str| match context {
        Context::Layout => separator != " ",
        Context::Rule => true,
        Context::Braces => separator != ",",
    };
    while let Some(separator) = DIGIT_SEPARATORS.iter().find(|it| text[end..].starts_with(**it))
        && digits_at(end + separator.len()) == 3
        && is_allowed(separator)
    {
        end += separator.len() + 3;
    }
    let decimals = if text[end..].starts_with('.') { digits_at(end + 1) } else { 0 };
    end += decimals + usize::from(decimals > 0);
    let digits: String = text[..end].chars().filter(char::is_ascii_digit).collect();
    let mut exponent = -(decimals as i32);
    if text[end..].starts_with(['e', 'E']) {
        let sign = usize::from(text[end + 1..].starts_with(['-', '+']));
        if let length @ 1.. = digits_at(end + 1 + sign) {
            let written = text[end + 1..][..sign + length].parse::<i16>();
            exponent += i32::from(written.unwrap_or(i16::MAX));
            end += 1 + sign + length;
        }
    }

    (number_token(&digits, exponent).ok_or("this number has too many digits"), end)
}

/// The token for `digits` times 10^`exponent`, unless that is too large or too precise.
fn number_token(digits: &str, exponent: i32) -> Option<Token> {
    let digits: i128 = digits.parse().ok()?;
    let unit = 10_i128.checked_pow(exponent.unsigned_abs()).filter(|&unit| unit < HUGE)?;
    if exponent >= 0 {
        digits.checked_mul(unit).filter(|&value| value < HUGE).map(Token::Number)
    } else {
        (digits < HUGE).then_some(Token::Real { digits, decimals: exponent.unsigned_abs() })
    }
}

/// Whether what follows `in` is a pattern, and not a set or a range.
fn is_pattern(text: &str) -> bool {
    let is_range = text.split_once("..").is_some_and(|(lo, _)| !lo.contains(['[', '\\', '|', '#']));
    !text.starts_with('{') && !is_range
}

/// A pattern runs to the end of the line, to a `#` that follows a space, or to another rule.
fn pattern_length(text: &str, is_one_class: bool) -> usize {
    let mut open_classes = 0;
    let mut in_braces = false;
    let mut is_escaped = false;
    let mut length = 0;
    for (at, c) in text.char_indices() {
        match c {
            _ if is_escaped => is_escaped = false,
            '\\' => is_escaped = true,
            '[' if open_classes == 0 || named_class(&text[at..]).is_some() => open_classes += 1,
            ']' if is_one_class && open_classes == 1 => return at + 1,
            ']' if open_classes > 0 => open_classes -= 1,
            '{' | '}' if open_classes == 0 => in_braces = c == '{',
            '#' if open_classes == 0 && length < at => break,
            _ if open_classes == 0 && !in_braces && at > 0 && starts_a_rule(&text[at..]) => break,
            _ if is_blank(c) => continue,
            _ => {}
        }
        length = at + c.len_utf8();
    }
    length
}

/// Whether the rest of a line starts another rule, as `, N <= 5` does, and so ends the pattern.
fn starts_a_rule(text: &str) -> bool {
    let Some(rest) = [",", " and ", " ("].iter().find_map(|joint| text.strip_prefix(joint)) else {
        return false;
    };
    let rule = rest.split(['[', '#']).next().unwrap_or(rest);
    let mut words = rule.split_whitespace();
    let compares = rule.contains(['<', '>', '=', '≤', '≥', '≠']) || rule.contains("\\le");
    (compares && rule.contains(char::is_alphabetic))
        || words.any(|word| word == "in" || STRUCTURE_WORDS.contains(&word))
}
