//! Unwraps a board from source code: its strings and its lists become plain lines.
//!
//! ```text
//! rows = ["#o#", "#.#"]     rows = ‹ #o#⏎  #.#⏎›      code `rows =`, lines `#o#` and `#.#`
//! read("1 2\noo");          read(‹1 2 ⏎oo›);          code `read(`, lines `1 2` and `oo`
//! ```
//!
//! Punctuation is overwritten in place with blanks, line ends and the two marks shown as ‹ and ›.
//! What is not a well-formed literal stays as it is, for the reader to refuse or skip.

use super::{
    Framing, Syntax, UnquotedError,
    error::{SECOND_BOARD, TOO_MANY_LINES},
    line::{Folded, MOST_LINES, Span},
    syntax::is_number,
};
use regex::bytes::Regex;
use std::{ops::Range, sync::LazyLock};

pub(super) type Pattern = LazyLock<Regex>;

/// The bytes that stand for the start and the end of a literal, shown as ‹ and › in this file.
const OPEN: u8 = 0x90;
const CLOSE: u8 = 0x91;

/// A string, with its text in a group. A commented-out line or a Markdown fence matches with none.
static STRING: Pattern = Pattern::new(|| {
    pattern(
        r##"^\ *(?://|[\#*>]\ ).* | ``+ | \bR"\(([^"]*)\)" | \br\#"([^"]*)"\#
        | (?: \b(?i:[bflru]|u8|br|rb) | [@$] | \B )
          (?s: """(.*?)""" | '''(.*?)''' | "([^"]*)" | '([^']*)' | `([^`]+)` )"##,
    )
});
/// What a list holds: a row in brackets, a string, a name (`vec!`, `int[]`, `.toCharArray()`), a
/// comment, or a separator. A string with brackets in it is a piece of the list's own text.
const ITEMS: &str = r"\[[^\[\]{}()]*\] | \{[^\[\]{}()]*\} | \([^\[\]{}()]*\) | ‹[^›\[\]{}]*›
    | [.a-zA-Z][a-zA-Z_!:<>]+(?:\[\]|\(\))? | (?://|\#\ )[^\[\]{}\n‹\x22']{0,200}$ | [\s,;+\\‹›]";
static ITEM: Pattern = Pattern::new(|| pattern(ITEMS));
/// A list as far as it is well-formed, without its last bracket; or a commented-out line.
static LIST: Pattern =
    Pattern::new(|| pattern(&format!(r"^\ *(?://|[\#*>]\ ).* | [\[{{(](?:{ITEMS})*")));
/// One row on a line of its own, as Python prints a list of cells.
static PRINTED_ROW: Pattern =
    Pattern::new(|| pattern(r"^[\ ‹]*([\[{](?:[^\[\]{}()\n‹]|‹.?›)*[\]}])[\ ,;›]*$"));

/// Compiles a verbose pattern over folded bytes, in which ‹ and › stand for [`OPEN`] and [`CLOSE`].
pub(super) fn pattern(source: &str) -> Regex {
    let source = source.replace('‹', r"\x90").replace('›', r"\x91");
    Regex::new(&format!("(?mx-u){source}")).expect("the patterns are fixed")
}

/// The lines of `text`, an edited copy of `folded`, and the pieces of code beside its literals.
pub(super) fn unwrap<'a>(
    syntax: &Syntax,
    folded: &'a Folded,
    text: &'a mut [u8],
) -> Result<(Vec<Span<'a>>, Vec<Span<'a>>), UnquotedError> {
    unquote(text);
    let list = flatten_list(syntax, folded, text)?;
    let rows = PRINTED_ROW.captures_iter(text).filter_map(|row| Some(row.get(1)?.range()));
    let rows: Vec<_> = rows.take(MOST_LINES).collect();
    for row in &rows {
        // `[1]` is a label, unless there are enough of them for a board of one column.
        if rows.len() > 3 || row.len() > 4 || !is_number(&text[row.start + 1..row.end - 1]) {
            join(&mut text[row.clone()]);
        }
    }
    let mut lines = Vec::new();
    let mut code = Vec::new();
    let mut start = 0;
    for end in (0..text.len()).filter(|&end| matches!(text[end], b'\n' | OPEN | CLOSE)) {
        let mut span = folded.span(text, start..end);
        span.is_listed = list.as_ref().is_some_and(|list| list.contains(&start));
        let is_code = text[end] == OPEN || text[..start].ends_with(&[CLOSE]);
        if is_code && !span.text.iter().all(|byte| b" +,;:()[]{}\\`".contains(byte)) {
            code.push(span);
        } else if !is_code && !span.text.is_empty() {
            lines.push(span);
        }
        if lines.len() + code.len() > MOST_LINES {
            return Err(span.error_at(0, TOO_MANY_LINES));
        }
        start = end + 1;
    }
    Ok((lines, code))
}

/// Replaces the escapes for line ends and tabs, and puts [`OPEN`] and [`CLOSE`] in place of the
/// quotes of each string.
fn unquote(text: &mut [u8]) {
    for at in 1..text.len() {
        match text[at - 1..=at] {
            [b'\\', b'n' | b'r'] => text[at - 1..=at].copy_from_slice(b" \n"),
            [b'\\', b't'] => text[at - 1..=at].copy_from_slice(b" ,"),
            _ => {}
        }
    }
    let mut at = 0;
    while let Some(found) = STRING.captures_at(text, at) {
        let Range { start, end } = found.get_match().range();
        at = end;
        let Some(inside) = found.iter().flatten().nth(1).map(|it| it.range()) else { continue };
        let is_code = match text[end..] {
            // One character is a cell only in a list: not in `'o' is a coin`, or `answer = "0"`.
            _ if inside.len() == 1 => {
                let last = text[..start].iter().rfind(|&&byte| byte != b' ');
                let next = text[end..].iter().find(|&&byte| byte != b' ');
                [last, next].into_iter().flatten().all(|byte| b"[]{}(),;+\n".contains(byte))
            }
            [b'.', method, ..] => method.is_ascii_alphabetic(),
            _ => b" \n+,;:)]}\\".contains(&text[end]),
        };
        if !is_code {
            at = inside.start;
            continue;
        }
        for at in inside.clone() {
            if text[at..].starts_with(b"\\\n") {
                text[at] = b' ';
            }
        }
        text[start..inside.start].fill(b' ');
        text[inside.end..end].fill(b' ');
        text[inside.start - 1] = OPEN;
        text[inside.end] = CLOSE;
    }
}

/// Turns the list of rows into lines, and returns its place if there is one.
fn flatten_list(
    syntax: &Syntax,
    folded: &Folded,
    text: &mut [u8],
) -> Result<Option<Range<usize>>, UnquotedError> {
    let mut list = None;
    let mut at = 0;
    while let Some(Range { start: open, end }) = LIST.find_at(text, at).map(|it| it.range()) {
        at = end;
        let Some(closer) = closer(text[open]) else { continue };
        at = open + 1;
        let mut marks = text[at..].iter().filter(|byte| !b" \n+,\\\x90\x91".contains(byte));
        let is_nested = closer != b')' && marks.next().is_some_and(|byte| b"[{".contains(byte));
        let is_matrix = is_nested && syntax.framing == Framing::Matrix;
        if text.get(end) != Some(&closer) {
            if is_matrix || is_nested && marks.next().is_some_and(|&byte| syntax.is_cell(byte)) {
                return Err(malformed(folded, text, open, end));
            }
            continue;
        }
        let is_row = |item: &[u8]| item.len() > 1 && b"[{(\x90".contains(&item[0]);
        let rows = ITEM.find_iter(&text[..end][at..]).filter(|item| is_row(item.as_bytes()));
        let rows: Vec<_> = rows.map(|row| at + row.start()..at + row.end()).collect();
        let inside = |row: &Range<usize>| &text[row.start + 1..row.end - 1];
        let marks = rows.iter().flat_map(inside).filter(|byte| !b" ,;\n\x90\x91".contains(byte));
        let (cells, others): (Vec<u8>, Vec<u8>) = marks.partition(|&&byte| syntax.is_cell(byte));
        // `["#", "o"]` on one line is a row, and `f("..", "..")` or `f((0, 0))` is a call.
        let is_list = match closer {
            b')' => rows.len() > 1 && rows.iter().any(|row| text[row.start] != OPEN),
            _ if text[at] == CLOSE => false,
            _ if text[open..end].contains(&b'\n') => !rows.is_empty(),
            _ => rows.iter().any(|row| text[row.start] != OPEN || rows.len() > 1 && row.len() > 3),
        };
        if !is_matrix && (!is_list || cells.len() < others.len()) {
            continue;
        }
        if list.is_some() {
            return Err(folded.error_at(open, SECOND_BOARD));
        }
        for row in rows {
            if text[row.start + 1..row.end - 1].trim_ascii().is_empty() {
                return Err(folded.error_at(row.start, "this row has no cells"));
            }
            text[at..=row.start].fill(b' ');
            match &mut text[row.clone()] {
                [.., last @ CLOSE] => *last = b'\n',
                row => join(row),
            }
            at = row.end;
        }
        text[at..end].fill(b' ');
        text[open] = OPEN;
        text[end] = CLOSE;
        list = Some(open..end);
    }
    Ok(list)
}

fn closer(opener: u8) -> Option<u8> {
    b"[{(".iter().position(|&byte| byte == opener).map(|index| b"]})"[index])
}

/// Makes one line of a row in brackets.
fn join(row: &mut [u8]) {
    row.iter_mut().filter(|byte| matches!(**byte, b'\n' | OPEN | CLOSE)).for_each(|b| *b = b' ');
    row[0] = b' ';
    row[row.len() - 1] = b'\n';
}

/// Why the list that starts at `open` does not go on at `end`.
fn malformed(folded: &Folded, text: &[u8], open: usize, end: usize) -> UnquotedError {
    const TOO_DEEP: &str = "brackets nested three deep: a board is a list of rows of cells";
    let next = (end + 1..text.len()).find(|&at| b"[]{}()".contains(&text[at]));
    match (text.get(end).map(|&byte| closer(byte)), next) {
        (None, _) => folded.error_at(open, "this bracket is never closed"),
        (Some(None), _) => folded.error_at(end, "expected a row in brackets, or the list's end"),
        (_, None) => folded.error_at(end, "this bracket is never closed"),
        (_, Some(at)) if closer(text[at]).is_some() => folded.error_at(at, TOO_DEEP).into_final(),
        (Some(Some(wanted)), Some(at)) => {
            folded.error_at(at, format!("expected `{}`", wanted as char))
        }
    }
}
