//! The lines of two numbers above the rows: the size, the start and the exit.

use super::{Framing, Syntax, UnquotedError, line::Span, syntax::is_gap};
use gridproof_reference::Pos;

/// A number as it stands in a line.
#[derive(Clone, Copy)]
pub(super) struct Number {
    /// `None` if it is negative, or too large for a `usize`.
    value: Option<usize>,
    /// The index of its first byte in the line.
    index: usize,
}

type Pair = [Number; 2];

/// The two numbers that `text` starts with, and what follows them.
pub(super) fn leading_pair(text: &[u8]) -> Option<(Pair, &[u8])> {
    let number = |start: usize| {
        let sign = usize::from(text.get(start) == Some(&b'-'));
        let digits = text[start + sign..].iter().take_while(|byte| byte.is_ascii_digit()).count();
        let end = start + sign + digits;
        let value = str::from_utf8(&text[start..end]).ok()?.parse().ok();
        let gap = text[end..].iter().take_while(|&&byte| is_gap(byte)).count();
        (digits > 0).then_some((Number { value, index: start }, gap, end + gap))
    };
    let (first, gap, at) = number(0)?;
    let (second, _, end) = number(at)?;
    (gap > 0).then(|| ([first, second], &text[end..]))
}

/// The numbers of a line that has two and nothing else.
pub(super) fn pair(text: &[u8]) -> Option<Pair> {
    leading_pair(text).filter(|(_, rest)| rest.is_empty()).map(|(numbers, _)| numbers)
}

/// Whether the line can only be a size line. Where that is optional, `0 0` is a row of two coins.
pub(super) fn is_size(syntax: &Syntax, text: &[u8]) -> bool {
    match syntax.framing {
        Framing::Matrix => false,
        Framing::SizeAndEnds => pair(text).is_some(),
        _ => pair(text).is_some() && syntax.row_width(text).is_none(),
    }
}

/// The height and the width.
pub(super) fn size(syntax: &Syntax, line: Span) -> Result<(usize, usize), UnquotedError> {
    let [rows, columns] = pair(line.text)
        .ok_or_else(|| line.error_at(0, "expected the size: two numbers, and nothing else"))?;
    let side = |Number { value, index }, what| {
        let checked = match value {
            Some(count) => syntax.check_side(count, what).map(|()| count),
            None if line.text[index] == b'-' => Err(format!("the number of {what} is negative")),
            None => Err(format!("{}, and this is far more", syntax.side_rule(what))),
        };
        checked.map_err(|cause| line.error_at(index, cause).into_final())
    };
    Ok((side(rows, "rows")?, side(columns, "columns")?))
}

/// The start and the exit, from the lines after the size line, which is the first of `lines`.
pub(super) fn ends(
    lines: &[Span],
    (height, width): (usize, usize),
) -> Result<Vec<Pos>, UnquotedError> {
    let mut ends = Vec::new();
    for (index, name) in [(1, "start"), (2, "exit")] {
        let Some(line) = lines.get(index) else {
            let last = lines[index - 1];
            return Err(last.error_at(last.text.len(), format!("the input ends before the {name}")));
        };
        let expected = || line.error_at(0, format!("expected the {name}: its row and its column"));
        let [row, col] = pair(line.text).ok_or_else(expected)?;
        let from_zero = |Number { value, index }, most: usize, what: &str| match value {
            Some(value) if (1..=most).contains(&value) => Ok(value - 1),
            _ => {
                let cause = format!("the {name} is outside the board: {what} count 1 to {most}");
                Err(line.error_at(index, cause))
            }
        };
        ends.push(Pos::new(from_zero(row, height, "rows")?, from_zero(col, width, "columns")?));
    }
    if ends[0] == ends[1] {
        return Err(lines[2].error_at(0, "the start and the exit are the same cell"));
    }
    Ok(ends)
}
