//! Cleans up limits that are pasted from a statement: bullets, lost exponents and indices such as
//! `A_i`.

use super::{Cursor, Parsed, Token};
use crate::{characters::is_blank, error::Place};
use std::collections::BTreeSet;

const BULLETS: [char; 8] = ['•', '◦', '▪', '‣', '・', '·', '●', '*'];
/// The exponents of the powers of two that limits are written with.
const USUAL_BITS: [i128; 7] = [30, 31, 32, 60, 62, 63, 64];

/// What follows the `- ` that starts a line.
fn after_dash(line: &str) -> Option<&str> {
    let rest = line.trim_start_matches(is_blank).strip_prefix('-')?;
    rest.starts_with(is_blank).then(|| rest.trim_start_matches(is_blank))
}

/// Whether these lines of rules are a list in Markdown. `- 10^9 <= x` may start with a minus too,
/// so there must be several lines, all with a dash. And after one dash there must be fewer than two
/// digits, which is unlikely for a negative limit.
pub fn is_dashed_list(lines: &[&str]) -> bool {
    let is_rule = |line: &&&str| {
        !line.trim_start_matches(is_blank).starts_with('#') && !line.chars().all(is_blank)
    };
    let items: Option<Vec<&str>> =
        lines.iter().filter(is_rule).map(|line| after_dash(line)).collect();
    let starts_small = |item: &&str| item.chars().take_while(char::is_ascii_digit).count() < 2;
    items.is_some_and(|items| items.len() > 1 && items.iter().any(starts_small))
}

/// A line of rules without its bullet.
pub fn without_bullet(line: &str, is_in_dashed_list: bool) -> &str {
    match after_dash(line) {
        Some(item) if is_in_dashed_list || item.starts_with(['$', '-', '−', '\\']) => item,
        _ => line.trim_start_matches(is_blank).strip_prefix(BULLETS).unwrap_or(line),
    }
}

/// Refuses a number that a browser makes of a power when it is copied: 10⁹ becomes `109`.
pub fn refuse_flattened_power(value: i128, written: &str, place: Place) -> Parsed<()> {
    let power = match value {
        _ if written.contains([',', 'e', 'E']) => return Ok(()),
        102..=109 => format!("10^{}", value - 100),
        1010..=1018 => format!("10^{}", value - 1000),
        _ if USUAL_BITS.contains(&(value - 200)) => format!("2^{}", value - 200),
        _ => return Ok(()),
    };
    let hundreds = value / 100 * 100;
    place.refuse(format!(
        "`{value}` may be {power}, as a browser copies it; write `{power}` for the power, \
         or `({hundreds}+{})` for the number",
        value - hundreds
    ))
}

/// The same rule with every index in brackets of its own, and `len(a)` for `a.length`. `names` are
/// those in the lines of the input, which may have an underscore themselves.
pub fn with_plain_indices(rule: &Cursor, names: &BTreeSet<String>) -> Cursor {
    let mut plain: Vec<(Token, Place)> = Vec::new();
    // For each open bracket, whether it holds indices, and where the name before it is in `plain`.
    let mut open: Vec<(bool, usize)> = Vec::new();
    let mut last_name = 0;
    let mut rule = rule.clone();
    loop {
        let place = rule.place();
        let symbol = |text| (Token::Symbol(text), place);
        let Some(token) = rule.take() else { return rule.with_tokens(plain) };
        match token {
            Token::Name(name) => {
                last_name = plain.len();
                let parts = name.rsplit_once('_').filter(|_| !names.contains(&name));
                match parts {
                    Some((stem, index))
                        if names.contains(&format!("{stem}{index}")) && !index.is_empty() =>
                    {
                        plain.push((Token::Name(format!("{stem}{index}")), place));
                    }
                    Some((stem, "")) if names.contains(stem) && rule.eat("{") => {
                        plain.extend([(Token::Name(stem.into()), place), symbol("[")]);
                        open.push((true, last_name));
                    }
                    Some((stem, index)) if names.contains(stem) && !index.is_empty() => {
                        plain.push((Token::Name(stem.into()), place));
                        for index in indices(index, names) {
                            plain.extend([symbol("["), (index, place), symbol("]")]);
                        }
                    }
                    _ => plain.push((Token::Name(name), place)),
                }
            }
            Token::Symbol(bracket @ ("(" | "[" | "{")) => {
                open.push((bracket == "[", last_name));
                plain.push(symbol(bracket));
            }
            Token::Symbol(bracket @ (")" | "]" | "}")) => {
                let (holds_indices, name) = open.pop().unwrap_or_default();
                last_name = name;
                plain.push(symbol(if holds_indices && bracket == "}" { "]" } else { bracket }));
            }
            Token::Symbol(",") if matches!(open.last(), Some((true, _))) => {
                plain.extend([symbol("]"), symbol("[")]);
            }
            Token::Symbol(".") if last_name < plain.len() && rule.eat("length") => {
                let start = plain[last_name].1;
                let call = [(Token::Name("len".into()), start), (Token::Symbol("("), start)];
                plain.splice(last_name..last_name, call);
                plain.push((Token::Symbol(")"), rule.since(place)));
            }
            Token::Symbol(",") if rule.has(0, "then") => {}
            other => plain.push((other, place)),
        }
    }
}

/// What follows the underscore of `A_1`, `A_i` or `A_ij`.
fn indices(written: &str, names: &BTreeSet<String>) -> Vec<Token> {
    if let Ok(number) = written.parse::<u64>() {
        return vec![Token::Number(number.into())];
    }
    if !names.contains(written) && written.chars().all(|c| "ijkl".contains(c)) {
        return written.chars().map(|c| Token::Name(c.into())).collect();
    }
    vec![Token::Name(written.into())]
}
