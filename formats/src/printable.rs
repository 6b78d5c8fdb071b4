//! Other people's text, made safe to show.

/// Makes text safe to print within one line of a terminal. Control characters (line breaks and
/// tabs too) and the marks that reorder text become visible escapes; all else is kept.
///
/// ```
/// assert_eq!(gridproof_formats::printable("답\x1b[2J\n"), r"답\x1b[2J\n");
/// ```
pub fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '\0'..='\x1f' | '\x7f' => safe.extend((c as u8).escape_ascii().map(char::from)),
            '\u{80}'..='\u{9f}'
            | '\u{61c}'
            | '\u{200e}'..='\u{200f}'
            | '\u{2028}'..='\u{202e}'
            | '\u{2066}'..='\u{2069}' => safe.extend(c.escape_unicode()),
            _ => safe.push(c),
        }
    }
    safe
}
