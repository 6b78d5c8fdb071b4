//! Compares outputs that are text: by tokens or by lines, in order or not.

use super::{
    Compare, Comparison, Difference, Order,
    unordered::{SortKey, Unmatched, unmatched},
};

impl Comparison {
    /// `None` if a judge would take `got` for `expected`.
    pub fn of_text(&self, expected: &[u8], got: &[u8]) -> Option<Difference> {
        let in_order = match self.layout {
            Compare::Tokens => self.by_tokens(expected, got),
            Compare::Lines | Compare::Exact => self.by_lines(expected, got),
        }?;
        match self.order {
            Order::Fixed => Some(in_order),
            Order::Any | Order::Deep => self.in_any_order(expected, got),
        }
    }

    fn by_tokens(&self, expected: &[u8], got: &[u8]) -> Option<Difference> {
        let (index, right, given) =
            first_mismatch(tokens(expected), tokens(got), |a, b| self.is_same_token(a, b))?;
        let text = if given.is_some() { got } else { expected };
        let mut places = text.split(is_line_break).zip(1_u64..).flat_map(|(text, line)| {
            tokens(text).zip(1_u64..).map(move |(_, column)| (line, column))
        });
        let (line, column) = places.nth(index).expect("the token is in that text");
        Some(Difference::at(&format!("line {line}, token {column}"), right, given))
    }

    fn by_lines(&self, expected: &[u8], got: &[u8]) -> Option<Difference> {
        let is_same =
            |a, b| first_mismatch(runs(a), runs(b), |a, b| self.is_same_token(a, b)).is_none();
        let (index, right, given) = first_mismatch(self.lines(expected), self.lines(got), is_same)?;
        if right.is_some_and(<[u8]>::is_empty) && given.is_none() && expected.ends_with(b"\n") {
            return Some(Difference::plain(format!("line {index}: a line break is missing")));
        }
        Some(Difference::at(&format!("line {}", index + 1), right, given))
    }

    /// Compares the lines in any order, or the tokens if the answer is one list.
    fn in_any_order(&self, expected: &[u8], got: &[u8]) -> Option<Difference> {
        let is_one_list = self.is_one_list(expected, got);
        let is_same = |a: &Vec<&[u8]>, b: &Vec<&[u8]>| {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| self.is_same_token(a, b))
        };
        let key = |item: &Vec<&[u8]>| Vec::from_iter(item.iter().map(|it| self.sort_key(it)));
        let found = unmatched(
            self.items(expected, is_one_list),
            self.items(got, is_one_list),
            key,
            is_same,
        )?;
        let (Unmatched::Missing(item) | Unmatched::Extra(item)) = &found;
        let gap: &[u8] = if self.keeps_blanks() { b"" } else { b" " };
        Some(found.difference(&item.join(gap)))
    }

    /// Whether the answer is one list of tokens: a column, a row, or a count and then a row. The
    /// count must keep its place, so the last form holds only if `got` starts with it too.
    fn is_one_list(&self, expected: &[u8], got: &[u8]) -> bool {
        if self.layout != Compare::Tokens {
            return false;
        }
        let is_row = |line: &&[u8]| tokens(line).nth(1).is_some();
        let rows = expected.split(is_line_break).filter(is_row).count();
        if rows == 0 {
            return true;
        }
        if rows > 1 {
            return false;
        }
        let head = expected.split(is_line_break).take_while(|line| !is_row(line));
        head.flat_map(tokens).zip(tokens(got)).all(|(a, b)| self.is_same_token(a, b))
    }

    /// Splits an output into the items that may come in any order. Each is a list of tokens.
    fn items<'a>(&self, text: &'a [u8], is_one_list: bool) -> Vec<Vec<&'a [u8]>> {
        if is_one_list {
            return tokens(text).map(|token| vec![token]).collect();
        }
        if self.keeps_blanks() {
            return self.lines(text).map(|line| runs(line).collect()).collect();
        }
        let mut lines: Vec<Vec<_>> = self.lines(text).map(|it| tokens(it).collect()).collect();
        lines.retain(|line| !line.is_empty());
        if self.order == Order::Deep {
            for line in &mut lines {
                line.sort_by_cached_key(|token| self.sort_key(token));
            }
        }
        lines
    }

    /// Whether the blanks within a line count. They cannot if its tokens may come in any order.
    fn keeps_blanks(&self) -> bool {
        self.layout != Compare::Tokens && self.order != Order::Deep
    }

    fn lines<'a>(&self, text: &'a [u8]) -> impl Iterator<Item = &'a [u8]> + use<'a> {
        let is_exact = self.layout == Compare::Exact;
        let trim = move |text: &'a [u8]| if is_exact { text } else { text.trim_ascii_end() };
        trim(text).split(is_line_break).map(trim)
    }

    fn is_same_token(&self, expected: &[u8], got: &[u8]) -> bool {
        if self.is_same_word(expected, got) {
            return true;
        }
        let (Some(right), Some(given)) = (self.real(expected), self.real(got)) else {
            return false;
        };
        if is_integer(expected) && is_integer(got) {
            // A real number that rounds to zero is printed as `0` or as `-0`.
            return [expected, got].iter().all(|token| matches!(*token, b"0" | b"-0"));
        }
        self.is_close(right, given)
    }

    /// The token's value, if a tolerance applies to it. `nan` and `inf` are words.
    fn real(&self, token: &[u8]) -> Option<f64> {
        self.tolerance?;
        str::from_utf8(token).ok()?.parse().ok().filter(|number: &f64| number.is_finite())
    }

    fn sort_key(&self, token: &[u8]) -> SortKey {
        self.real(token).map_or_else(|| SortKey::word(token), SortKey::number)
    }
}

type Mismatch<'a> = (usize, Option<&'a [u8]>, Option<&'a [u8]>);

/// The index of the first two items that differ, and the two. `None` is the end of a sequence.
fn first_mismatch<'a>(
    mut expected: impl Iterator<Item = &'a [u8]>,
    mut got: impl Iterator<Item = &'a [u8]>,
    is_same: impl Fn(&'a [u8], &'a [u8]) -> bool,
) -> Option<Mismatch<'a>> {
    let mut index = 0;
    loop {
        match (expected.next(), got.next()) {
            (None, None) => return None,
            (Some(right), Some(given)) if is_same(right, given) => index += 1,
            (right, given) => return Some((index, right, given)),
        }
    }
}

fn tokens(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(u8::is_ascii_whitespace).filter(|token| !token.is_empty())
}

/// The tokens of a line, and the blanks between them.
fn runs(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    line.chunk_by(|a, b| a.is_ascii_whitespace() == b.is_ascii_whitespace())
}

fn is_line_break(byte: &u8) -> bool {
    *byte == b'\n'
}

pub(super) fn is_integer(number: &[u8]) -> bool {
    !number.iter().any(|byte| matches!(byte, b'.' | b'e' | b'E'))
}
