//! From the rows of a board, as they were typed, to the judge's format.

use super::{Framing, Syntax, UnquotedError, line::Span, syntax::is_gap};
use gridproof_reference::{Grid, Pos};

/// The characters of a row that stand for cells, each with its index.
pub(super) fn typed_cells<'a>(row: &Span<'a>) -> impl Iterator<Item = (usize, u8)> + use<'a> {
    row.text.iter().copied().enumerate().filter(|&(_, byte)| !is_gap(byte))
}

/// An error at a cell, or at the row's end if it is shorter.
fn at_cell(row: &Span, col: usize, cause: impl Into<String>) -> UnquotedError {
    row.error_at(typed_cells(row).nth(col).map_or(row.text.len(), |(index, _)| index), cause)
}

/// An error at the first character of the line that is not a cell, if there is one.
pub(super) fn non_cell(syntax: &Syntax, line: &Span, context: &str) -> Option<UnquotedError> {
    let (index, _) = typed_cells(line).find(|&(_, byte)| !syntax.is_cell(byte))?;
    Some(not_a_cell(syntax, line, index, context))
}

/// The error for the character at `index`. `context` ends its message.
fn not_a_cell(syntax: &Syntax, line: &Span, index: usize, context: &str) -> UnquotedError {
    let cells: Vec<String> = syntax.cells.iter().map(|&cell| char::from(cell).into()).collect();
    let typed = line.quoted(index);
    let cells = cells.join(" ");
    line.error_at(index, format!("{typed} is not a cell (the cells are {cells}){context}"))
}

/// Refuses an empty cell, as a spreadsheet writes one. `even` is for a row whose number of cells no
/// size line confirms. Its cells must then all be separated in the same way, since `o.,o` may be a
/// typo for `o..o`, and `1,40` for `1,4`.
fn check_gaps(row: &Span, first_row: &Span, even: bool) -> Result<(), UnquotedError> {
    const SHIFTED: &str = "a cell or a row before this one is empty: the rows start unevenly";
    const UNEVEN: &str = "is a cell missing here? The cells are unevenly spaced";
    // How the first two cells are separated: whether they touch, and whether a comma is between.
    let mut usual = None;
    let mut end = 0;
    for (col, index) in typed_cells(row).map(|(index, _)| index).chain([row.text.len()]).enumerate()
    {
        let has_comma = row.text[end..index].iter().any(|&byte| byte != b' ');
        let separates = |&at: &usize| if has_comma { row.text[at] != b' ' } else { row.is_tab(at) };
        let separators: Vec<usize> = (end..index).filter(separates).take(2).collect();
        if let Some(&at) = separators.get(usize::from(col > 0)) {
            return Err(row.error_at(at, format!("cell {} of this row is empty", col + 1)));
        }
        if !has_comma && !separators.is_empty() && row.tabs_before() != first_row.tabs_before() {
            return Err(row.error_at(0, SHIFTED));
        }
        let kind = (end == index, has_comma);
        let is_odd = match usual {
            // A comma may follow the last cell, unless the others are packed.
            Some((is_packed, _)) if index == row.text.len() => is_packed && has_comma,
            _ => col > 0 && kind != *usual.get_or_insert(kind),
        };
        if even && is_odd {
            return Err(row.error_at(end, UNEVEN));
        }
        end = index + 1;
    }
    Ok(())
}

/// The cells of the rows, in reading order, and the width. `stated` is the size line's width.
pub(super) fn gather(
    syntax: &Syntax,
    rows: &[Span],
    stated: Option<usize>,
) -> Result<(Vec<u8>, usize), UnquotedError> {
    let meaning: [Option<u8>; 256] = std::array::from_fn(|byte| syntax.cell(byte as u8));
    let width = stated.unwrap_or_else(|| typed_cells(&rows[0]).count());
    let mut cells = Vec::new();
    for (number, row) in rows.iter().enumerate() {
        let start = cells.len();
        for (index, byte) in typed_cells(row) {
            cells.push(
                meaning[usize::from(byte)].ok_or_else(|| not_a_cell(syntax, row, index, ""))?,
            );
        }
        let count = cells.len() - start;
        if stated != Some(count) {
            let even = stated.is_none() && (syntax.framing == Framing::Matrix || rows.len() == 1);
            check_gaps(row, &rows[0], even)?;
        }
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

fn mismatch(syntax: &Syntax, rows: &[Span], count: usize, width: usize, stated: bool) -> String {
    let authority = match syntax.framing {
        Framing::Fixed => "a row has",
        _ if stated => "the size line says",
        _ => "the first has",
    };
    let is_hashed = count == width + 1 && rows.iter().all(|row| row.text.starts_with(b"# "));
    let hint =
        if is_hashed { "; `# ` is a comment mark only if the size line has it too" } else { "" };
    format!("this row has {}, but {authority} {width}{hint}", crate::plural::count(count, "cell"))
}

/// Checks the board, and prints it. What is wrong with a cell is given that cell's place.
pub(super) fn print(
    syntax: &Syntax,
    rows: &[Span],
    (cells, width): (Vec<u8>, usize),
    ends: &[Pos],
) -> Result<String, UnquotedError> {
    Grid::new(width, &cells).and_then(|grid| (syntax.print)(grid, ends)).map_err(|error| {
        let (row, col) = error.cell().map_or((0, 0), |cell| (cell.row(), cell.col()));
        at_cell(&rows[row], col, error.cause())
    })
}
