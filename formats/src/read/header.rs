//! The lines of two numbers above the rows: the size, the start and the exit.

use super::{Layout, Problem, Syntax, line::Span, syntax::is_gap};
use gridproof_reference::Pos;

pub(super) const WALLED_START: &str =
    "the start is a wall, which counts as floor and costs nothing";

/// Two numbers, each with its index in the line.
type Pair = [(usize, usize); 2];

/// The two numbers that `text` starts with, and what follows them.
/// A negative number counts as 0, and a huge one as `usize::MAX`: both are out of every range.
pub(super) fn leading_pair(text: &[u8]) -> Option<(Pair, &[u8])> {
    let mut at = 0;
    let mut next = || {
        let start = at;
        let negative = text.get(at) == Some(&b'-');
        at += usize::from(negative);
        let digits = text[at..].iter().take_while(|byte| byte.is_ascii_digit());
        let count = digits.clone().count();
        let value = digits
            .fold(0_usize, |n, digit| n.saturating_mul(10).saturating_add((digit - b'0').into()));
        at += count;
        let gap = text[at..].iter().take_while(|&&byte| is_gap(byte)).count();
        at += gap;
        (count > 0).then_some(((if negative { 0 } else { value }, start), gap))
    };
    let ((first, gap), (second, _)) = (next()?, next()?);
    (gap > 0).then(|| ([first, second], &text[at..]))
}

/// The numbers of a line that has two and nothing else.
pub(super) fn pair(text: &[u8]) -> Option<Pair> {
    leading_pair(text).filter(|(_, rest)| rest.is_empty()).map(|(numbers, _)| numbers)
}

/// Whether the line can only be a size line. Where that is optional, `0 0` is a row of two coins.
pub(super) fn is_size(syntax: &Syntax, text: &[u8]) -> bool {
    match syntax.layout {
        Layout::Matrix => false,
        Layout::SizeAndEnds => pair(text).is_some(),
        _ => pair(text).is_some() && syntax.row_width(text).is_none(),
    }
}

/// The height and the width.
pub(super) fn size(syntax: &Syntax, line: Span) -> Result<(usize, usize), Problem> {
    let numbers = pair(line.text)
        .ok_or_else(|| line.problem(0, "expected the size: two numbers, and nothing else"))?;
    for ((count, index), what) in numbers.into_iter().zip(["rows", "columns"]) {
        let check = match line.text[index] {
            b'-' => Err(format!("the number of {what} is negative")),
            _ => syntax.check_side(count, what),
        };
        check.map_err(|cause| line.problem(index, cause).finally())?;
    }
    Ok((numbers[0].0, numbers[1].0))
}

/// The start and the exit, from the lines after the size line, which is the first of `lines`.
pub(super) fn ends(lines: &[Span], (height, width): (usize, usize)) -> Result<Vec<Pos>, Problem> {
    let mut ends = Vec::new();
    for (index, name) in [(1, "start"), (2, "exit")] {
        let Some(line) = lines.get(index) else {
            let last = lines[index - 1];
            return Err(last.problem(last.text.len(), format!("the input ends before the {name}")));
        };
        let expected = || line.problem(0, format!("expected the {name}: its row and its column"));
        let [row, col] = pair(line.text).ok_or_else(expected)?;
        for ((value, index), most, what) in [(row, height, "rows"), (col, width, "columns")] {
            if !(1..=most).contains(&value) {
                let cause = format!("the {name} is outside the board: {what} count 1 to {most}");
                return Err(line.problem(index, cause));
            }
        }
        ends.push(Pos::new(row.0 - 1, col.0 - 1));
    }
    if ends[0] == ends[1] {
        return Err(lines[2].problem(0, "the start and the exit are the same cell"));
    }
    Ok(ends)
}

/// Turns a wall on the start of a strict board into floor. Returns its line, counted from 0.
pub(super) fn clear_start(text: &mut String) -> Option<usize> {
    let mut lines = text.splitn(4, '\n');
    let [_, (width, _)] = pair(lines.next()?.as_bytes())?;
    let [(row, _), (col, _)] = pair(lines.next()?.as_bytes())?;
    let rows_at = text.len() - lines.nth(1)?.len();
    let at = rows_at + 2 * ((row - 1) * width + col - 1);
    (text.as_bytes()[at] == b'1').then(|| {
        text.replace_range(at..=at, "0");
        row + 2
    })
}
