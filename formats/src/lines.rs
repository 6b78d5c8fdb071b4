//! Line ends: LF, CRLF or CR.

/// The text with LF after every line, in place of CRLF, CR or nothing.
pub fn with_plain_lines(mut text: String) -> String {
    if text.contains('\r') {
        text = text.replace("\r\n", "\n").replace('\r', "\n");
    }
    if !text.is_empty() && !text.ends_with('\n') {
        text.push('\n');
    }
    text
}

/// The lines of a text, ended by LF, CRLF or CR.
pub(crate) fn raw_lines(text: &str) -> impl Iterator<Item = &str> {
    text.split('\n').flat_map(|line| line.strip_suffix('\r').unwrap_or(line).split('\r'))
}
