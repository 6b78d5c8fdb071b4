//! The comment mark that code puts in front of each line of a board.

use super::{
    Framing, Syntax, UnquotedError, header,
    line::{Folded, Span},
    literal,
};

/// Splits a comment mark off the line. `/*` counts as `*`, which the lines after it have.
fn uncommented(line: Span) -> (Option<&'static str>, Span) {
    let run = |from: usize, of| from + line.text[from..].iter().take_while(|&&b| b == of).count();
    let (mark, length) = match line.text {
        [b'/', b'/', ..] => ("//", run(0, b'/')),
        [b'/', b'*', ..] => ("*", run(1, b'*')),
        [b'*'] | [b'*', b' ', ..] => ("*", 1),
        [b'#'] | [b'#', b' ', ..] => ("#", 1),
        [b'>'] | [b'>', b' ', ..] => (">", 1),
        _ => return (None, line),
    };
    let rest = line.part(length..line.text.len());
    match rest.text.strip_suffix(b"*/") {
        Some(inside) if mark == "*" => (Some(mark), rest.part(0..inside.len())),
        _ => (Some(mark), rest),
    }
}

/// The text, with blanks in place of each comment mark that `is_removed` accepts.
pub(super) fn without_marks(folded: &Folded, is_removed: impl Fn(&str) -> bool) -> Vec<u8> {
    let mut bytes = folded.bytes.clone();
    for line in folded.lines().filter(|line| mark_before(line).is_some_and(&is_removed)) {
        let (_, rest) = uncommented(line);
        bytes[line.start..][..line.text.len()].fill(b' ');
        bytes[rest.start..][..rest.text.len()].copy_from_slice(rest.text);
    }
    bytes
}

/// The comment mark at the start of the line that holds the span.
pub(super) fn mark_before(span: &Span) -> Option<&'static str> {
    uncommented(span.line()).0
}

/// The board's comment mark: that of its size line, or else that of its first row. Any other mark
/// stays, to be refused or skipped with its line.
pub(super) fn mark_of(
    syntax: &Syntax,
    folded: &Folded,
) -> Result<Option<&'static str>, UnquotedError> {
    const AMBIGUOUS: &str = "the `# ` in front of every row could be a wall or a comment mark; add \
                             the size line, behind `# ` too if that is a comment mark";
    let mut bytes = without_marks(folded, |_| true);
    let Ok((mut rows, _)) = literal::unwrap(syntax, folded, &mut bytes) else { return Ok(None) };
    let is_sure = |line: &&Span| line.is_listed || header::is_size(syntax, line.text);
    if let Some(line) = rows.iter().find(is_sure) {
        return Ok(mark_before(line));
    }
    rows.retain(|line| syntax.row_width(line.text).is_some());
    let mark = rows.first().and_then(mark_before);
    if mark != Some("#") || !syntax.is_cell(b'#') {
        return Ok(mark);
    }
    let is_too_wide = syntax.row_width(rows[0].text) >= Some(*syntax.sides.end());
    let is_comment = match syntax.framing {
        _ if rows.iter().any(|row| mark_before(row) != mark) => false,
        Framing::Size { walled: true } => is_too_wide || !rows[0].text.contains(&b' '),
        Framing::Fixed => is_too_wide,
        _ => return Err(rows[0].line().error_at(0, AMBIGUOUS)),
    };
    Ok(mark.filter(|_| is_comment))
}
