//! Takes the numbers and the quoted words out of a program's source, in any language.

/// The integers that a source spells, sorted and each once.
///
/// It reads `200005`, `1_000`, `1'000`, `0x3f`, `2e5` and `10LL`, and powers written `10**9` or
/// `1 << 20`. Comments and strings are read too: a needless number costs only a few cases.
///
/// ```
/// assert_eq!(gridproof_spec::numbers_in("int a2[1 << 10], m = 2e5;"), [1, 10, 1024, 200_000]);
/// ```
pub fn numbers_in(source: &str) -> Vec<i128> {
    let is_in_word = |c: char| c.is_alphanumeric() || c == '_';
    let mut numbers = Vec::new();
    let mut rest = source;
    // The previous word, if it was a number. It is the left operand if `**` or `<<` follows it.
    let mut previous = None;
    while let Some(start) = rest.find(is_in_word) {
        let (between, word) = rest.split_at(start);
        let is_number = word.starts_with(|c: char| c.is_ascii_digit());
        let is_part = |c: char| is_in_word(c) || (is_number && matches!(c, '\'' | '.'));
        // Two dots are a range, as in `0..26`.
        let run = word.find(|c| !is_part(c)).unwrap_or(word.len());
        let end = word[..run].find("..").unwrap_or(run);
        let number = if is_number { literal(&word[..end]) } else { None };
        if let (Some(left), Some(right)) = (previous, number) {
            numbers.extend(power(left, between.trim(), right));
        }
        numbers.extend(number);
        previous = number;
        rest = &word[end..];
    }
    numbers.sort_unstable();
    numbers.dedup();
    numbers
}

/// The words in a source's string literals, sorted and each once.
///
/// A literal is whatever stands between two matching quotes on one line. It is split at spaces.
///
/// ```
/// assert_eq!(gridproof_spec::words_in(r#"if s in ('the', "not that")"#), ["not", "that", "the"]);
/// ```
pub fn words_in(source: &str) -> Vec<&str> {
    let mut words = Vec::new();
    for mut rest in source.lines() {
        while let Some(start) = rest.find(['"', '\'']) {
            let quote = &rest[start..=start];
            rest = &rest[start + 1..];
            if let Some((quoted, after)) = rest.split_once(quote) {
                words.extend(quoted.split_whitespace());
                rest = after;
            }
        }
    }
    words.sort_unstable();
    words.dedup();
    words
}

/// The value of a numeric literal, if it is an integer. A type suffix is ignored.
fn literal(word: &str) -> Option<i128> {
    let word = word.to_ascii_lowercase().replace(['_', '\''], "");
    for (prefix, radix) in [("0x", 16), ("0b", 2), ("", 10)] {
        let Some(body) = word.strip_prefix(prefix) else { continue };
        let (digits, suffix) =
            body.split_at(body.find(|c: char| !c.is_digit(radix)).unwrap_or(body.len()));
        if suffix.starts_with(['e', '.'])
            && let Ok(real) = word.parse::<f64>()
        {
            return (real.fract() == 0.0 && real < 1e19).then_some(real as i128);
        }
        return i128::from_str_radix(digits, radix).ok();
    }
    None
}

fn power(left: i128, operator: &str, right: i128) -> Option<i128> {
    let exponent = u32::try_from(right).ok()?;
    match operator {
        "**" => left.checked_pow(exponent),
        "<<" => left.checked_mul(2_i128.checked_pow(exponent)?),
        _ => None,
    }
}
