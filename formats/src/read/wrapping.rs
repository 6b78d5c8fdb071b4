//! What code puts around each line of a board: a comment mark in front, or quotes.

use super::{
    Layout, Problem, Syntax, header,
    line::{Line, Span},
};

/// Splits a comment mark off the line. `/*` counts as `*`, which the lines after it have.
pub(super) fn uncommented(line: Span) -> (Option<&'static str>, Span) {
    let run = |from: usize, of| from + line.text[from..].iter().take_while(|&&b| b == of).count();
    let (mark, length) = match line.text {
        [b'/', b'/', ..] => ("//", run(0, b'/')),
        [b'/', b'*', ..] => ("*", run(1, b'*')),
        [b'*'] | [b'*', b' ', ..] => ("*", 1),
        [b'#'] | [b'#', b' ', ..] => ("#", 1),
        [b'>'] | [b'>', b' ', ..] => (">", 1),
        _ => return (None, line),
    };
    let rest = line.after(length);
    match rest.text.strip_suffix(b"*/") {
        Some(inside) if mark == "*" => (Some(mark), rest.part(0..inside.len())),
        _ => (Some(mark), rest),
    }
}

/// What is between the quotes, if the line is one string in an expression or a list.
pub(super) fn unquoted(line: Span) -> Span {
    let text = line.text;
    let inside = || {
        let open = text.iter().position(|byte| b"\"'`".contains(byte))?;
        let close = open + 1 + text[open + 1..].iter().position(|&byte| byte == text[open])?;
        let code = text[..open].trim_ascii_end();
        let leads_in = code.iter().all(|byte| b"+([{ ".contains(byte))
            || (code.contains(&b'=') || code.contains(&b'(')) && code[0].is_ascii_alphabetic();
        let leads_out = text[close + 1..].iter().all(|byte| b"+,;)]}\\ ".contains(byte));
        let mut inside = &text[open + 1..close];
        for escape in [br"\n", br"\r"] {
            inside = inside.strip_suffix(escape).unwrap_or(inside);
        }
        (leads_in && leads_out).then(|| line.part(open + 1..open + 1 + inside.len()))
    };
    inside().unwrap_or(line)
}

/// The lines of an input, without their wrapping.
pub(super) struct Unwrapped<'a> {
    pub lines: Vec<Span<'a>>,
    mark: Option<&'static str>,
    /// The numbers of the lines that lack the mark.
    unmarked: Vec<usize>,
}

impl<'a> Unwrapped<'a> {
    /// Takes off quotes and `mark`. Any other mark stays, to be refused or skipped with its line.
    pub(super) fn new(lines: &'a [Line], mark: Option<&'static str>) -> Self {
        let mut unmarked = Vec::new();
        let unwrap = |line: &'a Line| match uncommented(line.span()) {
            (found, rest) if found == mark => unquoted(rest),
            _ => {
                unmarked.push(line.span().line_number());
                unquoted(line.span())
            }
        };
        let lines = lines.iter().map(unwrap).filter(|line| !line.text.is_empty()).collect();
        Self { lines, mark, unmarked }
    }

    /// Checks that all the lines of the board had the mark: any other may have been left out on
    /// purpose.
    pub(super) fn check_marked(&self, board: &[Span]) -> Result<(), Problem> {
        let lacks_it = |line: &&Span| self.unmarked.binary_search(&line.line_number()).is_ok();
        match self.mark.zip(board.iter().find(lacks_it)) {
            Some((mark, line)) => {
                Err(line.problem(0, format!("the board is behind `{mark}`, but this line is not")))
            }
            None => Ok(()),
        }
    }
}

/// The comment mark of a board of rows: that of its size line, or else that of its first row.
pub(super) fn mark_of(syntax: &Syntax, lines: &[Line]) -> Result<Option<&'static str>, Problem> {
    let split = || lines.iter().map(|line| uncommented(line.span()));
    if let Some((mark, _)) = split().find(|(_, rest)| header::is_size(syntax, unquoted(*rest).text))
    {
        return Ok(mark);
    }
    let is_row = |text: &[u8]| syntax.row_width(text).is_some();
    let rows: Vec<_> = split().filter(|(_, rest)| is_row(unquoted(*rest).text)).collect();
    let Some(&(mark, first)) = rows.first() else { return Ok(None) };
    if mark != Some("#") || !syntax.is_cell(b'#') {
        return Ok(mark);
    }
    if rows.iter().any(|row| row.0 != mark) {
        return Ok(None);
    }
    let is_too_wide = syntax.row_width(unquoted(first).text) >= Some(*syntax.sides.end());
    let is_comment = match syntax.layout {
        Layout::Size { walled: true } => is_too_wide || !first.text.contains(&b' '),
        Layout::Fixed => is_too_wide,
        _ => {
            let line =
                lines.iter().map(Line::span).find(|l| l.line_number() == first.line_number());
            return Err(line.unwrap_or(first).problem(
                0,
                "the `# ` in front of every row could be a wall or a comment mark; add the size \
                 line, behind `# ` too if that is a comment mark",
            ));
        }
    };
    Ok(mark.filter(|_| is_comment))
}
