//! Line ends as a judge stores them.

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
