//! Finds a board that is written a row to a line, between a title and an answer.

use super::{
    Found, Layout, Problem, Syntax,
    cells::{self, Row},
    header,
    line::{Line, Span},
    remark::{Beside, is_number},
    wrapping::{Unwrapped, mark_of},
};
use crate::story::count;

pub(super) const SECOND_BOARD: &str =
    "a second board, where one was expected; to solve several, use --many";

pub(super) fn read(syntax: &Syntax, lines: &[Line]) -> Result<Found, Problem> {
    let unwrapped = Unwrapped::new(lines, mark_of(syntax, lines)?);
    let all = &unwrapped.lines[..];
    let starts_board =
        |line: &Span| header::is_size(syntax, line.text) || syntax.row_width(line.text).is_some();
    let Some(start) = all.iter().position(starts_board) else {
        return Err(no_board(syntax, lines));
    };
    let (above, rest) = all.split_at(start);
    let has_size = syntax.layout == Layout::SizeAndEnds || header::is_size(syntax, rest[0].text);
    if !has_size && rest.len() == 1 && rest[0].text == b"0 0" && syntax.is_cell(b'o') {
        let cause =
            "`0 0` could be a size outside the range or a row; for a row, add the size line";
        return Err(rest[0].problem(0, cause));
    }
    above.iter().try_for_each(|line| check_not_a_size(syntax, line))?;

    let (size, ends) = match syntax.layout {
        Layout::Fixed if has_size => {
            return Err(rest[0].problem(0, "this puzzle has no size line: give only the rows"));
        }
        Layout::Fixed => (Some((*syntax.sides.end(), *syntax.sides.end())), Vec::new()),
        Layout::SizeAndEnds => {
            let size = header::size(syntax, rest[0])?;
            (Some(size), header::ends(rest, size)?)
        }
        _ => (has_size.then(|| header::size(syntax, rest[0])).transpose()?, Vec::new()),
    };
    let (head, body) = rest.split_at(usize::from(has_size) + ends.len());
    let width = size.map(|size| size.1).or_else(|| syntax.row_width(body[0].text));
    let beside = Beside { syntax, width: width.unwrap_or(0), whole: size.is_some() };
    for line in above {
        // Nothing above a size line can be a row of its board.
        if is_number(line.text) || !has_size && !beside.is_remark(line.text) {
            return Err(doubt(&beside, line));
        }
    }

    let height = row_count(&beside, body, size.map(|size| size.0));
    let (rows, below) = body.split_at(height);
    unwrapped.check_marked(&rest[..head.len() + height])?;
    if let Some((stated, width)) = size.filter(|size| height < size.0) {
        return Err(too_few(syntax, (head, rows, below), (stated, width)));
    }
    if !beside.whole {
        check_single(syntax, rows)?;
    }
    let pieces = as_rows(rows);
    let gathered = cells::gather(syntax, &pieces, size.map(|size| size.1))?;
    check_below(&beside, below, rows.len())?;

    let mut notes: Vec<_> = above.iter().chain(below).map(Span::skipped).collect();
    if let Some(start) = ends.first()
        && gathered.0[start.row() * gathered.1 + start.col()] == b'1'
    {
        notes.push((rows[start.row()].line_number(), header::WALLED_START.into()));
    }
    Ok(Found { text: cells::print(syntax, &pieces, gathered, &ends)?, notes })
}

fn as_rows<'a>(lines: &[Span<'a>]) -> Vec<Row<'a>> {
    lines.iter().map(|&line| vec![line]).collect()
}

/// How many of the lines are rows, mistyped ones included.
fn row_count(beside: &Beside, lines: &[Span], stated: Option<usize>) -> usize {
    let is_row = |line: &&Span| {
        beside.syntax.row_width(line.text).is_some()
            || beside.whole && !is_number(line.text) && !beside.is_remark(line.text)
    };
    let is_next_size = |line: &Span| {
        header::pair(line.text).is_some()
            && header::size(beside.syntax, *line).is_ok()
            && beside.syntax.row_width(line.text).is_none()
    };
    let rows = lines.iter().take(stated.unwrap_or(usize::MAX));
    rows.take_while(|line| !is_next_size(line) && is_row(line)).count()
}

fn no_board(syntax: &Syntax, lines: &[Line]) -> Problem {
    let cells = |line: &Span| line.text.iter().filter(|&&byte| syntax.is_cell(byte)).count();
    let likeliest = lines.iter().rev().map(Line::span).max_by_key(cells).unwrap_or(lines[0].span());
    cells::stranger(syntax, &likeliest, ", and no line of the input is a row")
        .unwrap_or_else(|| likeliest.problem(0, "the input holds no board"))
}

/// Refuses a title that starts with two numbers: skipping a size line would lose its check.
fn check_not_a_size(syntax: &Syntax, line: &Span) -> Result<(), Problem> {
    let lead = line.text.iter().take_while(|byte| b" #*/([{\"'`".contains(byte)).count();
    match (syntax.layout, header::leading_pair(&line.text[lead..])) {
        (Layout::Size { .. } | Layout::SizeAndEnds, Some((_, rest))) => {
            let index = if lead > 0 { 0 } else { line.text.len() - rest.len() };
            Err(line.problem(index, "expected the size: two numbers, and nothing else"))
        }
        _ => Ok(()),
    }
}

fn too_few(
    syntax: &Syntax,
    (head, rows, below): (&[Span], &[Span], &[Span]),
    (height, width): (usize, usize),
) -> Problem {
    let found = count(rows.len(), "row");
    let cause = match syntax.layout {
        Layout::Fixed => format!("a board has {height} rows, but this one ends after {found}"),
        _ => format!("the size line says {}, but the board has {found}", count(height, "row")),
    };
    if rows.iter().any(|row| syntax.row_width(row.text) != Some(width))
        && let Err(problem) = cells::gather(syntax, &as_rows(rows), Some(width))
    {
        return problem;
    }
    match (below.first(), head.first()) {
        (Some(line), _) => line.problem(0, format!("{cause} before this line, which is no row")),
        (None, Some(size_line)) => size_line.problem(0, cause),
        (None, None) => rows[rows.len() - 1].problem(0, cause),
    }
}

/// Refuses two boards without size lines that only a blank line divides.
fn check_single(syntax: &Syntax, rows: &[Span]) -> Result<(), Problem> {
    let is_board = |lines: &[Span]| {
        let rows = &as_rows(lines);
        cells::gather(syntax, rows, None)
            .and_then(|all| cells::print(syntax, rows, all, &[]))
            .is_ok()
    };
    let after_blank = |&at: &usize| rows[at].line_number() > rows[at - 1].line_number() + 1;
    let mut gaps = (1..rows.len().min(syntax.sides.end() + 1)).filter(after_blank);
    let next_gap = |at: usize| (at + 1..rows.len()).find(after_blank).unwrap_or(rows.len());
    match gaps.find(|&at| is_board(&rows[..at]) && is_board(&rows[at..next_gap(at)])) {
        Some(at) => Err(rows[at].problem(0, SECOND_BOARD)),
        None => Ok(()),
    }
}

/// Checks that all the lines under the last row may be skipped.
fn check_below(beside: &Beside, lines: &[Span], height: usize) -> Result<(), Problem> {
    let syntax = beside.syntax;
    for (index, line) in lines.iter().enumerate() {
        let width = syntax.row_width(line.text);
        if is_number(line.text) && beside.whole && width != Some(beside.width) {
            continue;
        }
        if width != Some(beside.width) && header::is_size(syntax, line.text) {
            return Err(line.problem(0, SECOND_BOARD));
        }
        if width.is_some() {
            let is_row = |line: &&Span| syntax.row_width(line.text).is_some();
            let more = lines[index..].iter().take_while(is_row).count();
            let cause = match syntax.layout {
                Layout::Fixed if more >= height => SECOND_BOARD.into(),
                Layout::Fixed => format!("a board has {height} rows, and this is one more"),
                _ if is_number(line.text) && more == 1 => return Err(doubt(beside, line)),
                _ if beside.whole => {
                    format!("the size line says {}, but this is one more", count(height, "row"))
                }
                _ => format!("a row after text, or {SECOND_BOARD}"),
            };
            return Err(line.problem(0, cause));
        }
        if is_number(line.text) || !beside.is_remark(line.text) {
            return Err(doubt(beside, line));
        }
    }
    Ok(())
}

/// The fault of a line that can be neither read nor skipped.
pub(super) fn doubt(beside: &Beside, line: &Span) -> Problem {
    const NUMBER: &str =
        "a bare number here could be a row; remove it, or put a word before it, as in `answer: 5`";
    const MISTYPED: &str = "; the line could be a mistyped row, so it is not skipped";
    if is_number(line.text) {
        return line.problem(0, NUMBER);
    }
    cells::stranger(beside.syntax, line, MISTYPED)
        .unwrap_or_else(|| line.problem(0, format!("this is no row of the board{MISTYPED}")))
}
