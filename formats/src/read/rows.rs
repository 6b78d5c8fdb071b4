//! Finds a board that is written a row to a line, between a title and an answer.

use super::{
    Framing, Origin, Reading, Syntax, UnquotedError, cells, comment,
    error::SECOND_BOARD,
    header,
    line::{Folded, Span},
    literal,
    remark::BoardContext,
    syntax::is_number,
};
use crate::plural::count;

const WALLED_START: &str = "the start is a wall, which counts as floor and costs nothing";

pub(super) fn read(syntax: &Syntax, text: &str, origin: Origin) -> Result<Reading, UnquotedError> {
    let folded = Folded::new(text, origin.first_line)?;
    let mark = comment::mark_of(syntax, &folded)?;
    let mut bytes = comment::without_marks(&folded, |found| mark == Some(found));
    let (all, code) = literal::unwrap(syntax, &folded, &mut bytes)?;
    // Where the judge's own format has brackets, nothing outside them is a cell.
    let is_matrix = syntax.framing == Framing::Matrix && all.iter().any(|line| line.is_listed);
    let starts_board = |line: &Span| {
        let is_row = syntax.row_width(line.text).is_some();
        line.is_listed || !is_matrix && (is_row || header::is_size(syntax, line.text))
    };
    let Some(start) = all.iter().position(starts_board) else {
        let empty = UnquotedError::new(origin.first_line, 0, "the input is empty");
        return Err(no_board(syntax, &all).unwrap_or(empty));
    };
    let (above, rest) = all.split_at(start);
    let has_size = syntax.framing == Framing::SizeAndEnds || header::is_size(syntax, rest[0].text);
    if !has_size && rest.len() == 1 && rest[0].text == b"0 0" && syntax.is_cell(b'o') {
        let cause =
            "`0 0` could be a size outside the range or a row; for a row, add the size line";
        return Err(rest[0].error_at(0, cause));
    }
    for line in above {
        check_not_a_size(syntax, line)?;
    }

    let (size, ends) = match syntax.framing {
        Framing::Fixed if has_size => {
            return Err(rest[0].error_at(0, "this puzzle has no size line: give only the rows"));
        }
        Framing::Fixed => (Some((*syntax.sides.end(), *syntax.sides.end())), Vec::new()),
        Framing::SizeAndEnds => {
            let size = header::size(syntax, rest[0])?;
            (Some(size), header::ends(rest, size)?)
        }
        _ if has_size => (Some(header::size(syntax, rest[0])?), Vec::new()),
        _ => (None, Vec::new()),
    };
    let (head, body) = rest.split_at(usize::from(has_size) + ends.len());
    let width = size.map_or_else(|| cells::typed_cells(&body[0]).count().max(1), |size| size.1);
    let context =
        BoardContext { syntax, width, has_known_end: size.is_some() || body[0].is_listed };
    let (rows, below) = body.split_at(row_count(&context, body, size.map(|size| size.0)));
    // A line without the board's mark may have been left out on purpose.
    let is_unmarked = |line: &&Span| comment::mark_before(line) != mark;
    if let Some(mark) = mark
        && let Some(line) = head.iter().chain(rows).find(is_unmarked)
    {
        return Err(line.error_at(0, format!("the board is behind `{mark}`, but this line is not")));
    }
    if let Some(size) = size.filter(|size| rows.len() < size.0) {
        return Err(too_few(syntax, (head, rows, below), size));
    }
    if is_matrix {
        check_outside(&context, &[above, below].concat(), &code)?;
    } else {
        // Nothing above a size line can be a row of its board.
        let is_doubtful = |line: &&Span| !has_size && !context.is_remark(line.text);
        let doubtful = above.iter().find(|line| is_number(line.text) || is_doubtful(line));
        let hides_a_row =
            |code: &&Span| !code.text.ends_with(b"=") && !context.is_remark(code.text);
        if let Some(line) = doubtful.or(code.iter().find(hides_a_row)) {
            return Err(unskippable(&context, line));
        }
        check_single(&context, rows)?;
        check_below(&context, below, rows.len())?;
    }
    let gathered = cells::gather(syntax, rows, size.map(|size| size.1))?;

    let mut notes: Vec<_> = above.iter().chain(&code).chain(below).map(Span::skipped).collect();
    if let Some(start) = ends.first().filter(|at| gathered.0[at.row() * width + at.col()] == b'1') {
        notes.push((rows[start.row()].line_number(), WALLED_START.into()));
    }
    notes.sort_by_key(|(line, _)| *line);
    let notes = notes.iter().map(|(line, note)| format!("{}:{line}: {note}", origin.name));
    Ok(Reading { text: cells::print(syntax, rows, gathered, &ends)?, notes: notes.collect() })
}

/// How many of the lines are rows, mistyped ones included.
fn row_count(context: &BoardContext, lines: &[Span], stated: Option<usize>) -> usize {
    let syntax = context.syntax;
    let is_row = |line: &&Span| match syntax.row_width(line.text) {
        _ if lines[0].is_listed => line.is_listed,
        Some(_) => true,
        None if header::size(syntax, **line).is_ok() => false,
        None => context.has_known_end && !is_number(line.text) && !context.is_remark(line.text),
    };
    lines.iter().take(stated.unwrap_or(usize::MAX)).take_while(is_row).count()
}

/// The error for an input in which no line starts a board, or `None` if it has no lines.
fn no_board(syntax: &Syntax, lines: &[Span]) -> Option<UnquotedError> {
    let cells = |line: &&Span| line.text.iter().filter(|&&byte| syntax.is_cell(byte)).count();
    let likeliest = lines.iter().rev().max_by_key(cells)?;
    let non_cell = cells::non_cell(syntax, likeliest, ", and no line of the input is a row");
    non_cell.or_else(|| Some(likeliest.error_at(0, "the input holds no board")))
}

/// Refuses a title that starts with two numbers: skipping a size line would lose its check.
fn check_not_a_size(syntax: &Syntax, line: &Span) -> Result<(), UnquotedError> {
    let lead = line.text.iter().take_while(|byte| b" #*/([{\"'`".contains(byte)).count();
    match (syntax.framing, header::leading_pair(&line.text[lead..])) {
        (Framing::Size { .. } | Framing::SizeAndEnds, Some((_, rest))) => {
            let index = if lead > 0 { 0 } else { line.text.len() - rest.len() };
            Err(line.error_at(index, "expected the size: two numbers, and nothing else"))
        }
        _ => Ok(()),
    }
}

/// The error for a board with fewer rows than its size says.
fn too_few(
    syntax: &Syntax,
    (head, rows, below): (&[Span], &[Span], &[Span]),
    (height, width): (usize, usize),
) -> UnquotedError {
    let found = count(rows.len(), "row");
    let cause = match syntax.framing {
        Framing::Fixed => format!("a board has {height} rows, but this one ends after {found}"),
        _ => format!("the size line says {}, but the board has {found}", count(height, "row")),
    };
    if rows.iter().any(|row| syntax.row_width(row.text) != Some(width))
        && let Err(error) = cells::gather(syntax, rows, Some(width))
    {
        return error;
    }
    match (below.first(), head.first()) {
        (Some(line), _) => line.error_at(0, format!("{cause} before this line, which is no row")),
        (None, Some(size_line)) => size_line.error_at(0, cause),
        (None, None) => rows[rows.len() - 1].error_at(0, cause),
    }
}

/// Refuses two boards without size lines that only a blank line divides.
fn check_single(
    &BoardContext { syntax, has_known_end, .. }: &BoardContext,
    rows: &[Span],
) -> Result<(), UnquotedError> {
    let is_board = |rows: &[Span]| {
        let gathered = cells::gather(syntax, rows, None);
        !has_known_end && gathered.is_ok_and(|all| cells::print(syntax, rows, all, &[]).is_ok())
    };
    let after_blank = |&at: &usize| rows[at].line_number() > rows[at - 1].line_number() + 1;
    let mut gaps = (1..rows.len().min(syntax.sides.end() + 1)).filter(after_blank);
    let next_gap = |at: usize| (at + 1..rows.len()).find(after_blank).unwrap_or(rows.len());
    match gaps.find(|&at| is_board(&rows[..at]) && is_board(&rows[at..next_gap(at)])) {
        Some(at) => Err(rows[at].error_at(0, SECOND_BOARD)),
        None => Ok(()),
    }
}

/// Checks that all the lines under the last row may be skipped.
fn check_below(context: &BoardContext, lines: &[Span], height: usize) -> Result<(), UnquotedError> {
    let syntax = context.syntax;
    for (index, line) in lines.iter().enumerate() {
        let width = syntax.row_width(line.text);
        if is_number(line.text)
            && context.has_known_end
            && !line.is_listed
            && width != Some(context.width)
        {
            continue;
        }
        if width != Some(context.width) && header::is_size(syntax, line.text) {
            return Err(line.error_at(0, SECOND_BOARD));
        }
        if width.is_some() {
            let is_row = |line: &&Span| syntax.row_width(line.text).is_some();
            let more = lines[index..].iter().take_while(is_row).count();
            let cause = match syntax.framing {
                Framing::Fixed if more >= height => SECOND_BOARD.into(),
                Framing::Fixed => format!("a board has {height} rows, and this is one more"),
                _ if is_number(line.text) && more == 1 => return Err(unskippable(context, line)),
                _ if context.has_known_end => {
                    format!("the board ends after {}, but this is one more", count(height, "row"))
                }
                _ => format!("a row after text, or {SECOND_BOARD}"),
            };
            return Err(line.error_at(0, cause));
        }
        if line.is_listed || is_number(line.text) || !context.is_remark(line.text) {
            return Err(unskippable(context, line));
        }
    }
    Ok(())
}

/// Refuses a row that a misplaced bracket has left outside a matrix. `maze[3][2]` holds none.
fn check_outside(
    context: &BoardContext,
    lines: &[Span],
    code: &[Span],
) -> Result<(), UnquotedError> {
    let width = |text: &[u8]| context.syntax.row_width(text);
    let is_row = |text: &[u8]| width(text) > Some(1) && !is_number(text);
    let holds_row = |line: &&Span| line.text.split(|b| b"[]{}".contains(b)).skip(1).any(is_row);
    let bare = lines.iter().find(|line| width(line.text) == Some(context.width));
    let row = bare.or(lines.iter().chain(code).find(holds_row));
    match row {
        Some(row) => Err(row.error_at(0, "a row outside the matrix: check the brackets")),
        None => Ok(()),
    }
}

/// Why a line can be neither read nor skipped.
fn unskippable(context: &BoardContext, line: &Span) -> UnquotedError {
    const NUMBER: &str =
        "a bare number here could be a row; remove it, or put a word before it, as in `answer: 5`";
    const MISTYPED: &str = "; the line could be a mistyped row, so it is not skipped";
    if is_number(line.text) {
        return line.error_at(0, NUMBER);
    }
    cells::non_cell(context.syntax, line, MISTYPED)
        .unwrap_or_else(|| line.error_at(0, format!("this is no row of the board{MISTYPED}")))
}
