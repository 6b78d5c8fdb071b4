//! Finds a board that is written as a matrix in brackets or braces, on one line or several.

use super::{
    Found, Problem, Syntax,
    cells::{self, Row},
    line::{Line, Span},
    remark::Beside,
    rows::{SECOND_BOARD, doubt},
    syntax::is_gap,
    wrapping::{Unwrapped, uncommented, unquoted},
};

/// A line's index, and an index in that line.
type Place = (usize, usize);

fn closer(opener: u8) -> Option<u8> {
    match opener {
        b'[' => Some(b']'),
        b'{' => Some(b'}'),
        _ => None,
    }
}

/// The characters from a place on, without the blanks.
fn marks<'a>(lines: &'a [Span], from: Place) -> impl Iterator<Item = (Place, u8)> + Clone + 'a {
    let of_line = move |(number, line): (usize, &'a Span)| {
        let skipped = if number == from.0 { from.1 } else { 0 };
        line.text.iter().enumerate().skip(skipped).map(move |(at, &byte)| ((number, at), byte))
    };
    lines.iter().enumerate().skip(from.0).flat_map(of_line).filter(|&(_, byte)| byte != b' ')
}

/// Where two brackets first open in a row. `int[][]` and `[title]` are no matrix.
fn opening(lines: &[Span], from: Place) -> Option<Place> {
    let marks = marks(lines, from);
    let both_open = |(a, b): &((Place, u8), (Place, u8))| closer(a.1).and(closer(b.1)).is_some();
    marks.clone().zip(marks.skip(1)).find(both_open).map(|((place, _), _)| place)
}

/// `None` if the input has no matrix.
pub(super) fn read(syntax: &Syntax, lines: &[Line]) -> Option<Result<Found, Problem>> {
    let bare: Vec<Span> = lines.iter().map(|line| unquoted(uncommented(line.span()).1)).collect();
    let (first, _) = opening(&bare, (0, 0))?;
    let unwrapped = Unwrapped::new(lines, uncommented(lines[first].span()).0);
    let open = opening(&unwrapped.lines, (0, 0))?;
    Some(read_at(syntax, &unwrapped, open))
}

fn read_at(syntax: &Syntax, unwrapped: &Unwrapped, open: Place) -> Result<Found, Problem> {
    let lines = &unwrapped.lines[..];
    let (rows, close) = rows(lines, open)?;
    unwrapped.check_marked(&lines[open.0..=close.0])?;
    let gathered = cells::gather(syntax, &rows, None)?;
    if let Some((line, index)) = opening(lines, close) {
        return Err(lines[line].problem(index, SECOND_BOARD));
    }

    let beside = Beside { syntax, width: gathered.1, whole: true };
    let other_lines = || lines[..open.0].iter().chain(&lines[close.0 + 1..]);
    if let Some(line) = other_lines().find(|l| syntax.row_width(l.text) == Some(beside.width)) {
        return Err(doubt(&beside, line));
    }
    let margins = [lines[open.0].part(0..open.1), lines[close.0].after(close.1 + 1)];
    other_lines().chain(&margins).try_for_each(|text| check_no_row(&beside, text))?;

    let says_something = |text: &&Span| text.text.iter().any(|byte| !b",;()\"' ".contains(byte));
    let skipped = other_lines().chain(margins.iter().filter(says_something));
    let notes = skipped.map(Span::skipped).collect();
    Ok(Found { text: cells::print(syntax, &rows, gathered, &[])?, notes })
}

/// What is inside each inner bracket, and the place of the bracket that closes the matrix.
fn rows<'a>(lines: &[Span<'a>], open: Place) -> Result<(Vec<Row<'a>>, Place), Problem> {
    /// More than any board has. It bounds the memory that junk takes.
    const MOST: usize = 1000;
    let problem = |(line, index): Place, cause: &str| lines[line].problem(index, cause);
    let outer = closer(lines[open.0].text[open.1]);
    let mut rows = Vec::new();
    // The open row's bracket, and the one that must close it.
    let mut inner: Option<(Place, u8)> = None;
    for (place, byte) in marks(lines, open).skip(1) {
        match (inner, closer(byte)) {
            (Some(_), Some(_)) => {
                let cause = "brackets nested three deep: a board is a list of rows of digits";
                return Err(problem(place, cause).finally());
            }
            (Some((start, wanted)), None) if byte == wanted => {
                rows.push(row(lines, start, place)?);
                inner = None;
            }
            (Some((_, wanted)), None) if matches!(byte, b']' | b'}') => {
                return Err(problem(place, &format!("expected `{}`", char::from(wanted))));
            }
            (Some(_), None) => {}
            (None, Some(_)) if rows.len() == MOST => {
                return Err(problem(place, "far too many rows").finally());
            }
            (None, Some(wanted)) => inner = Some((place, wanted)),
            (None, None) if Some(byte) == outer => return Ok((rows, place)),
            (None, None) if byte == b',' => {}
            (None, None) => {
                let found = lines[place.0].quoted(place.1);
                let cause = format!("expected a row in brackets or the matrix's end, not {found}");
                return Err(problem(place, &cause));
            }
        }
    }
    Err(problem(inner.map_or(open, |(start, _)| start), "this bracket is never closed"))
}

/// What is between two brackets.
fn row<'a>(lines: &[Span<'a>], open: Place, close: Place) -> Result<Row<'a>, Problem> {
    let piece = |line: usize| {
        let start = if line == open.0 { open.1 + 1 } else { 0 };
        lines[line].part(start..if line == close.0 { close.1 } else { lines[line].text.len() })
    };
    let row: Row = (open.0..=close.0).map(piece).filter(|piece| !piece.text.is_empty()).collect();
    if row.is_empty() {
        return Err(lines[open.0].problem(open.1, "this row has no cells"));
    }
    Ok(row)
}

/// Refuses a row in brackets that a misplaced bracket has left outside the matrix.
fn check_no_row(beside: &Beside, outside: &Span) -> Result<(), Problem> {
    let text = outside.text;
    for (index, _) in text.iter().enumerate().filter(|(_, byte)| closer(**byte).is_some()) {
        let is_subscript = index > 0 && !is_gap(text[index - 1]);
        let inside = text[index + 1..].split(|byte| b"[]{}".contains(byte)).next();
        let width = inside.and_then(|inside| beside.syntax.row_width(inside));
        if width > Some(1) && !is_subscript {
            return Err(outside.problem(index, "a row outside the matrix: check the brackets"));
        }
    }
    Ok(())
}
