//! From the rows of a board, as they were typed, to the judge's format.

use super::{Layout, Problem, Syntax, line::Span, syntax::is_gap};
use gridproof_reference::{Grid, Pos};

/// The pieces of a row: one, unless the row is in brackets and runs over several lines.
pub(super) type Row<'a> = Vec<Span<'a>>;

/// The characters of a piece that stand for cells, each with its index.
fn marks<'a>(piece: &Span<'a>) -> impl Iterator<Item = (usize, u8)> + use<'a> {
    piece.text.iter().copied().enumerate().filter(|&(_, byte)| !is_gap(byte))
}

/// A fault at a cell, or at the row's end if it is shorter.
fn at_cell(row: &Row, col: usize, cause: impl Into<String>) -> Problem {
    let mut places = row.iter().flat_map(|piece| marks(piece).map(move |(at, _)| (piece, at)));
    let last = &row[row.len() - 1];
    let (piece, index) = places.nth(col).unwrap_or((last, last.text.len()));
    piece.problem(index, cause)
}

/// The first character of the line that is no cell, as a fault.
pub(super) fn stranger(syntax: &Syntax, line: &Span, context: &str) -> Option<Problem> {
    let (index, _) = marks(line).find(|&(_, byte)| !syntax.is_cell(byte))?;
    let cells: Vec<String> = syntax.cells.iter().map(|&cell| char::from(cell).into()).collect();
    let (typed, cells) = (line.quoted(index), cells.join(" "));
    Some(line.problem(index, format!("{typed} is not a cell (the cells are {cells}){context}")))
}

/// Checks that the cells are all separated in one way, where no size can confirm their number:
/// `o.,o` may be `o..o`, and `1,40` may be `1,4`.
fn check_even(row: &Span) -> Result<(), Problem> {
    let commas = |gap: &[u8]| gap.iter().filter(|&&byte| byte == b',').count();
    let kind = |gap: &[u8]| (gap.is_empty(), commas(gap));
    let uneven =
        |index| row.problem(index, "is a cell missing here? The cells are unevenly spaced");
    let (mut usual, mut end) = (None, 0);
    for (index, _) in marks(row) {
        let gap = kind(&row.text[end..index]);
        if gap.1 > usize::from(end > 0) || end > 0 && gap != *usual.get_or_insert(gap) {
            return Err(uneven(if gap.0 { index } else { end }));
        }
        end = index + 1;
    }
    match usual {
        Some((true, _)) if end < row.text.len() => Err(uneven(end)),
        _ => Ok(()),
    }
}

/// The cells of the rows, in reading order, and the width. `stated` is the size line's width.
pub(super) fn gather(
    syntax: &Syntax,
    rows: &[Row],
    stated: Option<usize>,
) -> Result<(Vec<u8>, usize), Problem> {
    let meaning: [u8; 256] = std::array::from_fn(|byte| syntax.cell(byte as u8).unwrap_or(0));
    let width = stated.unwrap_or_else(|| rows[0].iter().flat_map(marks).count());
    let mut cells = Vec::new();
    for (number, row) in rows.iter().enumerate() {
        let start = cells.len();
        cells.extend(row.iter().flat_map(marks).map(|(_, byte)| meaning[usize::from(byte)]));
        if cells[start..].contains(&0)
            && let Some(problem) = row.iter().find_map(|piece| stranger(syntax, piece, ""))
        {
            return Err(problem);
        }
        if syntax.layout == Layout::Matrix || stated.is_none() && rows.len() == 1 {
            row.iter().try_for_each(check_even)?;
        }
        let count = cells.len() - start;
        let at_excess = |limit: usize, cause| at_cell(row, limit, cause);
        if count != width {
            return Err(at_excess(width, mismatch(syntax, rows, count, width, stated.is_some())));
        }
        let most = *syntax.sides.end();
        syntax.check_side(width, "columns").map_err(|cause| at_excess(most, cause))?;
        if number == most || number + 1 == rows.len() {
            syntax.check_side(rows.len(), "rows").map_err(|cause| at_cell(row, 0, cause))?;
        }
    }
    Ok((cells, width))
}

fn mismatch(syntax: &Syntax, rows: &[Row], count: usize, width: usize, stated: bool) -> String {
    let authority = match syntax.layout {
        Layout::Fixed => "a row has",
        _ if stated => "the size line says",
        _ => "the first has",
    };
    let is_hashed = count == width + 1 && rows.iter().all(|row| row[0].text.starts_with(b"# "));
    let hint =
        if is_hashed { "; `# ` is a comment mark only if the size line has it too" } else { "" };
    format!("this row has {}, but {authority} {width}{hint}", crate::story::count(count, "cell"))
}

/// Checks the board, and prints it. What is wrong with a cell is given that cell's place.
pub(super) fn print(
    syntax: &Syntax,
    rows: &[Row],
    (cells, width): (Vec<u8>, usize),
    ends: &[Pos],
) -> Result<String, Problem> {
    Grid::new(width, cells).and_then(|grid| (syntax.print)(grid, ends)).map_err(|error| {
        let (row, col) = error.cell().map_or((0, 0), |cell| (cell.row(), cell.col()));
        at_cell(&rows[row], col, error.cause())
    })
}
