//! The lines of two numbers above the rows: the size, the start and the exit.

use super::{Framing, Syntax, UnquotedError, line::Span, syntax::is_gap};
use gridproof_reference::Pos;

/// Two numbers, each with its index in the line.
type Pair = [(usize, usize); 2];

/// The two numbers that `text` starts with, and what follows them.
/// A negative number counts as 0, and a huge one as `usize::MAX`: both are out of every range.
pub(super) fn leading_pair(text: &[u8]) -> Option<(Pair, &[u8])> {
    let number = |start: usize| {
        let sign = usize::from(text.get(start) == Some(&b'-'));
        let digits = text[start + sign..].iter().take_while(|byte| byte.is_ascii_digit()).count();
        let end = start + sign + digits;
        let out_of_range = if sign == 1 { 0 } else { usize::MAX };
        let value = str::from_utf8(&text[start..end]).ok()?.parse().unwrap_or(out_of_range);
        let gap = text[end..].iter().take_while(|&&byte| is_gap(byte)).count();
        (digits > 0).then_some(((value, start), gap, end + gap))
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
    let numbers = pair(line.text)
        .ok_or_else(|| line.error_at(0, "expected the size: two numbers, and nothing else"))?;
    for ((count, index), what) in numbers.into_iter().zip(["rows", "columns"]) {
        let check = match line.text[index] {
            b'-' => Err(format!("the number of {what} is negative")),
            _ => syntax.check_side(count, what),
        };
        check.map_err(|cause| line.error_at(index, cause).into_final())?;
    }
    Ok((numbers[0].0, numbers[1].0))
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
        for ((value, index), most, what) in [(row, height, "rows"), (col, width, "columns")] {
            if !(1..=most).contains(&value) {
                let cause = format!("the {name} is outside the board: {what} count 1 to {most}");
                return Err(line.error_at(index, cause));
            }
        }
        ends.push(Pos::new(row.0 - 1, col.0 - 1));
    }
    if ends[0] == ends[1] {
        return Err(lines[2].error_at(0, "the start and the exit are the same cell"));
    }
    Ok(ends)
}
